#pragma once

#include <absl/status/status.h>

#include <QString>

#include "model/session/workspace/workspace.h"

namespace opscope {

// Writes a tab's notes beside the settings at each change, so that no crash loses one.
class KeptNotes {
 public:
  KeptNotes() = default;
  // `subject` tells the profile or workspace from all others; `saved` is what that workspace holds.
  KeptNotes(std::string subject, Notes saved);

  const std::string& subject() const { return subject_; }
  // The saved ones, with what was changed since.
  const Notes& notes() const { return notes_; }
  // Those that another window has added meanwhile stay in the file.
  absl::Status keep(const Notes& notes);

 private:
  QString path() const;
  std::optional<NoteDraft> read() const;

  std::string subject_;
  Notes saved_;
  Notes notes_;
};

}  // namespace opscope
