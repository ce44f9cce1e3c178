#include "views/inspector/editor.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>
#include <array>

namespace opscope {
namespace {

// Editors with a window of their own, and how each takes a line.
constexpr auto kEditors = std::to_array<std::pair<const char*, const char*>>({
    {"code", "--goto {file}:{line}"},
    {"codium", "--goto {file}:{line}"},
    {"cursor", "--goto {file}:{line}"},
    {"subl", "{file}:{line}"},
    {"zed", "{file}:{line}"},
    {"pycharm", "--line {line} {file}"},
    {"kate", "--line {line} {file}"},
    {"gnome-text-editor", "+{line} {file}"},
    {"gedit", "+{line} {file}"},
    {"gvim", "+{line} {file}"},
    {"emacsclient", "+{line} {file}"},
    {"emacs", "+{line} {file}"},
});

QStringList withPlaces(QStringList command) {
  if (command.isEmpty() || command.join(' ').contains("{file}")) return command;
  for (const auto& [name, arguments] : kEditors) {
    if (QFileInfo(command[0]).fileName() == name) return command + QString(arguments).split(' ');
  }
  return command << "{file}";
}

QStringList chosenEditor() {
  const auto from = [](const char* variable) { return QProcess::splitCommand(qEnvironmentVariable(variable)); };
  if (!from("OPSCOPE_EDITOR").isEmpty()) return from("OPSCOPE_EDITOR");
  // These two often name an editor that needs a terminal, which would start unseen.
  constexpr std::array kForTerminals = {"vi", "vim", "nvim", "nano", "pico", "ed", "micro", "hx", "editor"};
  for (const char* variable : {"VISUAL", "EDITOR"}) {
    const QStringList command = from(variable);
    if (!command.isEmpty() && std::ranges::count(kForTerminals, QFileInfo(command[0]).fileName()) == 0) return command;
  }
  for (const auto& [name, arguments] : kEditors) {
    if (!QStandardPaths::findExecutable(name).isEmpty()) return {name};
  }
  return {};
}

}  // namespace

absl::StatusOr<QStringList> editorCommand(const QString& source, const QString& profileFile) {
  const QString path = source.section(':', 0, -2);
  const QString line = QString::number(std::max(source.section(':', -1).toInt(), 1));
  QFileInfo file(QFileInfo(profileFile).dir(), path);
  if (!file.isFile()) file = QFileInfo(path);
  if (!file.isFile()) return absl::NotFoundError(path.toStdString() + " is not on this computer.");
  QStringList command = withPlaces(chosenEditor());
  if (command.isEmpty())
    return absl::NotFoundError("No editor was found. Set OPSCOPE_EDITOR, as in \"code --goto {file}:{line}\".");
  // The path is absolute, so that it cannot pass for an option, and goes in last, so that nothing in it is replaced.
  return command.replaceInStrings("{line}", line).replaceInStrings("{file}", file.absoluteFilePath());
}

absl::Status openInEditor(const QString& source, const QString& profileFile) {
  const auto command = editorCommand(source, profileFile);
  if (!command.ok()) return command.status();
  if (QProcess::startDetached(command->first(), command->mid(1))) return absl::OkStatus();
  return absl::UnavailableError("Could not start " + command->first().toStdString() + '.');
}

}  // namespace opscope
