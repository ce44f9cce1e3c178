#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace opscope::test {

using NamedFiles = std::vector<std::pair<std::string, std::string>>;

std::string gzipOf(std::string_view content);
std::string zstdOf(std::string_view content);
std::string zipOf(const NamedFiles& files);
std::string tarOf(const NamedFiles& files);

// The content of a file that may be compressed.
std::string unpacked(const std::string& path);

}  // namespace opscope::test
