#include "views/pages/memory/memory_spec.h"

#include "model/tables/memory_columns.h"
#include "views/canvas/text.h"
#include "views/cards/card_grid.h"
#include "views/pages/hlo/hlo_spec.h"
#include "views/pages/memory/memory_page.h"

namespace opscope {
namespace {

constexpr auto kFlags =
    std::to_array<Flag>({{"heap", "this allocator, or this memory of a plan, counted from 0.", "N"},
                         {"program", "the program of this name or id; for memory, its plan.", "PROGRAM"},
                         {"owners", "by site, module or stack.", "KEY"},
                         {"moment", "puts the cursor after so many entries, and not at the peak.", "N"},
                         {"allocation", "shows the stack of this one, counted from 0.", "N"}});

Figure draw(const Document& document, const ViewOptions& options) {
  const Profile& profile = document.profile();
  const auto own = options.as<MemoryOptions>();
  Figure figure = figureOf(profile, {.range = options.scope.range});
  figure.title = "Memory";
  absl::StatusOr<MemoryStudy> made = studyMemory(document, own);
  if (!made.ok()) {
    setBody(figure, {noticeCard("This profile " + qt(std::string(made.status().message())) + '.')});
    return figure;
  }
  const auto study = std::make_shared<const MemoryStudy>(*std::move(made));
  const std::vector<AllocationId>& alive = study->state.alive;
  figure.title = "What fills the memory";
  setBody(figure,
          memoryCards({&profile, study, std::make_shared<const PlotLook>(PlotLook{options.scope.rangeIn(profile)}),
                       own.allocation || alive.empty() ? own.allocation : alive[0]}));
  figure.data = tableFrom(memoryOwnerColumns(Output::Data, study->bands->heap().owners, own.by),
                          [study](const auto& add) { std::ranges::for_each(study->owners, add); });
  return figure;
}

std::any readFlags(FlagReader& flags, const Profile& profile) {
  const auto given = [&](const char* name) {
    return when(flags.isSet(name), static_cast<uint32_t>(flags.count(name)));
  };
  return MemoryOptions{readProgramFlag(flags, profile), given("heap"),
                       flags.choice("owners", kOwnerBys).value_or(OwnerBy::Site), given("moment"), given("allocation")};
}

QStringList writeFlags(const ViewOptions& options, const Profile& profile) {
  const auto own = options.as<MemoryOptions>();
  QStringList flags;
  if (own.program) flags << "--program" << qt(profile.programs[*own.program].label);
  if (own.heap) flags << "--heap" << QString::number(*own.heap);
  if (own.by != OwnerBy::Site) flags << "--owners" << qt(idOf(own.by));
  if (own.moment) flags << "--moment" << QString::number(*own.moment);
  if (own.allocation) flags << "--allocation" << QString::number(*own.allocation);
  return flags;
}

}  // namespace

constexpr ViewSpec kMemoryView = {
    .id = "memory",
    .title = "Memory",
    .hasData = hasMemory,
    .figure = draw,
    .window = {.make = makePage<MemoryPage>, .key = "Alt+M", .order = 45, .shows = Evidence::Place::Memory},
    .report = {.order = 75},
    .commandLine = {kFlags, readFlags, writeFlags,
                    [](const Document& document, const ViewOptions& options) {
                      return studyMemory(document, options.as<MemoryOptions>()).status();
                    }},
};

}  // namespace opscope
