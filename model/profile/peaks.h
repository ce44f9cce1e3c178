#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "model/base/enum_names.h"

namespace opscope {

// The type that an op computes in, as far as devices' peaks tell those apart.
enum class NumberFormat : uint8_t { Unknown, Fp32, Tf32, Fp16, Bf16, Fp8, Int8, Fp4 };
inline constexpr std::array kNumberFormats = {NumberFormat::Unknown, NumberFormat::Fp32, NumberFormat::Tf32,
                                              NumberFormat::Fp16,    NumberFormat::Bf16, NumberFormat::Fp8,
                                              NumberFormat::Int8,    NumberFormat::Fp4};
EnumNames<NumberFormat> namesOf(NumberFormat any);

// A figure for each of those; 0 where there is none.
struct ByFormat {
  std::array<double, kNumberFormats.size()> values{};

  double& operator[](NumberFormat format) { return values[static_cast<size_t>(format)]; }
  double operator[](NumberFormat format) const { return values[static_cast<size_t>(format)]; }
  ByFormat& operator+=(const ByFormat& other);
  bool operator==(const ByFormat&) const = default;
};

// What a device can do at best, as a file or a user says it: with one rate for all formats.
struct Peaks {
  std::optional<double> flopsPerSecond;
  std::optional<double> bytesPerSecond;

  bool operator==(const Peaks&) const = default;
};

}  // namespace opscope
