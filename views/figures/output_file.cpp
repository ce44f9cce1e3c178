#include "views/figures/output_file.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "model/base/errors.h"
#include "model/base/platform/pages.h"
#include "model/session/listing.h"
#include "model/session/load.h"
#include "model/session/workspace/workspace_file.h"

namespace opscope {
namespace {

// Qt drops the system's reason where a part of a write went through.
QString reasonOf(const QFileDevice& file) {
  const int number = errno;
  return number == ENOSPC || number == EFBIG || number == EDQUOT ? QString::fromStdString(systemErrorText(number))
                                                                 : file.errorString();
}

// commit() waits for the disk, so that is kept busy while a large file is still being made.
class EagerSaveFile : public QSaveFile {
 public:
  using QSaveFile::QSaveFile;

 protected:
  qint64 writeData(const char* data, qint64 size) override {
    constexpr qint64 kStretch = qint64{16} << 20;
    if (pos() / kStretch != (pos() + size) / kStretch) startWritingBack(handle());
    return QSaveFile::writeData(data, size);
  }
};

bool isInput(const std::string& output, const std::string& input) {
  std::error_code ignored;
  const auto isOutput = [&](const std::string& path) { return std::filesystem::equivalent(output, path, ignored); };
  if (isWorkspace(input) && !isOutput(input)) {
    const auto workspace = readWorkspace(input);
    return workspace.ok() && !workspace->packed &&
           std::ranges::any_of(workspace->inputs, [&](const WorkspaceInput& one) { return isInput(output, one.path); });
  }
  if (!std::filesystem::is_directory(input, ignored)) return isOutput(storedPathOf(input));
  Progress progress;
  return std::ranges::any_of(findProfiles(input, {}, progress).paths, isOutput);
}

}  // namespace

absl::Status saveFile(const QString& path, const std::vector<std::string>& inputs,
                      const std::function<bool(QIODevice&)>& write) {
  const auto failure = [&](const QString& why) {
    return absl::UnavailableError(QString("cannot write %1: %2").arg(path, why).toStdString());
  };
  if (!path.isValidUtf16()) return failure("its name is not UTF-8");
  // Through its descriptor, so that a file which the shell opened for appending is kept.
  if (path == "-" || path == "/dev/stdout") {
    QFile out;
    const bool written = out.open(stdout, QIODevice::WriteOnly) && write(out) && out.flush();
    return written ? absl::OkStatus() : failure(reasonOf(out));
  }
  const QFileInfo target(path);
  if (!target.dir().exists()) return failure("its folder does not exist");
  if (target.isDir()) return failure("it is a folder");
  if (target.exists() &&
      std::ranges::any_of(inputs, [&](const std::string& input) { return isInput(path.toStdString(), input); }))
    return failure("it is the profile itself");
  // A device or a pipe is written to, not replaced.
  if (target.exists() && !target.isFile()) {
    QFile device(path);
    const bool written = device.open(QIODevice::WriteOnly) && write(device) && device.flush();
    return written ? absl::OkStatus() : failure(reasonOf(device));
  }
  EagerSaveFile file(path);
  // commit() does not notice if writing the last of the buffer fails.
  const bool written = file.open(QIODevice::WriteOnly) && write(file) && file.flush() && file.commit();
  return written ? absl::OkStatus() : failure(reasonOf(file));
}

absl::Status saveFile(const QString& path, const std::vector<std::string>& inputs, const QByteArray& bytes) {
  return saveFile(path, inputs, [&](QIODevice& file) { return file.write(bytes) == bytes.size(); });
}

}  // namespace opscope
