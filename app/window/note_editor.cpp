#include "app/window/note_editor.h"

#include "app/window/sheets.h"
#include "views/canvas/text.h"
#include "views/controls/overlay.h"
#include "views/controls/widgets.h"

namespace opscope {

void editNote(QWidget& owner, const Note& note, const QString& place,
              const std::function<void(const Note&, const Note&)>& changed) {
  QBoxLayout* sheet = titledSheet(*owner.window(), note.text.empty() ? "Add a note" : "Change the note", 560);
  auto* field = new QLineEdit(qt(note.text));
  field->setAccessibleName("Note");
  field->setPlaceholderText("What should a colleague see here?");
  sheet->addWidget(paragraph("On " + place, "muted"));
  sheet->addWidget(field);
  QObject::connect(field, &QLineEdit::editingFinished, &owner, [field, changed, last = note]() mutable {
    Note now = last;
    now.text = field->text().trimmed().toStdString();
    if (field->isModified() && !now.text.empty() && now != last) changed(std::exchange(last, now), now);
  });
  auto* overlay = static_cast<Overlay*>(sheet->parentWidget()->parentWidget());
  QObject::connect(field, &QLineEdit::returnPressed, overlay, &Overlay::dismiss);
  field->setFocus();
}

}  // namespace opscope
