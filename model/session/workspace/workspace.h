#pragma once

#include <absl/status/statusor.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/derive/options.h"
#include "model/session/workspace/note.h"

namespace opscope {

// Options of the command line by name, without dashes. A switch has no values. They are kept in every release, and so
// they are how a workspace says what is shown.
using FlagValues = std::map<std::string, std::vector<std::string>, std::less<>>;

// What the window shows of a profile.
struct Arrangement {
  std::string view;                         // Empty for the first.
  std::map<std::string, FlagValues> pages;  // By view.
  std::vector<FlagValues> scopes;           // The ranges that were entered, the outermost first.
  FlagValues area;                          // Empty unless one is selected.
  std::optional<Note> selection;            // Its place; it has no text.
  bool showsPrediction = false;

  bool operator==(const Arrangement&) const = default;
};

struct WorkspaceInput {
  // The first is the profile. Added ones are its further ranks or executions; others are opened beside it.
  enum class Role : uint8_t { Profile, Added, Other, Baseline, Capture };

  Role role = Role::Profile;
  std::string path;
  std::string fingerprint;  // Empty if it is not known.

  bool isShown() const { return role < Role::Baseline; }
};

EnumNames<WorkspaceInput::Role> namesOf(WorkspaceInput::Role any);

// All that it takes to see what a colleague saw.
struct Workspace {
  std::vector<WorkspaceInput> inputs;
  bool packed = false;          // They lie inside its file.
  std::optional<size_t> index;  // Among the profiles in the first.
  std::vector<int64_t> openRanks;
  bool sumsExecutions = false;
  StepChoice steps;
  ClassRules rules;
  Peaks peaks;
  Arrangement arrangement;
  std::vector<std::string> queries;  // The latest first.
  Notes notes;

  std::vector<std::string> pathsOf(WorkspaceInput::Role role) const;
  // Fills in what `options` leaves open.
  DeriveOptions appliedTo(DeriveOptions options) const;
};

// The notes of a profile or workspace between one saving and the next.
struct NoteDraft {
  Notes notes;
  Notes saved;  // What the workspace held at the time.
};

// Paths are read and written as they are.
absl::StatusOr<Workspace> parseWorkspace(std::string_view text);
std::string textOf(const Workspace& workspace);
std::optional<NoteDraft> parseNoteDraft(std::string_view text);
std::string textOf(const NoteDraft& draft);

inline constexpr std::string_view kWorkspaceKey = "opscope_workspace";

}  // namespace opscope
