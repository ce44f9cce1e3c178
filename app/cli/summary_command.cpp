#include "app/cli/summary_output.h"

namespace opscope::cli {
namespace {

void run(Invocation& invocation) {
  constexpr size_t kRowsForPeople = 10;
  const std::optional<size_t> top = invocation.count("top");
  const Profiles profiles = invocation.load();
  const auto summaryOf = [&](const Profile& profile) { return summarise(profile, invocation.scopeIn(profile)); };
  if (invocation.isSet("json") && !profiles.empty()) {
    return invocation.print(profilesJson(profiles, [&](JsonWriter& json, const Profile& profile) {
      writeSummary(json, profile, summaryOf(profile), top);
    }));
  }
  for (const auto& profile : profiles) {
    invocation.print((profile == profiles[0] ? "" : "\n") +
                     summaryText(*profile, summaryOf(*profile), top.value_or(kRowsForPeople)));
  }
}

}  // namespace

Subcommand summaryCommand() {
  return {"summary",
          "Shows steps, device time, classes and the most costly ops.",
          "opscope summary trace.json.gz --top 5",
          {{"json", "Write JSON, in nanoseconds."},
           {"top", "Only the first N ops and categories (for text, 10 unless given).", "N"}},
          run};
}

}  // namespace opscope::cli
