#pragma once

#include <absl/status/status.h>

#include <QIODevice>
#include <functional>
#include <string>
#include <vector>

namespace opscope {

// Replaces the file only once all of it is written, and never if it is one of `inputs`, or a profile in such a folder.
// `write` returns false if it failed.
absl::Status saveFile(const QString& path, const std::vector<std::string>& inputs,
                      const std::function<bool(QIODevice&)>& write);
absl::Status saveFile(const QString& path, const std::vector<std::string>& inputs, const QByteArray& bytes);

}  // namespace opscope
