// The baseline for JSON: simdjson On-Demand on one thread, over 256 KB chunks, six fields into columns.
// It knows only the layout that PyTorch writes, and that on one line, and checks nothing.
#include <simdjson.h>

#include <iostream>
#include <vector>

#include "model/base/interner.h"
#include "model/io/file.h"

int main(int argc, char** argv) try {
  constexpr size_t kChunk = size_t{256} << 10;
  const auto file = opscope::File::open(argc > 1 ? argv[1] : "");
  if (!file.ok()) return 2;
  std::string buffer(kChunk + 1 + simdjson::SIMDJSON_PADDING, '[');
  const auto readAt = [&](uint64_t offset) {
    return std::string_view(buffer.data() + 1, (*file)->readAt(offset, {buffer.data() + 1, kChunk}).value_or(0));
  };
  simdjson::ondemand::parser parser;
  opscope::Interner names;
  std::vector<char> phases;
  std::vector<uint32_t> nameIds;
  std::vector<uint32_t> categoryIds;
  std::vector<int64_t> threads;
  std::vector<double> starts;
  std::vector<double> lengths;
  const std::string_view head = readAt(0);
  const std::string_view between = head.find(",\n  {") != std::string_view::npos ? ",\n  {" : R"(, {"ph")";
  for (uint64_t offset = head.find('[', head.find("\"traceEvents\"")) + 1;;) {
    const size_t cut = readAt(offset).rfind(between);
    if (cut == std::string_view::npos) break;
    buffer[cut + 1] = ']';
    offset += cut + 1;
    simdjson::ondemand::document events = parser.iterate(buffer.data(), cut + 2, buffer.size());
    for (simdjson::ondemand::object event : events) {
      for (simdjson::ondemand::field field : event) {
        const simdjson::ondemand::raw_json_string key = field.key();
        int64_t thread = 0;
        if (key == "ph") phases.push_back(std::string_view(field.value())[0]);
        if (key == "name") nameIds.push_back(names.intern(std::string_view(field.value())));
        if (key == "cat") categoryIds.push_back(names.intern(std::string_view(field.value())));
        if (key == "tid" && field.value().get(thread) == simdjson::SUCCESS) threads.push_back(thread);
        if (key == "ts") starts.push_back(double(field.value()));
        if (key == "dur") lengths.push_back(double(field.value()));
      }
    }
  }
  std::cout << phases.size() << " events\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
