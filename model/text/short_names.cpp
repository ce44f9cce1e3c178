#include "model/text/short_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "model/text/names.h"

namespace opscope {
namespace {

struct Variant {
  std::string_view name;
  std::vector<std::string> words;
  std::vector<std::string> marks;  // The words at which it parts from the others.
};

using Group = std::span<Variant>;

// Marks each variant wherever its words part from those of the variants that it has agreed with so far. Returns the
// groups that agree to the end.
std::vector<Group> markDifferences(Group all) {
  std::ranges::stable_sort(all, {}, &Variant::words);
  std::vector<Group> alike;
  std::vector<std::pair<Group, size_t>> pending = {{all, 0}};
  while (!pending.empty()) {
    auto [group, from] = pending.back();
    pending.pop_back();
    if (group.size() < 2) continue;
    const auto wordOf = [&at = from](const Variant& one) {
      return at < one.words.size() ? std::string_view(one.words[at]) : std::string_view();
    };
    while (!wordOf(group.front()).empty() && wordOf(group.front()) == wordOf(group.back())) ++from;
    if (wordOf(group.back()).empty()) {
      alike.push_back(group);
      continue;
    }
    while (!group.empty()) {
      const std::string_view word = wordOf(group.front());
      const Group same(group.begin(), std::ranges::upper_bound(group, word, {}, wordOf));
      for (Variant& one : same) {
        if (!word.empty()) one.marks.emplace_back(word);
      }
      pending.emplace_back(same, from);
      group = group.subspan(same.size());
    }
  }
  return alike;
}

// The last marks are those that part it from its nearest neighbours, so the first give way.
std::string marked(const std::string& shared, std::span<const std::string> marks, size_t room) {
  constexpr size_t kLeastShared = 29;
  constexpr size_t kBrackets = 3;
  if (marks.empty()) return truncated(shared, room);
  const size_t marksRoom = room - kBrackets - std::min(characterCount(shared), kLeastShared);
  size_t kept = 1;
  for (size_t length = marks.back().size(); kept < marks.size(); ++kept) {
    length += marks[marks.size() - kept - 1].size() + 2;
    if (length > marksRoom) break;
  }
  const std::string list = truncated(fmt::format("{}", fmt::join(marks.last(kept), ", ")), marksRoom);
  return fmt::format("{} [{}]", truncated(shared, room - kBrackets - characterCount(list)), list);
}

}  // namespace

ShortNames::ShortNames(std::vector<std::string_view> names) {
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  absl::flat_hash_map<std::string, std::vector<std::string_view>> byShortName;
  for (const std::string_view name : names) byShortName[truncated(shortName(name), kLongest)].push_back(name);
  for (const auto& [shared, own] : byShortName) {
    if (own.size() > 1) tellApart(shared, own);
  }
}

void ShortNames::tellApart(const std::string& shared, const std::vector<std::string_view>& names) {
  std::vector<Variant> variants;
  for (const std::string_view name : names) {
    variants.push_back({name, wordsOfName(name)});
    std::erase_if(variants.back().words, [](const std::string& word) { return !isDescriptive(word); });
  }
  // Numbers and plain types say little, so they come in only where the rest does not differ.
  for (const Group alike : markDifferences(variants)) {
    for (Variant& one : alike) one.words = wordsOfName(one.name);
    markDifferences(alike);
  }
  absl::flat_hash_map<std::string, size_t> uses;
  for (const Variant& one : variants) ++uses[marked(shared, one.marks, kLongest)];
  size_t serial = 0;
  for (const Variant& one : variants) {
    std::string label = marked(shared, one.marks, kLongest);
    if (uses[label] > 1) {
      const std::string number = fmt::format(" #{}", ++serial);
      label = marked(shared, one.marks, kLongest - number.size()) + number;
    }
    lengthened_[std::string(one.name)] = std::move(label);
  }
}

std::string ShortNames::of(std::string_view name) const {
  const auto found = lengthened_.find(std::string(name));
  return found == lengthened_.end() ? shortName(name) : found->second;
}

}  // namespace opscope
