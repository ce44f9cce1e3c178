#include "views/figures/rendering.h"

#include <fmt/format.h>

#include <QBuffer>
#include <QPdfWriter>
#include <QUuid>

#include "views/canvas/svg_device.h"

namespace opscope {
namespace {

constexpr double kMillimetresPerInch = 25.4;
constexpr int kUnitsPerInch = 96;

void paintOnGround(QPainter& painter, const FigureLayout& layout, const Theme& theme) {
  painter.fillRect(QRect({}, layout.size()), theme.canvas);
  layout.paint(painter, theme);
}

void blankOut(QByteArray& bytes, QByteArrayView opening, char closing) {
  const qsizetype start = bytes.indexOf(opening);
  if (start < 0) return;
  const qsizetype length = bytes.indexOf(closing, start + opening.size()) + 1 - start;
  bytes.replace(start, length, QByteArray(length, ' '));
}

}  // namespace

QImage renderImage(const Figure& figure, const FigureOptions& options) {
  const FigureLayout layout(figure, options);
  const double ratio = std::max(options.scale, 1.0);  // Qt knows no smaller one, and hairlines would vanish.
  QImage image(layout.size() * ratio, QImage::Format_RGB32);
  if (image.isNull()) return image;
  image.setDevicePixelRatio(ratio);
  image.fill(options.theme->canvas);
  QPainter painter(&image);
  layout.paint(painter, *options.theme);
  painter.end();
  if (options.scale < 1)
    image = image.scaled(layout.size() * options.scale, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
  const double millimetres = options.millimetres.value_or(options.width * kMillimetresPerInch / kUnitsPerInch);
  image.setDotsPerMeterX(qRound(image.width() * 1000 / millimetres));
  image.setDotsPerMeterY(image.dotsPerMeterX());
  image.setText("Description", altTextOf(figure));
  return image;
}

std::string renderSvg(const Figure& figure, const FigureOptions& options, const std::string& idPrefix) {
  const FigureLayout layout(figure, options);
  const QSize size = layout.size();
  SvgDevice device(size, idPrefix);
  QPainter painter(&device);
  paintOnGround(painter, layout, *options.theme);
  painter.end();
  const auto length = [&](int units) {
    return options.millimetres ? fmt::format("{:.2f}mm", *options.millimetres * units / size.width())
                               : std::to_string(units);
  };
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {} {}" role="img" xml:space="preserve" )"
      R"(font-family="Inter, 'Noto Sans', 'DejaVu Sans', sans-serif" text-rendering="geometricPrecision" )"
      R"(style="font-kerning: none; font-variant-ligatures: none">)"
      "\n<title>{}</title>\n<desc>{}</desc>\n{}</svg>\n",
      length(size.width()), length(size.height()), size.width(), size.height(), markupText(figure.title.toStdString()),
      markupText(altTextOf(figure).toStdString()), device.elements());
}

QByteArray renderPdf(const Figure& figure, const FigureOptions& options) {
  const FigureLayout layout(figure, options);
  return paintPdf(figure.title, layout.size(),
                  options.millimetres.value_or(options.width * kMillimetresPerInch / kUnitsPerInch),
                  [&](QPainter& painter, const std::function<void()>& /*nextPage*/) {
                    paintOnGround(painter, layout, *options.theme);
                  });
}

QByteArray paintPdf(const QString& title, QSize units, double millimetresWide,
                    const std::function<void(QPainter& painter, const std::function<void()>& nextPage)>& paint) {
  QByteArray bytes;
  QBuffer buffer(&bytes);
  buffer.open(QIODevice::WriteOnly);
  QHashSeed::setDeterministicGlobalSeed();  // Newer Qt writes fonts in the order of a hash table.
  QPdfWriter writer(&buffer);
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
  writer.setDocumentId(QUuid::createUuidV5({}, title));
#endif
  const double millimetresPerUnit = millimetresWide / units.width();
  writer.setTitle(title);
  writer.setCreator("opscope " OPSCOPE_VERSION);
  writer.setResolution(kUnitsPerInch);
  writer.setPageLayout({QPageSize(QSizeF(units) * millimetresPerUnit, QPageSize::Millimeter, {}, QPageSize::ExactMatch),
                        QPageLayout::Portrait,
                        {}});
  QPainter painter(&writer);
  const double scale = millimetresPerUnit * kUnitsPerInch / kMillimetresPerInch;
  painter.scale(scale, scale);
  paint(painter, [&] { writer.newPage(); });
  painter.end();
  // The time of writing is all that would differ between two runs. Blanks keep the file's offsets right.
  blankOut(bytes, "/CreationDate (", ')');
  blankOut(bytes, "/ModDate (", ')');
  for (const char* attribute : {"xmp:CreateDate=\"", "xmp:ModifyDate=\"", "xmp:MetadataDate=\""})
    blankOut(bytes, attribute, '"');
  return bytes;
}

}  // namespace opscope
