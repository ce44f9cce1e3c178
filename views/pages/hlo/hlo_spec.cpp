#include "views/pages/hlo/hlo_spec.h"

#include "model/base/errors.h"
#include "model/tables/memory_columns.h"
#include "model/text/quoting.h"
#include "views/canvas/text.h"
#include "views/cards/card_grid.h"
#include "views/pages/hlo/hlo_page.h"

namespace opscope {
namespace {

constexpr auto kFlags =
    std::to_array<Flag>({{"program", "the program of this name or id; for memory, its plan.", "PROGRAM"},
                         {"op", "this instruction.", "NAME"},
                         {"find", "lists the instructions that have this text.", "TEXT"}});

Figure draw(const Document& document, const ViewOptions& options) {
  const Profile& profile = document.profile();
  const auto own = options.as<HloOptions>();
  Figure figure = figureOf(profile, {});
  figure.title = "HLO";
  absl::StatusOr<HloStudy> made = studyHlo(profile, own);
  if (!made.ok()) {
    setBody(figure, {noticeCard("This profile " + qt(std::string(made.status().message())) + '.')});
    return figure;
  }
  const HloLook look{&profile, std::make_shared<const HloStudy>(*std::move(made)), own};
  figure.title = lineOf(inQuotes(look.own().name) + " of " + profile.programs[look.study->program->index].name);
  setBody(figure, hloCards(look));
  figure.data = tableFrom(instructionColumns(Output::Data, *look.study->program),
                          [study = look.study](const auto& add) { std::ranges::for_each(study->found, add); });
  return figure;
}

std::any readFlags(FlagReader& flags, const Profile& profile) {
  return HloOptions{readProgramFlag(flags, profile), flags.value("op"), flags.value("find")};
}

QStringList writeFlags(const ViewOptions& options, const Profile& profile) {
  const auto own = options.as<HloOptions>();
  QStringList flags;
  if (own.program) flags << "--program" << qt(profile.programs[*own.program].label);
  if (!own.instruction.empty()) flags << "--op" << qt(own.instruction);
  if (!own.search.empty()) flags << "--find" << qt(own.search);
  return flags;
}

absl::Status check(const Document& document, const ViewOptions& options) {
  const absl::StatusOr<HloStudy> study = studyHlo(document.profile(), options.as<HloOptions>());
  if (!study.ok() || study->isAsked) return study.status();
  return errorWithAdvice("has no instruction " + inQuotes(options.as<HloOptions>().instruction),
                         "`opscope hlo` lists them.");
}

}  // namespace

std::optional<size_t> readProgramFlag(FlagReader& flags, const Profile& profile) {
  if (!flags.isSet("program")) return std::nullopt;
  const std::optional<size_t> program = findProgram(profile, flags.value("program"));
  if (!program) flags.fail("there is no program " + inQuotes(flags.value("program")) + "; `opscope hlo` lists them");
  return program;
}

constexpr ViewSpec kHloView = {
    .id = "hlo",
    .title = "HLO",
    .hasData = [](const Document& document) { return !document.profile().programs.empty(); },
    .figure = draw,
    .window = {.make = makePage<HloPage>, .key = "Alt+H", .order = 47, .shows = Evidence::Place::Hlo},
    .commandLine = {kFlags, readFlags, writeFlags, check},
};

}  // namespace opscope
