#pragma once

#include <absl/functional/function_ref.h>

#include "model/io/input.h"

namespace opscope {

// The files of a zip or tar archive, side by side in one temporary file. Their names are only labels, so none can
// write anywhere.
struct Archive {
  struct Member {
    std::string name;
    std::shared_ptr<const File> content;
  };

  std::vector<Member> members;
  std::string damage;  // A warning; empty for a sound archive.
};

bool startsArchive(std::string_view prefix);

// The start of its first file, without unpacking the others.
std::string firstMemberOf(Input& input, size_t mostBytes);

// An archive inside it becomes a folder. Of a member that is not `wanted`, going by its start, only that start is kept.
absl::StatusOr<Archive> unpackArchive(Input& input, absl::FunctionRef<bool(std::string_view start)> wanted);

}  // namespace opscope
