#include "model/io/gzip_writer.h"

#include <isa-l/igzip_lib.h>

#include <array>

namespace opscope {

struct GzipWriter::State {
  isal_zstream stream;
  std::array<uint8_t, ISAL_DEF_LVL2_DEFAULT> workspace;
  std::array<char, size_t{1} << 18> output;
};

GzipWriter::GzipWriter(std::function<void(std::string_view)> write)
    : write_(std::move(write)), state_(std::make_unique<State>()) {
  isal_zstream& stream = state_->stream;
  isal_deflate_init(&stream);
  stream.gzip_flag = IGZIP_GZIP;
  stream.level = 2;
  stream.level_buf = state_->workspace.data();
  stream.level_buf_size = static_cast<uint32_t>(state_->workspace.size());
}

GzipWriter::~GzipWriter() = default;

void GzipWriter::deflate(std::string_view bytes, bool last) {
  isal_zstream& stream = state_->stream;
  stream.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(bytes.data()));  // It only reads.
  stream.avail_in = static_cast<uint32_t>(bytes.size());
  stream.end_of_stream = last ? 1 : 0;
  while (last ? stream.internal_state.state != ZSTATE_END : stream.avail_in > 0) {
    stream.next_out = reinterpret_cast<uint8_t*>(state_->output.data());
    stream.avail_out = static_cast<uint32_t>(state_->output.size());
    isal_deflate(&stream);
    write_({state_->output.data(), state_->output.size() - stream.avail_out});
  }
}

}  // namespace opscope
