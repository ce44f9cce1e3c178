#include "views/figures/saving.h"

#include "model/export/chrome_writer.h"
#include "model/io/gzip_writer.h"
#include "model/session/listing.h"
#include "model/session/workspace/workspace_file.h"
#include "views/figures/output_file.h"
#include "views/figures/rendering.h"

namespace opscope {
namespace {

using Write = std::function<void(std::string_view)>;

bool endsIn(const QString& path, const char* suffix) {
  return path.endsWith('.' + QString(suffix), Qt::CaseInsensitive);
}

absl::Status savePieces(const QString& path, const Inputs& inputs, const std::function<void(const Write&)>& produce) {
  return saveFile(path, inputs, [&](QIODevice& file) {
    bool whole = true;
    produce([&](std::string_view piece) {
      whole = whole && file.write(piece.data(), static_cast<qint64>(piece.size())) == std::ssize(piece);
    });
    return whole;
  });
}

}  // namespace

bool hasSuffix(const QString& path, std::span<const char* const> suffixes) {
  return std::ranges::any_of(suffixes, [&](const char* suffix) { return endsIn(path, suffix); });
}

absl::Status saveFigure(const Figure& figure, const FigureOptions& options, const QString& path, const Inputs& inputs) {
  if (endsIn(path, "csv")) return savePieces(path, inputs, [&](const Write& write) { writeCsv(figure.data, write); });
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
  absl::Status made;
  bool whole = true;
  const absl::Status saved = saveFile(path, inputs, [&](QIODevice& file) {
    made = writeWorkspace(workspace, path.toStdString(), [&](std::string_view piece) {
      return whole = whole && file.write(piece.data(), std::ssize(piece)) == std::ssize(piece);
    });
    return made.ok();
  });
  return made.ok() || !whole ? saved : made;
}

absl::Status saveTrace(const Profile& profile, const QString& path, const Inputs& inputs) {
  if (!chrome::isConvertible(profile)) {
    return absl::FailedPreconditionError(profile.file +
                                         " has no slices or series, so there is no trace to write; "
                                         "ops --csv gives its statistics");
  }
  return savePieces(path, inputs, [&](const Write& write) {
    if (!endsIn(path, "gz")) return chrome::writeTrace(profile, write);
    GzipWriter gzip(write);
    chrome::writeTrace(profile, [&](std::string_view piece) { gzip.add(piece); });
    gzip.finish();
  });
}

}  // namespace opscope
