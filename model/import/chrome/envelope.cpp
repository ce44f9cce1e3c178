#include "model/import/chrome/envelope.h"

#include <fmt/format.h>

#include "model/base/errors.h"
#include "model/base/limits.h"
#include "model/import/chrome/json_members.h"
#include "model/import/chrome/json_tokens.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

using Outcome = RepairedValue::Outcome;

constexpr size_t kFirstReadBytes = size_t{16} << 10;
constexpr std::string_view kAdvice =
    "A Chrome trace is a JSON list of events, or an object with that list under \"traceEvents\". PyTorch writes one "
    "with export_chrome_trace().";

std::string byteNumber(uint64_t offset) { return formatCount(static_cast<int64_t>(offset)); }

}  // namespace

absl::Status Envelope::readHead(Input& input, std::string& start, uint64_t& offset) {
  std::string text;
  const auto readMore = [&] {
    const size_t before = text.size();
    requireAtMost(before, limits::kJsonValueBytes, "bytes before its first event");
    text.resize(std::max(kFirstReadBytes, before * 2));
    text.resize(before + input.read(std::span(text).subspan(before)));
    return text.size() > before;
  };
  readMore();
  size_t at = skipSpace(text, text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  isObject_ = at < text.size() && text[at] == '{';
  if (!isObject_ && (at == text.size() || text[at] != '[')) {
    return errorWithAdvice(fmt::format("expected '{{' or '[' at byte {}", byteNumber(at)), kAdvice);
  }
  ++at;
  Stop stop = isObject_ ? readMembers(text, at, 0) : Stop::AtEvents;
  while (stop == Stop::Incomplete && readMore()) stop = readMembers(text, at, 0);
  switch (stop) {
    case Stop::AtEvents:
      start = text.substr(at);
      offset = at;
      return absl::OkStatus();
    case Stop::AtEnd:
      return errorWithAdvice(fmt::format("is JSON, but ends at byte {} without \"traceEvents\"", byteNumber(at)),
                             kAdvice);
    case Stop::Incomplete:
      return errorWithAdvice(fmt::format("is cut short at byte {}, before its first event", byteNumber(text.size())),
                             "The profiler may not have finished writing it; capture or copy it again.");
    case Stop::Invalid:
      break;
  }
  return errorWithAdvice(fmt::format("is not valid JSON after byte {}, before its first event", byteNumber(at)),
                         kAdvice);
}

void Envelope::readTail(std::string_view text, uint64_t offset, bool whole) {
  size_t at = 0;
  const Stop stop = isObject_ ? readMembers(text, at, offset) : Stop::AtEnd;
  if (stop == Stop::Incomplete) {
    if (whole) warnings.emplace_back("The file is cut short after its last event.");
  } else if (stop != Stop::AtEnd || skipSpace(text, at) < text.size()) {
    warnings.push_back(fmt::format("Ignored what follows the trace, from byte {}.", byteNumber(offset + at)));
  }
}

Envelope::Stop Envelope::readMembers(std::string_view text, size_t& at, uint64_t offset) {
  while (true) {
    const size_t keyStart = text.find_first_not_of(", \n\t\r", at);
    if (keyStart == std::string_view::npos) return Stop::Incomplete;
    if (text[keyStart] == '}') {
      at = keyStart + 1;
      return Stop::AtEnd;
    }
    if (text[keyStart] != '"') return Stop::Invalid;
    const size_t keyEnd = text.find('"', keyStart + 1);
    const size_t colon = keyEnd == std::string_view::npos ? text.size() : skipSpace(text, keyEnd + 1);
    const size_t valueStart = skipSpace(text, colon + 1);
    if (valueStart >= text.size()) return Stop::Incomplete;
    if (text[colon] != ':') return Stop::Invalid;
    const std::string_view key = text.substr(keyStart + 1, keyEnd - keyStart - 1);
    if (key == "traceEvents" && text[valueStart] == '[') {
      at = valueStart + 1;
      return Stop::AtEvents;
    }
    std::string value;
    const RepairedValue read = repairValue(text, valueStart, value);
    if (read.outcome != Outcome::Complete) return read.outcome == Outcome::Invalid ? Stop::Invalid : Stop::Incomplete;
    faults.noteRepairs(read.repairs, offset + valueStart);
    take(key, withPlainNumbers(value));
    at = read.end;
  }
}

Device Envelope::deviceOf(const std::string& id) const {
  if (const auto own = devices.find(id); own != devices.end()) return own->second;
  // ROCm numbers the devices of kernels in another way than those that it lists.
  const auto differ = [](const auto& one, const auto& other) {
    return one.second.model != other.second.model || one.second.computeUnits != other.second.computeUnits;
  };
  return devices.empty() || std::ranges::adjacent_find(devices, differ) != devices.end() ? Device()
                                                                                         : devices.begin()->second;
}

void Envelope::take(std::string_view key, std::string_view value) {
  if (key == "baseTimeNanoseconds") {
    baseTimeNs = parseNumber<int64_t>(textOf(value));
  } else if (key == "deviceProperties") {
    for (const JsonMember& device : membersOf(value)) {
      const auto field = [&](std::string_view name) { return textOf(memberOf(device.value, name)); };
      devices[field("id")] = {.model = field("name"),
                              .computeUnits = parseNumber<int64_t>(field("numSms")),
                              .memoryBytes = parseNumber<int64_t>(field("totalGlobalMem"))};
    }
  } else if (key == "distributedInfo") {
    rank = parseNumber<int64_t>(textOf(memberOf(value, "rank")));
    facts.push_back({"Rank", textOf(memberOf(value, "rank"))});
    facts.push_back({"World size", textOf(memberOf(value, "world_size"))});
    facts.push_back({"Backend", textOf(memberOf(value, "backend"))});
    const std::vector<JsonMember> groups = membersOf(memberOf(value, "pg_config"));
    if (groups.size() > 1) facts.push_back({"Process groups", std::to_string(groups.size())});
    const auto ranks = groups.size() == 1 ? parseNumber<int64_t>(memberOf(groups[0].value, "pg_size")) : std::nullopt;
    if (ranks > 0) onlyGroup = {textOf(memberOf(groups[0].value, "pg_name")), *ranks};
  }
}

}  // namespace opscope::chrome
