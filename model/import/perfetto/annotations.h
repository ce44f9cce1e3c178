#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/import/perfetto/sequence.h"
#include "model/io/file.h"
#include "model/profile/arguments.h"

namespace opscope::perfetto {

// One argument of an event. It points into the packet.
struct Annotation {
  TextId name = 0;
  std::optional<int64_t> number;
  std::optional<std::string_view> text;
  std::string_view message;  // A DebugAnnotation, for any other kind of value.
};

Annotation annotationOf(const RawAnnotation& raw, const Sequence& sequence, Interner& texts);

// A text as it is, and anything else as JSON.
std::string valueOf(const Annotation& annotation, const Sequence& sequence, Interner& texts);

// A packet cannot be read again without the state before it, so arguments are written to a temporary file.
class SpilledArguments final : public ArgumentSource {
 public:
  explicit SpilledArguments(std::shared_ptr<File> file) : file_(std::move(file)) {}

  // Returns their locator.
  uint64_t add(const std::vector<Property>& arguments);
  absl::Status flush();

  absl::StatusOr<std::vector<Property>> read(uint64_t locator) const override;

 private:
  std::shared_ptr<File> file_;
  std::string pending_;
  uint64_t written_ = 0;
  absl::Status fault_;
};

}  // namespace opscope::perfetto
