#include "model/import/databases/nsys/export.h"

namespace opscope::nsys {
namespace {

constexpr const char* kRanges = "NVTX_EVENTS";
constexpr int64_t kMark = 34;
constexpr int64_t kThreadName = 39;
constexpr int64_t kPushAndPop = 59;
constexpr int64_t kStartAndEnd = 60;

}  // namespace

void readRanges(Export& from) {
  Assembly& assembly = from.assembly;
  const RowArguments::Table rows =
      from.arguments.list(kRanges, {"text", "domainId", "category", "jsonText", "int64Value", "uint64Value",
                                    "int32Value", "uint32Value", "doubleValue", "floatValue"});
  std::vector<std::pair<int64_t, std::string>> threadNames;
  from.database.forEach("ThreadNames", {"globalTid", "nameId"}, [&](int64_t globalTid, Cell name) {
    threadNames.emplace_back(globalTid, from.strings.at(name));
  });
  from.database.forEach(kRanges,
                        {"rowid", "start", "end", "eventType", "text", "textId", "globalTid", "domainId", "jsonText"},
                        [&](int64_t rowid, Cell start, Cell end, int64_t type, std::string_view text, Cell textId,
                            int64_t globalTid, int64_t domain, std::string_view payload) {
                          if (text.empty()) text = from.strings.at(textId);
                          if (type == kThreadName) threadNames.emplace_back(globalTid, text);
                          if (type != kMark && type != kPushAndPop && type != kStartAndEnd) return;
                          if (text.empty()) text = "Unnamed range";
                          Places::Process& process = from.processOf(globalTid);
                          TrackDraft& thread = assembly.places.thread(process, Export::threadOf(globalTid));
                          const Occurrence when{start, end, rows.locate(rowid)};
                          if (type == kMark)
                            assembly.addMark(thread, assembly.ops.of({text, "user_annotation"}).id, when);
                          if (type == kStartAndEnd) assembly.addSpan(process, text, when);
                          if (type == kPushAndPop) assembly.addRange(process, thread, text, domain == 0, when, payload);
                        });
  for (const auto& [globalTid, name] : threadNames) {
    if (const Places::Process* process = assembly.places.findProcess(Export::processKeyOf(globalTid)))
      assembly.places.nameThread(*process, Export::threadOf(globalTid), name);
  }
}

}  // namespace opscope::nsys
