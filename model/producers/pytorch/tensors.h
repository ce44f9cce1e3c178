#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/profile/peaks.h"

// The inputs of a PyTorch operator.
namespace opscope::pytorch {

using Numbers = std::vector<double>;

// Of an element, by C's or c10's name for its type; nothing if it is unknown.
std::optional<double> bytesOfType(std::string_view type);

// The same by the number that stands for a type among recorded values.
std::optional<double> bytesOfScalarType(double number);

double productOf(const Numbers& numbers);

// An input that is absent, or of another kind, reads as empty.
class Inputs {
 public:
  // Each has an entry for each input.
  Inputs(std::vector<Numbers> dimensions, std::vector<std::string> types, std::vector<Numbers> values)
      : dimensions_(std::move(dimensions)), types_(std::move(types)), values_(std::move(values)) {}

  size_t size() const { return dimensions_.size(); }
  const Numbers& dimensions(size_t input) const;
  // A scalar or a list of them; True is 1.
  const Numbers& values(size_t input) const;
  std::optional<double> elementBytes(size_t input) const;
  NumberFormat format(size_t input) const;
  // An element of FP4 is a byte that holds two.
  double valuesPerElement(size_t input) const;
  // Of all tensors together; nothing if there is none, or the type of one is unknown.
  std::optional<double> bytes() const;

 private:
  std::vector<Numbers> dimensions_;
  std::vector<std::string> types_;
  std::vector<Numbers> values_;
};

}  // namespace opscope::pytorch
