#pragma once

#include <QWidget>
#include <functional>

#include "model/session/workspace/note.h"

namespace opscope {

// Asks for the text of `note`. Whatever has been typed is handed on, however the sheet is left, and so perhaps more
// than once: `changed` gets the note as it was and as it is now. It is not called once `owner` is gone.
void editNote(QWidget& owner, const Note& note, const QString& place,
              const std::function<void(const Note&, const Note&)>& changed);

}  // namespace opscope
