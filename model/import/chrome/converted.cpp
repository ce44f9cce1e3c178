#include "model/import/chrome/converted.h"

#include <fmt/format.h>

#include "model/text/strings.h"

namespace opscope::chrome {

// "12 device device kernel matmul compute 0", and then the flags that are set.
std::string describeConverted(const Op& op, ConvertedOp place) {
  std::string text = fmt::format("{} {} {} {} {} {} {}", place.row, idOf(op.side), idOf(op.section), idOf(op.kind),
                                 idOf(op.opClass), idOf(op.activity), op.family);
  if (place.main) text += " main";
  if (op.leaf) text += " leaf";
  if (op.pass != Pass::None) text += fmt::format(" pass:{}", idOf(op.pass));
  for (const Trait trait : kTraits) text += op.traits.contains(trait) ? fmt::format(" {}", idOf(trait)) : "";
  if (op.traits.contains(Trait::Collective)) text += fmt::format(" {}", idOf(op.collective));
  return text;
}

std::optional<ConvertedOp> restoreConverted(std::string_view description, Op& op) {
  constexpr size_t kFixedWords = 7;
  const std::vector<std::string_view> words = split(description, ' ');
  if (words.size() < kFixedWords) return std::nullopt;
  const auto row = parseNumber<OpId>(words[0]);
  const auto side = fromId<Side>(words[1]);
  const auto section = fromId<Section>(words[2]);
  const auto kind = fromId<OpKind>(words[3]);
  const auto opClass = fromId<OpClass>(words[4]);
  const auto activity = fromId<Activity>(words[5]);
  const auto family = parseNumber<uint8_t>(words[6]);
  if (!row || !side || !section || !kind || !opClass || !activity || !family || *family >= Op::kFamilies)
    return std::nullopt;
  op = {.name = op.name,
        .category = op.category,
        .type = op.type,
        .opClass = *opClass,
        .side = *side,
        .section = *section,
        .kind = *kind,
        .activity = *activity,
        .family = *family,
        .sharedOrigin = op.sharedOrigin};
  ConvertedOp place{*row};
  for (const std::string_view flag : std::span(words).subspan(kFixedWords)) {
    place.main = place.main || flag == "main";
    op.leaf = op.leaf || flag == "leaf";
    if (flag.starts_with("pass:")) op.pass = fromId<Pass>(afterLast(flag, ":")).value_or(Pass::None);
    if (const auto trait = fromId<Trait>(flag)) op.traits.insert(*trait);
    op.collective = fromId<CollectiveKind>(flag).value_or(op.collective);
  }
  return place;
}

}  // namespace opscope::chrome
