#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "model/io/file.h"

struct archive;

namespace opscope {

// Writes a plain tar archive, piece by piece.
class TarWriter {
 public:
  // False if the bytes could not be written.
  using Sink = std::function<bool(std::string_view bytes)>;

  explicit TarWriter(Sink sink);

  absl::Status add(const std::string& name, const File& content);
  absl::Status finish();

 private:
  absl::Status check(bool sound) const;

  Sink sink_;
  std::shared_ptr<archive> archive_;
};

}  // namespace opscope
