#pragma once

#include "model/producers/pytorch/tensors.h"

namespace opscope::chrome {

// From Kineto's `Input Dims`, `Input type` and `Concrete Inputs`, each the JSON text of a list.
pytorch::Inputs inputsFrom(std::string_view dimensions, std::string_view types, std::string_view values = {});

}  // namespace opscope::chrome
