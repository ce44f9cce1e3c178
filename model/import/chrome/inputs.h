#pragma once

#include <string>
#include <string_view>

#include "model/producers/pytorch/tensors.h"

namespace opscope::chrome {

// The JSON text of a list. torch_npu writes `Input Dims` and `Input type` as one text, with semicolons between inputs.
std::string dimensionsAsList(std::string_view dimensions);
std::string typesAsList(std::string_view types);

// From Kineto's `Input Dims`, `Input type` and `Concrete Inputs`, each the JSON text of a list.
pytorch::Inputs inputsFrom(std::string_view dimensions, std::string_view types, std::string_view values = {});

}  // namespace opscope::chrome
