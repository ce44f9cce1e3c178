#include "model/import/perfetto/perfetto_importer.h"

#include "model/base/errors.h"
#include "model/import/perfetto/trace_reader.h"

namespace opscope::perfetto {
namespace {

absl::Status read(Input& input, ImportTarget& target) {
  std::shared_ptr<SpilledArguments> arguments;
  if (target.inspectable()) {
    auto file = File::temporary();
    if (!file.ok()) return file.status();
    arguments = std::make_shared<SpilledArguments>(*std::move(file));
  }
  TraceReader reader(target.builder(), arguments);
  const std::vector<std::string> warnings = forEachPacket(input, [&](const Packet& packet) { reader.add(packet); });
  if (input.failed()) return input.fault();
  if (!reader.finish()) {
    return errorWithAdvice(warnings.empty() ? "is a Perfetto trace without track events, GPU events or atrace slices"
                                            : "is a Perfetto trace that is cut short or damaged before its first event",
                           "Record with the data source track_event, or with atrace for your app. Scheduling and other "
                           "ftrace events are not read.");
  }
  for (const std::string& warning : warnings) target.builder().warn(warning);
  return arguments ? arguments->flush() : absl::OkStatus();
}

}  // namespace

Importer importer() {
  return {"perfetto", "Perfetto trace",
          [](std::string_view prefix) { return startsTrace(prefix) ? Confidence::Certain : Confidence::No; }, read};
}

}  // namespace opscope::perfetto
