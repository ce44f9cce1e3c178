#include "views/canvas/figure.h"

#include <QDir>
#include <QFileInfo>

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

constexpr int kGap = 10;

FigureOptions inPrint(double millimetres) {
  constexpr double kDotsPerMillimetre = 300 / 25.4;
  const auto width = static_cast<int>(millimetres * kUnitsPerMillimetre);
  return {.width = width, .millimetres = millimetres, .scale = millimetres * kDotsPerMillimetre / width};
}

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

QString altTextOf(const Figure& figure) {
  QStringList classes;
  for (const OpClass opClass : kOpClasses) {
    if (figure.legend.contains(opClass)) classes << qt(titleOf(opClass)).toLower();
  }
  QStringList sentences = {figure.title, QString(figure.subtitle).replace(" · ", ". ")};
  if (!classes.isEmpty()) sentences << "Colours stand for " + classes.join("; ");
  for (const QString& note : figure.notes) sentences << "Note " + note;
  return sentences.join(". ").replace("..", ".") + (sentences.back().endsWith('.') ? "" : ".");
}

std::span<const SizePreset> sizePresets() {
  static const std::array<SizePreset, 4> kPresets = {{{"wide", "Wide", {}},
                                                      {"column", "85 mm", inPrint(85)},
                                                      {"page", "180 mm", inPrint(180)},
                                                      {"slide", "16:9", {.width = 960, .height = 540}}}};
  return kPresets;
}

FigureLayout::FigureLayout(const Figure& figure, const FigureOptions& options)
    // In print, the page has margins of its own.
    : FigureLayout(figure, options.width, options.height, options.millimetres ? 4 : std::min(options.width / 32, 24)) {
  constexpr int kTallest = 4096;  // As a picture it takes 84 MB. The body says what is left out.
  if (options.height || size_.height() <= kTallest) return;
  body_.setHeight(std::max(body_.height() - (size_.height() - kTallest), 1));
  size_.setHeight(kTallest);
}

FigureLayout::FigureLayout(const Figure& figure, int width, std::optional<int> height, int margin)
    : figure_(figure), body_(margin, margin, width - (2 * margin), 0), mostNotes_(height ? *height / 160 : 40) {
  const int head = drawHead(nullptr, Theme::light());
  const int frame = (2 * margin) + head + drawFoot(nullptr, Theme::light());
  size_ = {width, height ? *height : frame + figure.naturalHeight(body_.width())};
  body_ = {margin, margin + head, body_.width(), std::max(size_.height() - frame, 1)};
}

int FigureLayout::drawHead(QPainter* painter, const Theme& theme) const {
  const QRectF room(body_.left(), body_.left(), body_.width(), 0);

  const int size = body_.width() < kNarrowBody ? text_size::kBody : text_size::kTitle;
  const double title = drawParagraph(painter, room, figure_.title, {textFont(size, QFont::DemiBold), theme.text});
  return qRound(title + drawParagraph(painter, room.translated(0, title), figure_.subtitle,
                                      {textFont(text_size::kTable), theme.muted})) +
         kGap;
}

int FigureLayout::drawFoot(QPainter* painter, const Theme& theme) const {
  const QRectF room(body_.left(), body_.bottom() + 1 + kGap, body_.width(), 0);
  double used = figure_.labelsItsClassesWhenNarrow && body_.width() < kNarrowBody
                    ? 0
                    : drawLegend(painter, room, figure_.legend, theme);
  QStringList notes = figure_.notes.mid(0, mostNotes_);
  if (const qsizetype more = figure_.notes.size() - notes.size(); more > 0)
    notes << "No room for " + qt(countOf(more, "more note"));
  for (const QString& note : notes)
    used += drawParagraph(painter, room.translated(0, used), note, {textFont(text_size::kTable), theme.text});
  return kGap + qRound(used + drawParagraph(painter, room.translated(0, used), figure_.footer,
                                            {textFont(text_size::kAxis), theme.muted, Qt::AlignLeft, Qt::ElideMiddle}));
}

void FigureLayout::paint(QPainter& painter, const Theme& theme) const {
  // Text that a page has cut off would still be found in a PDF.
  const QRectF shown = painter.hasClipping() ? painter.clipBoundingRect() : QRectF({}, size_);
  if (shown.top() < body_.top()) drawHead(&painter, theme);
  painter.save();
  painter.setClipRect(body_, Qt::IntersectClip);
  figure_.paintBody(painter, body_, theme);
  painter.restore();
  if (shown.bottom() > body_.bottom()) drawFoot(&painter, theme);
}

QString displayNameOf(const QString& path) {
  return path == "-" ? "standard input"
                     : lineOf(QFileInfo(QDir::cleanPath(QDir().absoluteFilePath(path))).fileName().toStdString());
}

}  // namespace opscope
