#pragma once

#include <absl/status/status.h>

#include <QFileDialog>
#include <functional>
#include <span>

// None of these blocks, and `chosen` is not called once `owner` is gone.
namespace opscope {

void askToOpen(QWidget* owner, const QString& title, QFileDialog::FileMode mode,
               const std::function<void(const QStringList& paths)>& chosen);
// A name without a suffix gets one of `suffixes`, which must be static.
void askToSave(QWidget* owner, const QString& title, const QString& name, std::span<const char* const> suffixes,
               const std::function<void(const QString& path)>& chosen);

void showSaved(QWidget& window, const QString& path, const absl::Status& status);

// "run" for "logs/run.json.gz".
QString stemOf(const QString& path);

}  // namespace opscope
