#include "model/import/chrome/converted.h"

#include <fmt/format.h>

#include "model/digest/ids.h"
#include "model/text/strings.h"

namespace opscope::chrome {

using digest::fromStoredId;
using digest::storedId;

// "12 device device kernel matmul compute 0", and then the flags that are set.
std::string describeConverted(const Op& op, ConvertedOp place) {
  std::string text = fmt::format("{} {} {} {} {} {} {}", place.row, storedId(op.side), storedId(op.section),
                                 storedId(op.kind), storedId(op.opClass), storedId(op.activity), op.family);
  if (place.main) text += " main";
  if (op.leaf) text += " leaf";
  if (op.pass != Pass::None) text += " pass:" + storedId(op.pass);
  for (const Trait trait : kTraits) text += op.traits.contains(trait) ? ' ' + storedId(trait) : "";
  if (op.traits.contains(Trait::Collective)) text += ' ' + storedId(op.collective);
  return text;
}

std::optional<ConvertedOp> restoreConverted(std::string_view description, Op& op) {
  constexpr size_t kFixedWords = 7;
  const std::vector<std::string_view> words = split(description, ' ');
  if (words.size() < kFixedWords) return std::nullopt;
  const auto row = parseNumber<OpId>(words[0]);
  const auto side = fromStoredId<Side>(words[1]);
  const auto section = fromStoredId<Section>(words[2]);
  const auto kind = fromStoredId<OpKind>(words[3]);
  const auto opClass = fromStoredId<OpClass>(words[4]);
  const auto activity = fromStoredId<Activity>(words[5]);
  const auto family = parseNumber<uint8_t>(words[6]);
  if (!row || !side || !section || !kind || !opClass || !activity || !family || *family >= Op::kFamilies)
    return std::nullopt;
  op = {op.name,   op.category, op.type, {}, *opClass, *side, *section, *kind,
        *activity, {},          {},      {}, *family,  false, {},       op.sharedOrigin};
  op.collective = CollectiveKind::Other;
  ConvertedOp place{*row};
  for (const std::string_view flag : std::span(words).subspan(kFixedWords)) {
    place.main = place.main || flag == "main";
    op.leaf = op.leaf || flag == "leaf";
    if (flag.starts_with("pass:")) op.pass = fromStoredId<Pass>(afterLast(flag, ":")).value_or(Pass::None);
    if (const auto trait = fromStoredId<Trait>(flag)) op.traits.insert(*trait);
    op.collective = fromStoredId<CollectiveKind>(flag).value_or(op.collective);
  }
  return place;
}

}  // namespace opscope::chrome
