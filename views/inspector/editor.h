#pragma once

#include <absl/status/statusor.h>

#include <QStringList>

namespace opscope {

// The program and arguments that open "file:line" in the user's editor; no shell is involved. A relative path is tried
// beside `profileFile`, then in the working folder. Fails if the file is not there, or no editor is known.
absl::StatusOr<QStringList> editorCommand(const QString& source, const QString& profileFile);

absl::Status openInEditor(const QString& source, const QString& profileFile);

}  // namespace opscope
