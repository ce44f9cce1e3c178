#include "model/io/input.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/text/numbers.h"

namespace opscope {
namespace {

constexpr size_t kPrefixBytes = size_t{64} << 10;
constexpr size_t kCopyBytes = size_t{1} << 20;

}  // namespace

absl::StatusOr<std::unique_ptr<Input>> Input::open(const std::string& path, Progress& progress) {
  auto file = File::open(path);
  if (!file.ok()) return file.status();
  auto input = std::make_unique<Input>(*std::move(file), progress);
  if (!input->fault().ok() && !absl::IsDataLoss(input->fault())) return input->fault();
  return input;
}

Input::Input(std::shared_ptr<File> file, Progress& progress)
    : file_(std::move(file)), progress_(progress), prefix_(kPrefixBytes, '\0') {
  progress_.beginStage("Reading", file_->size());
  prefix_.resize(readStored(prefix_));
  decompressor_ = Decompressor::forPrefix(prefix_);
  if (!decompressor_) return;
  packed_.assign(prefix_.begin(), prefix_.end());
  packed_.resize(kPrefixBytes);
  packedLeft_ = std::span(packed_).first(prefix_.size());
  prefix_.resize(kPrefixBytes);
  prefix_.resize(unpack(prefix_));
}

bool Input::advancePrefix() {
  std::string more(kPrefixBytes / 2, '\0');
  more.resize(progress_.cancelled ? 0 : readContent(more));
  if (more.empty()) return false;
  prefix_ = prefix_.substr(more.size()) + more;
  prefixOffset_ += more.size();
  return true;
}

size_t Input::read(std::span<char> buffer) {
  if (progress_.cancelled) {
    fault_ = absl::CancelledError("cancelled");
    return 0;
  }
  size_t count = prefix_.copy(buffer.data(), buffer.size(), prefixRead_);
  prefixRead_ += count;
  count += readContent(buffer.subspan(count));
  if (copy_) {
    if (const absl::Status written = copy_->append(buffer.first(count)); !written.ok()) fault_ = written;
  }
  return count;
}

std::optional<std::string> Input::readAll(size_t mostBytes) {
  std::string content;
  for (size_t size = 0; size <= mostBytes;) {
    content.resize(std::max(size * 2, kPrefixBytes));
    size += read(std::span(content).subspan(size));
    if (size < content.size() && size <= mostBytes) return content.erase(size);
  }
  return std::nullopt;
}

absl::StatusOr<std::shared_ptr<const File>> Input::keep() {
  if (file_->seekable() && !decompressor_) return file_;
  auto copy = File::temporary();
  if (!copy.ok()) return copy.status();
  copy_ = *std::move(copy);
  return copy_;
}

absl::StatusOr<std::shared_ptr<const File>> Input::keepWhole() {
  auto kept = keep();
  if (!copy_) return kept;
  std::vector<char> buffer(kCopyBytes);
  while (read(buffer) == buffer.size()) {
  }
  if (!fault_.ok() && !absl::IsDataLoss(fault_)) return fault_;
  return kept;
}

size_t Input::readContent(std::span<char> buffer) {
  if (!fault_.ok()) return 0;
  return decompressor_ ? unpack(buffer) : readStored(buffer);
}

size_t Input::readStored(std::span<char> buffer) {
  const auto count = file_->readNext(buffer);
  if (!count.ok()) {
    fault_ = count.status();
    return 0;
  }
  storedRead_ += *count;
  progress_.bytesDone = storedRead_;
  return *count;
}

size_t Input::unpack(std::span<char> buffer) {
  std::span<char> room = buffer;
  const auto fail = [&](std::string_view how) {
    const auto position = static_cast<int64_t>(storedRead_ - packedLeft_.size());
    fault_.Update(absl::DataLossError(
        fmt::format("The {} data is {} at byte {}", decompressor_->name(), how, formatCount(position))));
  };
  while (!room.empty() && fault_.ok()) {
    if (packedLeft_.empty()) packedLeft_ = std::span(packed_).first(readStored(packed_));
    const bool starved = packedLeft_.empty();
    const size_t before = room.size() + packedLeft_.size();
    const bool sound = decompressor_->unpack(packedLeft_, room);
    const bool stuck = room.size() + packedLeft_.size() == before;
    if (!sound || (stuck && !starved)) {
      fail("damaged");
    } else if (stuck) {
      if (!decompressor_->complete()) fail("cut short");
      break;
    }
  }
  return buffer.size() - room.size();
}

}  // namespace opscope
