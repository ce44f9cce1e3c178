#include "app/window/file_dialogs.h"

#include "app/window/settings.h"
#include "app/window/sheets.h"
#include "views/canvas/figure.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

QFileDialog* newDialog(QWidget* owner, const QString& title) {
  auto* dialog = new QFileDialog(owner, title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  return dialog;
}

}  // namespace

void askToOpen(QWidget* owner, const QString& title, QFileDialog::FileMode mode,
               const std::function<void(const QStringList& paths)>& chosen) {
  QFileDialog* dialog = newDialog(owner, title);
  dialog->setFileMode(mode);
  if (const QStringList recent = Settings::load().recentFiles; !recent.isEmpty())
    dialog->setDirectory(QFileInfo(recent[0]).path());
  QObject::connect(dialog, &QFileDialog::filesSelected, owner, chosen);
  dialog->open();
}

void askToSave(QWidget* owner, const QString& title, const QString& name, std::span<const char* const> suffixes,
               const std::function<void(const QString& path)>& chosen) {
  QFileDialog* dialog = newDialog(owner, title);
  QStringList filters;
  for (const QString suffix : suffixes) filters << QString("%1 (*.%2)").arg(suffix.toUpper(), suffix);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setNameFilters(filters);
  dialog->setDefaultSuffix(suffixes[0]);
  dialog->selectFile(name);
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [=](const QString& filter) {
    dialog->setDefaultSuffix(suffixes[static_cast<size_t>(std::max<qsizetype>(filters.indexOf(filter), 0))]);
  });
  QObject::connect(dialog, &QFileDialog::fileSelected, owner, chosen);
  dialog->open();
}

void showSaved(QWidget& window, const QString& path, const absl::Status& status) {
  showToast(window, status.ok() ? "Saved " + displayNameOf(path) : "Not saved: " + qt(std::string(status.message())));
}

QString stemOf(const QString& path) {
  return displayNameOf(path).section('.', 0, 0, QString::SectionSkipEmpty).replace(' ', '-');
}

}  // namespace opscope
