#include "views/figures/saving.h"

#include "model/export/chrome_writer.h"
#include "model/io/gzip_writer.h"
#include "model/session/listing.h"
#include "model/session/workspace/workspace_file.h"
#include "views/figures/output_file.h"
#include "views/figures/rendering.h"

namespace opscope {
namespace {

using Write = std::function<bool(std::string_view)>;

bool endsIn(const QString& path, const char* suffix) {
  return path.endsWith('.' + QString(suffix), Qt::CaseInsensitive);
}

// What `produce` finds wrong comes second to a failure to write.
absl::Status savePieces(const QString& path, const Inputs& inputs,
                        const std::function<absl::Status(const Write&)>& produce) {
  absl::Status made;
  std::optional<int> failure;
  const absl::Status saved = saveFile(path, inputs, [&](QIODevice& file) {
    made = produce([&](std::string_view piece) {
      if (!failure && file.write(piece.data(), static_cast<qint64>(piece.size())) != std::ssize(piece)) failure = errno;
      return !failure;
    });
    errno = failure.value_or(0);  // It may have been another thread's.
    return made.ok() && !failure;
  });
  return made.ok() || failure ? saved : made;
}

}  // namespace

bool hasSuffix(const QString& path, std::span<const char* const> suffixes) {
  return std::ranges::any_of(suffixes, [&](const char* suffix) { return endsIn(path, suffix); });
}

absl::Status saveFigure(const Figure& figure, const FigureOptions& options, const QString& path, const Inputs& inputs) {
  if (endsIn(path, "csv"))
    return savePieces(path, inputs, [&](const Write& write) {
      writeCsv(figure.data, write);
      return absl::OkStatus();
    });
  if (endsIn(path, "svg")) return saveFile(path, inputs, QByteArray::fromStdString(renderSvg(figure, options)));
  if (endsIn(path, "pdf")) return saveFile(path, inputs, renderPdf(figure, options));
  return savePng(renderImage(figure, options), path, inputs);
}

absl::Status savePng(const QImage& image, const QString& path, const Inputs& inputs) {
  if (image.isNull()) return absl::ResourceExhaustedError("there is not enough memory for a picture of that size");
  return saveFile(path, inputs, [&](QIODevice& file) { return image.save(&file, "PNG"); });
}

absl::Status saveReport(const Report& report, const QString& path, const Inputs& inputs) {
  return saveFile(path, inputs,
                  endsIn(path, "pdf") ? reportPdf(report) : QByteArray::fromStdString(reportHtml(report)));
}

absl::Status saveWorkspace(const Workspace& workspace, const QString& path) {
  Inputs inputs;
  for (const WorkspaceInput& input : workspace.inputs) {
    const std::string stored = storedPathOf(input.path);
    if (!workspace.packed || !isWorkspace(stored)) inputs.push_back(stored);  // What it holds goes into it again.
  }
  return savePieces(path, inputs,
                    [&](const Write& write) { return writeWorkspace(workspace, path.toStdString(), write); });
}

absl::Status saveTrace(const Profile& profile, const QString& path, const Inputs& inputs) {
  if (!chrome::isConvertible(profile)) {
    return absl::FailedPreconditionError(profile.file +
                                         " has no slices or series, so there is no trace to write; "
                                         "ops --csv gives its statistics");
  }
  if (hasSuffix(path, std::array{"zst", "xz", "bz2", "zip"}))
    return absl::InvalidArgumentError("a trace is written as .json or .json.gz, which other viewers open");
  return savePieces(path, inputs, [&](const Write& write) {
    if (!endsIn(path, "gz")) return chrome::writeTrace(profile, write);
    GzipWriter gzip(write);
    absl::Status status = chrome::writeTrace(profile, [&](std::string_view piece) { gzip.add(piece); });
    gzip.finish();
    return status;
  });
}

}  // namespace opscope
