#include "app/cli/invocation.h"
#include "model/tables/answers/memory_answer.h"

namespace opscope::cli {
namespace {

void run(Invocation& invocation) {
  constexpr size_t kRowsForPeople = 10;
  const std::optional<size_t> top = invocation.count("top");
  const OwnerBy by = invocation.choice("by", kOwnerBys).value_or(OwnerBy::Site);
  Profiles profiles = invocation.load();
  std::erase_if(profiles, [&](const Capture& profile) {
    if (!profile->heaps.empty()) return false;
    const char* advice = profile->programs.empty()
                             ? "Give a trace that was made with profile_memory=True, or a memory snapshot."
                             : "`opscope hlo` gives the compiler's plan for its programs.";
    invocation.failFor(
        {{profile->file, profile->isTotals() ? "is a digest, which keeps no allocations" : "records no allocations",
          advice}});
    return true;
  });
  if (profiles.empty()) return;
  if (invocation.isSet("json")) return invocation.print(memoryJson(profiles, top));
  for (const Capture& profile : profiles) invocation.print(memoryText(profile, by, top.value_or(kRowsForPeople)));
}

}  // namespace

Subcommand memoryCommand() {
  return {"memory",
          "Shows what fills the memory at its peak, and why it ran out.",
          "opscope memory snapshot.pickle --by stack",
          {{"json", "Write JSON, in bytes."},
           {"top", "Only the largest N (for text, 10 unless given).", "N"},
           {"by", "For text: site, module or stack.", "KEY"},
           Invocation::profileOptions()[0]},
          run};
}

}  // namespace opscope::cli
