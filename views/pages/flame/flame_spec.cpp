#include "views/pages/flame/flame_spec.h"

#include <array>
#include <memory>

#include "model/analysis/ops/breakdown.h"
#include "model/tables/data_tables.h"
#include "views/canvas/text.h"
#include "views/pages/flame/flame_page.h"

namespace opscope {
namespace {

using Basis = FlameRequest::Basis;

constexpr auto kFlags = std::to_array<Flag>({{"basis", "calls, modules or scopes.", "ID"},
                                             {"bottom-up", "puts the ops that took the time at the top."},
                                             {"fold-libraries", "likewise."},
                                             {"focus", "zooms to this node.", "N"}});
constexpr auto kBases =
    std::to_array<FlagChoice<Basis>>({{"calls", Basis::Calls}, {"scopes", Basis::Scopes}, {"modules", Basis::Modules}});

bool hasTimedOps(const Document& document) {
  const std::vector<Section> sections = sectionsOf(document.profile());
  return !sections.empty() && sections[0] != Section::Untimed && !needsSlices(GroupBy::Scope, document.profile());
}

Figure draw(const Document& document, const ViewOptions& options) {
  const Profile& profile = document.profile();
  const auto own = options.as<FlameOptions>();
  const auto tree = std::make_shared<const FlameTree>(flameTree(profile, options.scope, requestOf(own, profile)));
  Figure figure = flameFigure(profile, options.scope,
                              {.tree = tree,
                               .focus = own.focus < tree->nodes.size() ? own.focus : 0,
                               .searching = !options.scope.filter.empty()});
  figure.data = flameData(profile, tree);
  return figure;
}

std::any readFlags(FlagReader& flags, const Profile& /*profile*/) {
  return FlameOptions{.section = flags.choice("section", kListedSections),
                      .basis = flags.choice("basis", kBases),
                      .bottomUp = flags.isSet("bottom-up"),
                      .foldLayers = flags.isSet("fold-layers"),
                      .foldLibraries = flags.isSet("fold-libraries"),
                      .focus = static_cast<uint32_t>(flags.count("focus"))};
}

QStringList writeFlags(const ViewOptions& options, const Profile& /*profile*/) {
  const auto own = options.as<FlameOptions>();
  QStringList flags;
  if (own.section) flags << "--section" << qt(idOf(*own.section));
  if (own.basis) flags << "--basis" << flagValueOf(kBases, *own.basis);
  if (own.bottomUp) flags << "--bottom-up";
  if (own.foldLayers) flags << "--fold-layers";
  if (own.foldLibraries) flags << "--fold-libraries";
  if (own.focus > 0) flags << "--focus" << QString::number(own.focus);
  return flags;
}

}  // namespace

FlameRequest requestOf(const FlameOptions& options, const Profile& profile) {
  const Section section = options.section.value_or(sectionsOf(profile)[0]);
  return {.section = section,
          .basis = options.basis.value_or(flameBasesOf(profile, section)[0]),
          .bottomUp = options.bottomUp,
          .foldLayers = options.foldLayers,
          .foldLibraries = options.foldLibraries};
}

constexpr ViewSpec kFlameView = {
    .id = "flame",
    .title = "Flame",
    .hasData = hasTimedOps,
    .figure = draw,
    .window = {.make = makePage<FlamePage>, .key = "Ctrl+4", .order = 40},
    .report = {.order = 70},
    .commandLine = {kFlags, readFlags, writeFlags},
};

}  // namespace opscope
