#pragma once

#include <optional>
#include <string_view>

#include "model/profile/unit.h"

namespace opscope::xrt {

struct Value {
  double value = 0;  // NaN for a metric without samples.
  Unit unit = Unit::None;
};

// A value as torch_xla spells it: "12.00", "2.29MB" or "02m57s694ms418.595us". Nothing if it is none of these.
std::optional<Value> parseValue(std::string_view spelling);

}  // namespace opscope::xrt
