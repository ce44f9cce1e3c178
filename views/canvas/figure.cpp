#include "views/canvas/figure.h"

#include <QDir>
#include <QFileInfo>

#include "model/text/numbers.h"
#include "views/canvas/output_file.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

constexpr int kMargin = 24;
constexpr int kHeadHeight = 56;
constexpr int kFooterHeight = 24;
constexpr int kLegendGap = 10;

QString describe(const Profile& profile, const Scope& scope) {
  const TimeRange range = scope.rangeIn(profile);
  const double lengthNs = profile.clock.toNs(range.length());
  const auto timeOf = [&](Ticks time) {
    return qt(formatTimeAtStep(profile.clock.toNs(time), std::max(lengthNs, 1.0) / 100));
  };
  QStringList parts;
  if (!profile.hasTimeAxis()) {
    parts << extentOf(profile);
  } else if (range != profile.range()) {
    parts << QString("%1 to %2 (%3)").arg(timeOf(range.begin), timeOf(range.end), qt(formatDuration(lengthNs)));
  } else {
    parts << (profile.duration > 0 ? "Whole profile, " + qt(formatDuration(lengthNs)) : "Whole profile");
  }
  if (!scope.tracks.empty()) parts << qt(countOf(std::ssize(scope.tracks), "track"));
  if (!scope.filter.empty()) parts << "matching " + lineOf(scope.filter.text());
  return parts.join(" · ");
}

}  // namespace

QString extentOf(const Profile& profile) {
  if (profile.hasTimeAxis()) return qt(formatDuration(profile.clock.toNs(profile.duration)));
  if (profile.executions > 0) return qt(countOf(profile.executions, "execution"));
  Ticks sampled = 0;
  for (const Aggregate& aggregate : profile.aggregates) sampled += aggregate.self;
  if (profile.clock.kind == Clock::Kind::Samples) return qt(profile.clock.format(profile.clock.toNs(sampled)));
  return profile.report.dumps.empty() ? "No timeline" : qt(countOf(std::ssize(profile.report.dumps), "dump"));
}

QString footerOf(QStringList parts) {
  parts.removeDuplicates();
  return (parts << "opscope " OPSCOPE_VERSION).join(" · ");
}

Figure figureOf(const Profile& profile, const Scope& scope) {
  QStringList footer = {displayNameOf(qt(profile.file))};
  for (const Device& device : profile.devices) {
    if (!device.model.empty()) footer << lineOf(device.model);
  }
  return {.subtitle = describe(profile, scope), .footer = footerOf(footer)};
}

QImage renderFigure(const Figure& figure, const FigureOptions& options) {
  const Theme& theme = *options.theme;
  const int width = options.width - (2 * kMargin);
  const int legend = qRound(drawLegend(nullptr, QRectF(0, 0, width, 0), figure.legend, theme)) + kLegendGap;
  const int frame = (2 * kMargin) + kHeadHeight + legend + kFooterHeight;
  const int height = options.height ? *options.height : frame + figure.naturalHeight(width);

  QImage image(QSize(options.width, height) * options.scale, QImage::Format_RGB32);
  if (image.isNull()) return image;
  image.setDevicePixelRatio(options.scale);
  image.fill(theme.canvas);
  QPainter painter(&image);
  drawLine(painter, QRectF(kMargin, kMargin, width, 22), figure.title,
           {textFont(text_size::kTitle, QFont::DemiBold), theme.text});
  drawLine(painter, QRectF(kMargin, kMargin + 22, width, 20), figure.subtitle,
           {textFont(text_size::kTable), theme.muted});
  const QRect body(kMargin, kMargin + kHeadHeight, width, std::max(height - frame, 1));
  painter.save();
  painter.setClipRect(body);
  figure.paintBody(painter, body, theme);
  painter.restore();
  drawLegend(&painter, QRectF(kMargin, body.bottom() + 1 + kLegendGap, width, legend), figure.legend, theme);
  drawLine(painter, QRectF(kMargin, height - kMargin - 16, width, 16), figure.footer,
           {textFont(text_size::kAxis), theme.muted});
  painter.end();
  return image;
}

absl::Status savePng(const QImage& image, const QString& path, const std::vector<std::string>& inputs) {
  if (image.isNull()) return absl::ResourceExhaustedError("there is not enough memory for a picture of that size");
  return saveFile(path, inputs, [&](QIODevice& file) { return image.save(&file, "PNG"); });
}

QString displayNameOf(const QString& path) {
  return path == "-" ? "standard input"
                     : lineOf(QFileInfo(QDir::cleanPath(QDir().absoluteFilePath(path))).fileName().toStdString());
}

}  // namespace opscope
