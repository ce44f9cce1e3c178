#include "model/io/input.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "model/base/errors.h"
#include "model/base/limits.h"
#include "model/text/numbers.h"

namespace opscope {
namespace {

constexpr size_t kPrefixBytes = size_t{64} << 10;
constexpr size_t kCopyBytes = size_t{1} << 20;

}  // namespace

absl::StatusOr<std::unique_ptr<Input>> Input::open(const std::string& path, Progress& progress) {
  auto file = File::open(path);
  return file.ok() ? open(*std::move(file), progress) : file.status();
}

absl::StatusOr<std::unique_ptr<Input>> Input::open(std::shared_ptr<const File> file, Progress& progress) {
  auto input = std::make_unique<Input>(std::move(file), progress);
  if (input->failed()) return input->fault();
  return input;
}

Input::Input(std::shared_ptr<const File> file, Progress& progress)
    : file_(std::move(file)), progress_(progress), prefix_(kPrefixBytes, '\0') {
  progress_.beginStage("Reading", file_->size());
  prefix_.resize(readStored(prefix_));
  // A web server may compress a compressed file again.
  while (layers_.size() < limits::kPackingLayers) {
    auto decompressor = decompressorFor(prefix_);
    if (!decompressor) break;
    addDecoder(std::move(decompressor));
  }
  if (layers_.size() == limits::kPackingLayers && decompressorFor(prefix_))
    fault_ = errorWithAdvice(fmt::format("is compressed more than {} times over", limits::kPackingLayers),
                             "Unpack it first.");
  if (auto transcoder = transcoderFor(prefix_)) addDecoder(std::move(transcoder));
}

void Input::addDecoder(std::unique_ptr<Decoder> decoder) {
  Layer& layer = layers_.emplace_back(Layer{std::move(decoder), std::vector<char>(kPrefixBytes)});
  layer.taken = prefix_.copy(layer.buffer.data(), kPrefixBytes);
  layer.left = std::span(layer.buffer).first(layer.taken);
  prefix_.resize(kPrefixBytes);
  prefix_.resize(readContent(prefix_));
}

absl::Status Input::checkUnpacked(uint64_t bytes) const {
  if (bytes <= limits::kFreelyUnpackedBytes || bytes / limits::kUnpackingRatio <= storedRead_) return absl::OkStatus();
  return errorWithAdvice(
      fmt::format("is past a limit: it unpacks to more than {} times its size, which no real profile does",
                  limits::kUnpackingRatio),
      "If you trust the file, unpack it yourself and open the result.");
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
  if (file_->seekable() && layers_.empty()) return file_;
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
  if (failed()) return fault_;
  return kept;
}

size_t Input::readStored(std::span<char> buffer) {
  const auto count = file_->readAt(storedRead_, buffer);
  if (!count.ok()) {
    fault_ = count.status();
    return 0;
  }
  storedRead_ += *count;
  progress_.bytesDone = storedRead_;
  return *count;
}

size_t Input::readThrough(size_t layers, std::span<char> buffer) {
  if (failed()) return 0;
  if (layers == 0) return readStored(buffer);
  Layer& layer = layers_[layers - 1];
  std::span<char> room = buffer;
  while (!room.empty() && !layer.ended) {
    const size_t before = room.size() + layer.left.size();
    const bool sound = layer.decoder->decode(layer.left, room);
    layer.ended = !sound || (room.size() + layer.left.size() == before && !refill(layers - 1));
    if (!layer.ended || (sound && layer.decoder->complete())) continue;
    fault_.Update(absl::DataLossError(fmt::format("The {} data is {} at byte {}", layer.decoder->name(),
                                                  sound ? "cut short" : "damaged",
                                                  formatCount(static_cast<int64_t>(layer.taken - layer.left.size())))));
  }
  layer.given += buffer.size() - room.size();
  if (const absl::Status size = checkUnpacked(layer.given); !size.ok()) fault_ = size;
  return buffer.size() - room.size();
}

bool Input::refill(size_t index) {
  Layer& layer = layers_[index];
  const size_t kept = layer.left.size();
  std::memmove(layer.buffer.data(), layer.left.data(), kept);
  const size_t count = readThrough(index, std::span(layer.buffer).subspan(kept));
  layer.left = std::span(layer.buffer).first(kept + count);
  layer.taken += count;
  return count > 0;
}

}  // namespace opscope
