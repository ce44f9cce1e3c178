#include "views/pages/arranging.h"

#include "views/canvas/text.h"
#include "views/pages/path/path_spec.h"
#include "views/pages/query/query_spec.h"
#include "views/pages/registry.h"
#include "views/pages/timeline/timeline_spec.h"
#include "views/scope_flags.h"

namespace opscope {
namespace {

FlagValues flagsIn(const QStringList& arguments, std::span<const Flag> known) {
  FlagValues flags;
  for (qsizetype at = 0; at < arguments.size(); ++at) {
    const std::string name = arguments[at].mid(2).toStdString();
    std::vector<std::string>& values = flags[name];
    const auto isSwitch = [&](const Flag& flag) { return flag.name == name && *flag.valueName == '\0'; };
    if (name != "launched" && std::ranges::none_of(known, isSwitch))
      values.push_back(arguments.value(++at).toStdString());
  }
  return flags;
}

FlagValues only(FlagValues flags, std::span<const char* const> names) {
  std::erase_if(flags, [&](const auto& flag) { return std::ranges::count(names, flag.first) == 0; });
  return flags;
}

void overwrite(FlagValues& flags, const FlagValues& given) {
  if (!only(given, ScopeFlags::kOfTime).empty()) {
    for (const char* name : ScopeFlags::kOfTime) flags.erase(name);
  }
  for (const auto& [name, values] : given) flags[name] = values;
}

}  // namespace

FlagValues flagsOf(const Scope& scope, const Profile& profile) { return flagsIn(argumentsFor(scope, profile), {}); }

FlagValues flagsOf(const ViewSpec& view, const ViewOptions& options, const Profile& profile) {
  FlagValues flags = flagsOf(options.scope, profile);
  if (view.commandLine.write != nullptr)
    flags.merge(flagsIn(view.commandLine.write(options, profile), view.commandLine.flags));
  return flags;
}

Scope scopeFrom(const FlagValues& flags, const Profile& profile, QStringList& problems) {
  StoredFlags stored(flags);
  const ScopeFlags scope(stored);
  const std::string problem = stored.faults.empty() ? scope.problemIn(profile) : stored.faults[0];
  if (problem.empty()) return scope.in(profile);
  problems << lineOf(problem);
  return {.filter = scope.filter()};
}

ViewOptions optionsFrom(const FlagValues& flags, const ViewSpec& view, const Profile& profile, QStringList& problems) {
  StoredFlags stored(flags);
  ViewOptions options{scopeFrom(flags, profile, problems)};
  if (view.commandLine.read != nullptr) options.own = view.commandLine.read(stored, profile);
  for (const std::string& fault : stored.faults) problems << lineOf(fault);
  return options;
}

const ViewSpec* pageOfView(std::string_view id) {
  const ViewSpec* view = findView(id);
  for (const ViewSpec* page : view != nullptr ? allPages() : std::vector<const ViewSpec*>()) {
    if (page == view || page->window.otherFigure == view) return page;
  }
  return nullptr;
}

void rearrange(Arrangement& arrangement, FlagValues flags) {
  const std::string timeline(kTimelineView.id);
  if (const auto view = flags.extract("view"); view && !view.mapped().empty()) arrangement.view = view.mapped().back();
  if (flags.empty()) return;
  FlagValues scope = only(flags, ScopeFlags::kAll);
  if (arrangement.view.empty())
    arrangement.view = only(flags, ScopeFlags::kOfTime).empty() ? allPages()[0]->id : timeline;
  const ViewSpec* page = pageOfView(arrangement.view);
  overwrite(arrangement.pages[timeline], scope);
  if (page != nullptr) overwrite(arrangement.pages[std::string(page->id)], flags);
  scope.erase("filter");
  // On the timeline a range is only what is in view.
  if (scope.empty() || (page == &kTimelineView && scope.size() == 1 && scope.contains("range"))) return;
  arrangement.scopes = {scope};
  arrangement.area.clear();
}

void dropNumbered(Arrangement& arrangement) {
  arrangement.scopes.clear();
  arrangement.area.clear();
  for (auto& [id, flags] : arrangement.pages) {
    const ViewSpec* view = findView(id);
    if (view == &kPathView || view == &kQueryView) continue;
    flags = only(flags, std::array{"range", "filter", "mark", "fold-libraries", "light-path", "by", "arg"});
  }
}

}  // namespace opscope
