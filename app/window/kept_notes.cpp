#include "app/window/kept_notes.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSettings>

#include "views/figures/output_file.h"

namespace opscope {

KeptNotes::KeptNotes(std::string subject, Notes saved)
    : subject_(std::move(subject)), saved_(std::move(saved)), notes_(saved_) {
  if (const std::optional<NoteDraft> draft = read()) notes_ = mergeNotes(draft->notes, draft->saved, saved_);
}

QString KeptNotes::path() const {
  const QByteArray name =
      QCryptographicHash::hash(QByteArray::fromStdString(subject_), QCryptographicHash::Sha256).toHex().left(32);
  return QFileInfo(QSettings().fileName()).path() + "/notes/" + name + ".json";
}

std::optional<NoteDraft> KeptNotes::read() const {
  QFile file(path());
  if (!file.open(QIODevice::ReadOnly)) return std::nullopt;
  std::optional<NoteDraft> draft = parseNoteDraft(file.readAll().toStdString());
  if (!draft) file.rename(path() + ".damaged");  // It may still be read in an editor.
  return draft;
}

absl::Status KeptNotes::keep(const Notes& notes) {
  const Notes all = mergeNotes(notes, notes_, read().value_or(NoteDraft()).notes);
  notes_ = notes;
  if (all == saved_) {
    QFile::remove(path());
    return absl::OkStatus();
  }
  QDir().mkpath(QFileInfo(path()).path());
  return saveFile(path(), {}, QByteArray::fromStdString(textOf(NoteDraft{all, saved_})));
}

}  // namespace opscope
