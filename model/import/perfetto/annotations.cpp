#include "model/import/perfetto/annotations.h"

#include <fmt/format.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "model/text/strings.h"

namespace opscope::perfetto {
namespace {

std::string asJson(const Annotation& annotation, const Sequence& sequence, Interner& texts, int depth) {
  constexpr int kDeepest = 16;
  const auto quoted = [](std::string_view text) { return nlohmann::json(validUtf8(text)).dump(); };
  if (annotation.text) return quoted(*annotation.text);
  std::string json;
  char closing = 0;
  forEachField(annotation.message, [&](const WireField& field) {
    if (field.isVarint(2)) json = field.value != 0 ? "true" : "false";
    if (field.isVarint(3)) json = std::to_string(field.value);
    if (field.isVarint(4)) json = std::to_string(field.signedValue());
    if (field.number == 5) json = fmt::format("{}", field.realValue());
    if (field.isVarint(7)) json = fmt::format("{:#x}", field.value);
    if (field.isBytes(9)) json = field.bytes;
    if ((!field.isBytes(11) && !field.isBytes(12)) || depth == kDeepest) return;
    const Annotation inner = annotationOf(RawAnnotation::from(field.bytes), sequence, texts);
    const bool named = field.number == 11;
    json += closing != 0 ? ", " : (named ? "{" : "[");
    closing = named ? '}' : ']';
    if (named) json += quoted(texts[inner.name]) + ": ";
    json += asJson(inner, sequence, texts, depth + 1);
  });
  return closing != 0 ? json + closing : (json.empty() && depth > 0 ? "[]" : json);
}

void appendSized(std::string& out, std::string_view bytes) {
  const auto size = static_cast<uint32_t>(bytes.size());
  out.append(reinterpret_cast<const char*>(&size), sizeof(size)).append(bytes);
}

std::string_view takeSized(std::string_view& bytes) {
  uint32_t size = 0;
  std::memcpy(&size, bytes.data(), sizeof(size));
  const std::string_view content = bytes.substr(sizeof(size), size);
  bytes.remove_prefix(sizeof(size) + content.size());
  return content;
}

}  // namespace

Annotation annotationOf(const RawAnnotation& raw, const Sequence& sequence, Interner& texts) {
  Annotation annotation{sequence.textOf(Sequence::kArgumentNames, raw.name, texts), raw.number, raw.text.text,
                        raw.message};
  if (raw.text.id) annotation.text = texts[sequence.textOf(Sequence::kArgumentTexts, *raw.text.id)];
  return annotation;
}

std::string valueOf(const Annotation& annotation, const Sequence& sequence, Interner& texts) {
  return validUtf8(annotation.text ? std::string(*annotation.text) : asJson(annotation, sequence, texts, 0));
}

uint64_t SpilledArguments::add(const std::vector<Property>& arguments) {
  constexpr size_t kMostPending = size_t{1} << 20;
  std::string record;
  for (const Property& argument : arguments) {
    appendSized(record, argument.name);
    appendSized(record, argument.value);
  }
  const uint64_t locator = written_ + pending_.size();
  appendSized(pending_, record);
  if (pending_.size() > kMostPending) flush().IgnoreError();  // The last call returns it.
  return locator;
}

absl::Status SpilledArguments::flush() {
  fault_.Update(file_->append(pending_));
  written_ += pending_.size();
  pending_.clear();
  return fault_;
}

absl::StatusOr<std::vector<Property>> SpilledArguments::read(uint64_t locator) const {
  uint32_t size = 0;
  if (const auto count = file_->readAt(locator, {reinterpret_cast<char*>(&size), sizeof(size)}); !count.ok())
    return count.status();
  std::string record(size, '\0');
  if (const auto count = file_->readAt(locator + sizeof(size), record); !count.ok()) return count.status();
  std::vector<Property> arguments;
  for (std::string_view rest = record; !rest.empty();)
    arguments.push_back({std::string(takeSized(rest)), std::string(takeSized(rest))});
  return arguments;
}

}  // namespace opscope::perfetto
