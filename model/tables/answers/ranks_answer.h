#pragma once

#include <string>

#include "model/digest/ranks/run.h"

// What `ranks` prints.
namespace opscope {

std::string ranksJson(const Run& run);
std::string ranksText(const Run& run);

}  // namespace opscope
