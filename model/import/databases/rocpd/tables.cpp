#include "model/import/databases/rocpd/tables.h"

#include "model/import/chrome/json_members.h"
#include "model/import/chrome/json_repair.h"
#include "model/text/strings.h"

namespace opscope::rocpd {
namespace {

std::string compact(std::string_view json) {
  std::string out;
  if (!json.empty()) chrome::repairValue(json, 0, out);
  return out;
}

}  // namespace

Tables::Tables(Database& database, std::string suffix)
    : database(database),
      suffix_(std::move(suffix)),
      hasCategories_(database.tables().contains(named("info_category"))) {
  const auto readTexts = [&](const char* table, std::string_view column, TextsById& texts) {
    database.forEach(named(table), {"id", column}, [&](int64_t id, std::string_view text) { texts.add(id, text); });
    texts.seal();
  };
  const auto readNumbers = [&](const char* table, std::string_view column, ById<Cell>& numbers) {
    database.forEach(named(table), {"id", column}, [&](int64_t id, Cell number) { numbers.add(id, number); });
    numbers.seal();
  };
  readTexts("string", "string", strings);
  readTexts("info_category", "name", categories_);
  readNumbers("timestamp", "value", timestamps_);
  readNumbers("info_process", "pid", pids_);
  readNumbers("info_thread", "tid", tids_);
  database.forEach(named("track"), {"id", "pid", "tid", "agent_id", "queue_id", "stream_id"},
                   [&](int64_t id, Cell pid, Cell tid, Cell agent, Cell queue, Cell stream) {
                     tracks_.add(id, {{}, {}, pid, tid, agent, queue, stream});
                   });
  tracks_.seal();
  database.forEach(named("info_node"), {"hash"}, [&](int64_t hash) { machine = hash; });
  readEvents();
  readAgents();
}

void Tables::readEvents() {
  database.forEach(named("event"), {"id", "category_id", "stack_id", "extdata"},
                   [&](int64_t id, int64_t category, int64_t stack, std::string_view more) {
                     events.add(id, {category, static_cast<uint64_t>(stack)});
                     if (contains(more, "\"message\""))
                       messages.add(id, chrome::textOf(chrome::memberOf(compact(more), "message")));
                   });
  events.seal();
  messages.seal();
}

void Tables::readAgents() {
  database.forEach(named("info_agent"), {"id", "type", "type_index", "name", "product_name", "extdata"},
                   [&](int64_t id, std::string_view type, int64_t index, std::string_view name,
                       std::string_view product, std::string_view more) {
                     const std::string fields = compact(more);
                     Device device{.model = validUtf8(product.empty() ? name : product),
                                   .computeUnits = parseNumber<int64_t>(chrome::memberOf(fields, "cu_count"))};
                     if (const auto banks = chrome::membersOf(chrome::memberOf(fields, "mem_banks")); !banks.empty())
                       device.memoryBytes = parseNumber<int64_t>(chrome::memberOf(banks[0].value, "size_in_bytes"));
                     agents.add(id, {type == "GPU", index, std::move(device)});
                   });
  agents.seal();
}

}  // namespace opscope::rocpd
