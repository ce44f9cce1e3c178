#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/io/decoder.h"
#include "model/io/file.h"
#include "model/io/progress.h"

namespace opscope {

// The content of a file or pipe, unpacked if it is compressed and in UTF-8 if it was in UTF-16, to be read once from
// start to end.
class Input {
 public:
  static absl::StatusOr<std::unique_ptr<Input>> open(const std::string& path, Progress& progress);

  static absl::StatusOr<std::unique_ptr<Input>> open(std::shared_ptr<const File> file, Progress& progress);

  Input(std::shared_ptr<const File> file, Progress& progress);

  // From now on the content is what `decoder` makes of it. Call it before reading.
  void addDecoder(std::unique_ptr<Decoder> decoder);

  // The first bytes of the content, by which formats are told apart. Looking at them reads nothing.
  std::string_view prefix() const { return prefix_; }
  // For a report that lies far down a log: drops the first half of the prefix for good, and tops it up. False at the
  // end of the content. Call it before reading.
  bool advancePrefix();
  uint64_t prefixOffset() const { return prefixOffset_; }

  // Fills `buffer` unless the content ends, is damaged or the load is cancelled. Returns the number of bytes read.
  size_t read(std::span<char> buffer);

  // All that is left; nothing if that is over `mostBytes`.
  std::optional<std::string> readAll(size_t mostBytes);

  // Why the content ended early. DataLoss means that what came before is good; any other code fails the load.
  const absl::Status& fault() const { return fault_; }
  bool failed() const { return !fault_.ok() && !absl::IsDataLoss(fault_); }
  std::string lossWarning() const { return std::string(fault_.message()) + "; what follows is lost."; }
  // Fails unless `bytes` is a believable size for what was unpacked from the file so far.
  absl::Status checkUnpacked(uint64_t bytes) const;

  // A file in which whatever read() returns can be found again: the input itself if it is a plain file, else a
  // temporary copy that grows as it is read. Call it before reading.
  absl::StatusOr<std::shared_ptr<const File>> keep();
  // The same with all the content in it, for formats that are not read in order.
  absl::StatusOr<std::shared_ptr<const File>> keepWhole();

  Progress& progress() const { return progress_; }

 private:
  struct Layer {
    std::unique_ptr<Decoder> decoder;
    std::vector<char> buffer;
    std::span<char> left;  // What the decoder has yet to use of `buffer`.
    uint64_t taken = 0;
    uint64_t given = 0;
    bool ended = false;
  };

  size_t readContent(std::span<char> buffer) { return readThrough(layers_.size(), buffer); }
  size_t readThrough(size_t layers, std::span<char> buffer);
  size_t readStored(std::span<char> buffer);
  bool refill(size_t index);

  std::shared_ptr<const File> file_;
  Progress& progress_;
  std::vector<Layer> layers_;  // The outermost first.
  uint64_t storedRead_ = 0;
  std::string prefix_;
  size_t prefixRead_ = 0;
  uint64_t prefixOffset_ = 0;
  std::shared_ptr<File> copy_;
  absl::Status fault_;
};

}  // namespace opscope
