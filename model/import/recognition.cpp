#include "model/import/recognition.h"

#include <algorithm>

namespace opscope {
namespace {

// A log may have a few stray zeros, as after a crash.
bool isText(std::string_view prefix) { return std::ranges::count(prefix, '\0') * 100 <= std::ssize(prefix); }

}  // namespace

const Importer* recognise(std::string_view prefix, Confidence atLeast) {
  const Importer* best = nullptr;
  Confidence highest = Confidence::No;
  for (const Importer& importer : importers()) {
    const Confidence confidence = importer.sniff(prefix);
    if (confidence <= highest) continue;
    best = &importer;
    highest = confidence;
  }
  return highest >= atLeast ? best : nullptr;
}

std::vector<const Importer*> recogniseAll(Input& input, uint64_t mostBytes) {
  const Importer* first = recognise(input.prefix(), Confidence::Certain);
  std::vector<const Importer*> found;
  if (first != nullptr) found.push_back(first);
  if ((first != nullptr && !first->inLogs) || !isText(input.prefix())) return found;
  do {
    for (const Importer& importer : importers()) {
      const bool isNew = importer.inLogs && std::ranges::find(found, &importer) == found.end();
      if (isNew && importer.sniff(input.prefix()) == Confidence::Certain) found.push_back(&importer);
    }
  } while (input.prefixOffset() < mostBytes && input.advancePrefix());
  return found;
}

const Importer* recogniseInLog(Input& input) {
  if (!isText(input.prefix())) return nullptr;
  while (input.advancePrefix()) {
    for (const Importer& importer : importers()) {
      if (importer.inLogs && importer.sniff(input.prefix()) != Confidence::No) return &importer;
    }
  }
  return nullptr;
}

}  // namespace opscope
