#pragma once

#include <absl/status/status.h>

#include <map>
#include <optional>
#include <string>

#include "model/import/chrome/faults.h"
#include "model/io/input.h"
#include "model/profile/arguments.h"
#include "model/profile/profile.h"

namespace opscope::chrome {

// Everything in a trace around its event list.
class Envelope {
 public:
  // Reads up to the list's opening bracket. `start` receives what was read beyond it, and `offset` its position.
  absl::Status readHead(Input& input, std::string& start, uint64_t& offset);
  // `text` follows the list's closing bracket, at `offset`; with `whole`, up to the end of the file.
  void readTail(std::string_view text, uint64_t offset, bool whole);

  bool isObject() const { return isObject_; }

  // What it says of a device; nothing where it cannot tell.
  Device deviceOf(const std::string& id) const;

  std::optional<int64_t> baseTimeNs;
  std::optional<int64_t> rank;
  std::map<std::string, Device> devices;                     // By their ids.
  std::optional<std::pair<std::string, int64_t>> onlyGroup;  // The name and size of the job's single process group.
  std::vector<Property> facts;
  Faults faults;
  std::vector<std::string> warnings;

 private:
  enum class Stop : uint8_t { AtEvents, AtEnd, Incomplete, Invalid };

  // Reads members from `at` on, and leaves it after the last whole one.
  Stop readMembers(std::string_view text, size_t& at, uint64_t offset);
  void take(std::string_view key, std::string_view value);

  bool isObject_ = false;
};

}  // namespace opscope::chrome
