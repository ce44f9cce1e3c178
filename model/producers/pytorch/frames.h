#pragma once

#include <string_view>

#include "model/profile/op.h"

namespace opscope::pytorch {

// Python frames, and which of them are the user's.

// Whether the function only passes a call on. Libraries that hold the model, such as transformers, count as the user's.
bool isPlumbing(std::string_view path, std::string_view function);

// Of "file.py(18): forward". A builtin has no source.
OpOrigin originOfFrame(std::string_view name);

// Both give the innermost frame that is no plumbing, or else the innermost, and keep the whole stack.
// Frames between semicolons, innermost first.
OpOrigin originOfCallStack(std::string_view stack);
// As Python prints one.
OpOrigin originOfTraceback(std::string_view traceback);

}  // namespace opscope::pytorch
