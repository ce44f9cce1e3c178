#include "model/session/workspace/workspace.h"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "model/base/errors.h"
#include "model/text/names.h"

namespace opscope {
namespace {

using Json = nlohmann::ordered_json;
using Role = WorkspaceInput::Role;

constexpr int kVersion = 1;

void require(bool holds, const char* fault) {
  if (!holds) throw std::invalid_argument(fault);
}

// Deep values would exhaust the stack when they are copied.
Json parseShallow(std::string_view text) {
  constexpr int kDeepest = 16;
  return Json::parse(text, [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    require(depth <= kDeepest, "it is nested too deeply");
    return true;
  });
}

std::string dumped(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

Json listIn(const Json& object, const char* key) {
  Json list = object.value(key, Json::array());
  require(list.is_array(), "one of its lists is none");
  return list;
}

Json jsonOf(const Note& note) {
  Json json = Json::object();
  if (!note.text.empty()) json["text"] = note.text;
  if (note.span) json.update({{"from_ns", note.span->fromNs}, {"to_ns", note.span->toNs}});
  if (!note.op.empty()) json["op"] = note.op;
  if (!note.track.empty()) json["track"] = note.track;
  return json;
}

Note noteFrom(const Json& json) {
  Note note{json.value("text", ""), std::nullopt, json.value("op", ""), json.value("track", "")};
  if (json.contains("from_ns")) note.span = {json.at("from_ns").get<double>(), json.at("to_ns").get<double>()};
  require(!note.span || note.span->fromNs <= note.span->toNs, "a note ends before it starts");
  return note;
}

Json jsonOf(const Notes& notes) {
  Json list = Json::array();
  for (const Note& note : notes) list.push_back(jsonOf(note));
  return list;
}

Notes notesIn(const Json& object, const char* key) {
  Notes notes;
  for (const Json& note : listIn(object, key)) notes.push_back(noteFrom(note));
  return notes;
}

Json jsonOf(const FlagValues& flags) {
  Json json = Json::object();
  for (const auto& [name, values] : flags) {
    json[name] = values.size() == 1 ? Json(values[0]) : Json(values);
    if (values.empty()) json[name] = true;
  }
  return json;
}

FlagValues flagsFrom(const Json& json) {
  require(json.is_object(), "a view's options are no object");
  FlagValues flags;
  for (const auto& [name, value] : json.items()) {
    if (value.is_array()) flags[name] = value.get<std::vector<std::string>>();
    if (value.is_string()) flags[name] = {value.get<std::string>()};
    if (value.is_number()) flags[name] = {value.dump()};
    if (value == true) flags[name] = {};
  }
  return flags;
}

void addArrangement(const Arrangement& arrangement, Json& json) {
  if (!arrangement.view.empty()) json["view"] = arrangement.view;
  for (const auto& [view, flags] : arrangement.pages) json["pages"][view] = jsonOf(flags);
  for (const FlagValues& scope : arrangement.scopes) json["scopes"].push_back(jsonOf(scope));
  if (!arrangement.area.empty()) json["area"] = jsonOf(arrangement.area);
  if (arrangement.selection) json["selection"] = jsonOf(*arrangement.selection);
  if (arrangement.showsPrediction) json["shows_prediction"] = true;
}

Arrangement arrangementFrom(const Json& json) {
  Arrangement arrangement{.view = json.value("view", ""),
                          .area = flagsFrom(json.value("area", Json::object())),
                          .showsPrediction = json.value("shows_prediction", false)};
  const Json pages = json.value("pages", Json::object());
  for (const auto& [view, flags] : pages.items()) arrangement.pages[view] = flagsFrom(flags);
  for (const Json& scope : listIn(json, "scopes")) arrangement.scopes.push_back(flagsFrom(scope));
  if (json.contains("selection")) arrangement.selection = noteFrom(json["selection"]);
  return arrangement;
}

std::optional<double> peakIn(const Json& json, const char* key) {
  const double peak = json.value(key, 0.0);
  return peak > 0 ? std::optional(peak) : std::nullopt;
}

Workspace workspaceFrom(const Json& json) {
  Workspace workspace{.openRanks = listIn(json, "open_ranks").get<std::vector<int64_t>>(),
                      .sumsExecutions = json.value("merge", false),
                      .peaks = {peakIn(json, "peak_flops_per_second"), peakIn(json, "peak_bytes_per_second")},
                      .arrangement = arrangementFrom(json),
                      .queries = listIn(json, "queries").get<std::vector<std::string>>(),
                      .notes = notesIn(json, "notes")};
  for (const Json& input : listIn(json, "inputs")) {
    const std::optional<Role> role = fromId<Role>(input.value("role", "profile"));
    require(role && (role == Role::Profile) == workspace.inputs.empty(),
            "its first input, and no other, must be the profile");
    workspace.inputs.push_back({*role, input.at("path").get<std::string>(), input.value("fingerprint", "")});
    require(!workspace.inputs.back().path.empty(), "an input has no path");
  }
  require(!workspace.inputs.empty(), "it names no profile");
  if (json.contains("profile")) workspace.index = std::max<size_t>(json["profile"].get<size_t>(), 1) - 1;
  const auto steps = StepChoice::parse(json.value("steps_from", "auto"));
  require(steps.ok(), "its source of steps is unknown");
  workspace.steps = *steps;
  const auto rules = ClassRules::parse(Json{{"classes", listIn(json, "classes")}}.dump());
  if (!rules.ok()) throw std::invalid_argument(std::string(rules.status().message()));
  workspace.rules = *rules;
  return workspace;
}

absl::Status damaged(std::string_view what) {
  if (what.starts_with('[')) what.remove_prefix(what.find(' ') + 1);  // "[json.exception.parse_error.101] "
  return errorWithAdvice(fmt::format("is a workspace that is damaged ({})", truncated(printable(what), 160)),
                         "Copy it again, or mend it: it is JSON, and its notes can be read in any editor.");
}

}  // namespace

EnumNames<Role> namesOf(Role /*any*/) {
  using enum Role;
  static constexpr auto kNames = std::to_array<EnumName<Role>>(
      {{Profile, "profile"}, {Added, "added"}, {Other, "other"}, {Baseline, "baseline"}, {Capture, "capture"}});
  return kNames;
}

std::vector<std::string> Workspace::pathsOf(Role role) const {
  std::vector<std::string> paths;
  for (const WorkspaceInput& input : inputs) {
    if (input.role == role) paths.push_back(input.path);
  }
  return paths;
}

DeriveOptions Workspace::appliedTo(DeriveOptions options) const {
  if (!options.steps.source) options.steps = steps;
  if (options.classes.empty()) options.classes = rules;
  if (options.captures.empty()) options.captures = pathsOf(Role::Capture);
  if (options.peaks == Peaks()) options.peaks = peaks;
  return options;
}

absl::StatusOr<Workspace> parseWorkspace(std::string_view text) {
  try {
    const Json json = parseShallow(text);
    if (const int64_t version = json.at(std::string(kWorkspaceKey)).get<int64_t>(); version != kVersion)
      return errorWithAdvice(
          fmt::format("is a workspace of version {}, and this opscope reads version {}", version, kVersion),
          "Open it with a later release.");
    return workspaceFrom(json);
  } catch (const Json::exception& error) {
    return damaged(error.what());
  } catch (const std::invalid_argument& error) {
    return damaged(error.what());
  }
}

std::string textOf(const Workspace& workspace) {
  Json json = {{kWorkspaceKey, kVersion}, {"inputs", Json::array()}};
  for (const WorkspaceInput& input : workspace.inputs) {
    json["inputs"].push_back({{"role", idOf(input.role)}, {"path", input.path}});
    if (!input.fingerprint.empty()) json["inputs"].back()["fingerprint"] = input.fingerprint;
  }
  if (workspace.index) json["profile"] = *workspace.index + 1;
  if (!workspace.openRanks.empty()) json["open_ranks"] = workspace.openRanks;
  if (workspace.sumsExecutions) json["merge"] = true;
  if (workspace.steps.source) json["steps_from"] = workspace.steps.text();
  if (!workspace.rules.empty()) json.update(Json::parse(workspace.rules.text()));
  if (const auto& peak = workspace.peaks.flopsPerSecond) json["peak_flops_per_second"] = *peak;
  if (const auto& peak = workspace.peaks.bytesPerSecond) json["peak_bytes_per_second"] = *peak;
  addArrangement(workspace.arrangement, json);
  if (!workspace.queries.empty()) json["queries"] = workspace.queries;
  json["notes"] = jsonOf(workspace.notes);
  return dumped(json);
}

std::optional<NoteDraft> parseNoteDraft(std::string_view text) {
  try {
    const Json json = parseShallow(text);
    return NoteDraft{notesIn(json, "notes"), notesIn(json, "saved")};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string textOf(const NoteDraft& draft) {
  return dumped({{"version", kVersion}, {"notes", jsonOf(draft.notes)}, {"saved", jsonOf(draft.saved)}});
}

}  // namespace opscope
