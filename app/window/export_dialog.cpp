#include "app/window/export_dialog.h"

#include <QClipboard>
#include <QMimeData>

#include "app/cli/figure_options.h"
#include "app/window/file_dialogs.h"
#include "app/window/sheets.h"
#include "model/digest/ranks/run.h"
#include "views/canvas/paths.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/choice_row.h"
#include "views/controls/style.h"
#include "views/controls/widgets.h"
#include "views/figures/rendering.h"
#include "views/figures/saving.h"
#include "views/pages/roofline/roofline_spec.h"

namespace opscope {
namespace {

QStringList inputArguments(const Origin& origin, const Document& document, ViewSpec::Subject subject) {
  QStringList arguments;
  const auto add = [&](const std::string& path) {
    arguments << (path != "-" && path.starts_with('-') ? "./" : "") + qt(path);
  };
  if (subject == ViewSpec::Subject::Comparison) std::ranges::for_each(origin.baselines, add);
  add(origin.pasted ? "-" : origin.path);
  std::ranges::for_each(origin.added, add);
  if (document.isJoined() && subject != ViewSpec::Subject::Run) {
    QStringList numbers;
    for (const size_t index : document.openRanks) numbers << QString::number(document.run->ranks[index].number);
    arguments << "--ranks" << numbers.join(',');
  }
  if (!document.run && !origin.added.empty()) arguments << "--merge";
  if (origin.index && origin.added.empty()) arguments << "--profile" << QString::number(*origin.index + 1);
  return arguments;
}

}  // namespace

class ExportDialog::Preview final : public QWidget {
 public:
  void present(std::optional<Figure> figure, const FigureOptions& options) {
    figure_ = std::move(figure);
    options_ = options;
    image_ = {};
    update();
  }

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { image_ = {}; }

  void paintEvent(QPaintEvent* /*event*/) override {
    const Theme& theme = currentTheme();
    QPainter painter(this);
    fillRounded(painter, rect(), theme.panel, kCornerRadius);
    if (!figure_) {
      drawLine(painter, rect(), "Working it out…", {font(), theme.muted, Qt::AlignHCenter});
      return;
    }
    const QSizeF room = size().shrunkBy({16, 16, 16, 16});
    const QSizeF whole = FigureLayout(*figure_, options_).size();
    // A very tall figure is cut, or nothing in it could be read.
    const double zoom = std::min({room.width() / whole.width(), std::max(room.height() / whole.height(), 0.5), 1.25});
    if (image_.isNull()) {
      FigureOptions shown = options_;
      shown.scale = zoom * devicePixelRatioF();
      image_ = renderImage(*figure_, shown);
    }
    const QRect place(QPoint(qRound((width() - (whole.width() * zoom)) / 2),
                             std::max(qRound((height() - (whole.height() * zoom)) / 2), 16)),
                      (whole * zoom).toSize());
    painter.fillRect(place.adjusted(-1, -1, 1, 1), theme.rule);
    painter.drawImage(place, image_);
  }

 private:
  std::optional<Figure> figure_;
  FigureOptions options_;
  QImage image_;
};

ExportDialog::ExportDialog(QWidget* window, Document document, Origin origin, const ViewSpec& view, ViewOptions options)
    : Overlay(window, 1280),
      document_(std::move(document)),
      origin_(std::move(origin)),
      view_(&view),
      viewOptions_(std::move(options)),
      preview_(new Preview),
      size_(plainLabel({}, "muted")),
      command_(paragraph({}, "muted")) {
  card()->setFixedHeight(std::min(window->height() - 88, 860));
  setAccessibleName("Export this view");
  preview_->setAccessibleName("Preview");
  QBoxLayout* row = rowIn(card(), {kCardPadding, kCardPadding, kCardPadding, kCardPadding}, kCardPadding);
  row->addWidget(preview_, 1);
  row->addWidget(buildChoices());
  analyse();
  show();
  title_->setFocus();
}

QWidget* ExportDialog::buildChoices() {
  auto* side = new QWidget;
  side->setFixedWidth(288);
  QBoxLayout* column = columnIn(side, {}, 4);
  const auto addPart = [&](const QString& name, QWidget* widget, Qt::Alignment alignment = Qt::AlignLeft) {
    column->addSpacing(8);
    column->addWidget(heading(name, text_size::kTable));
    column->addWidget(widget, 0, alignment);
    widget->setAccessibleName(name);
  };
  const auto choiceOf = [this]<typename Value>(Value& chosen,
                                               const std::vector<typename ChoiceRow<Value>::Choice>& choices,
                                               void (ExportDialog::*then)()) {
    return new ChoiceRow<Value>(choices, [this, &chosen, then](Value value) {
      chosen = value;
      (this->*then)();
    });
  };
  column->addWidget(heading("Export this view", text_size::kTitle));
  if (const ViewSpec* other = view_->window.otherFigure)
    addPart("View", choiceOf(view_, {{view_->title, view_}, {other->title, other}}, &ExportDialog::analyse));
  addPart("Title", title_, {});
  connect(title_, &QLineEdit::textChanged, this, &ExportDialog::refresh);
  connect(title_, &QLineEdit::returnPressed, this, &ExportDialog::askForPath);
  std::vector<ChoiceRow<const SizePreset*>::Choice> sizes;
  for (const SizePreset& preset : sizePresets()) sizes.push_back({preset.title, &preset});
  addPart("Size", choiceOf(preset_, sizes, &ExportDialog::refresh));
  addPart("Theme", choiceOf(theme_, {{"Light", &Theme::light()}, {"Dark", &Theme::dark()}}, &ExportDialog::refresh));
  addPart("Format", choiceOf(suffix_, {{"PNG", "png"}, {"SVG", "svg"}, {"PDF", "pdf"}, {"Data as CSV", "csv"}},
                             &ExportDialog::refresh));
  column->addWidget(size_);
  command_->setFont(monoFont(text_size::kAxis));
  command_->setAlignment(Qt::AlignTop);
  command_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  addPart("The same, as a command", command_, {});
  column->setStretchFactor(command_, 1);

  const auto copier = [this](const QString& name, const QString& what, const std::function<void()>& copy) {
    return textButton(name, "", [=, this] {
      if (!figure_) return;
      copy();
      showToast(*window(), "Copied " + what + '.');
    });
  };
  QBoxLayout* copies = rowIn(nullptr, {}, 4);
  copies->addWidget(copier("Copy command", "the command", [this] {
    QGuiApplication::clipboard()->setText(cli::shellCommand(arguments(suggestedName())));
  }));
  copies->addWidget(copier("Copy alt text", "the alt text",
                           [this] { QGuiApplication::clipboard()->setText(altTextOf(titledFigure())); }));
  QBoxLayout* buttons = rowIn(nullptr, {}, 4);
  buttons->addWidget(copier("Copy picture", "the picture", [this] { copyFigure(titledFigure(), options_); }));
  buttons->addWidget(textButton("Save…", "primary", [this] { askForPath(); }));
  column->addLayout(copies);
  column->addLayout(buttons);
  return side;
}

void ExportDialog::analyse() {
  figure_.reset();
  refresh();
  job_.start(
      [document = document_, view = view_, options = viewOptions_] { return figureFor(document, *view, options); },
      [this](Figure figure) {
        title_->setPlaceholderText(figure.title);
        figure_ = std::move(figure);
        refresh();
      });
}

void ExportDialog::refresh() {
  options_ = preset_->options;
  options_.theme = theme_;
  // A label wraps only at spaces and such, and a path has none.
  command_->setText(cli::shellCommand(arguments(suggestedName())).replace('/', QString(u'/') + u'\u200B'));
  preview_->present(figure_ ? std::optional(titledFigure()) : std::nullopt, options_);
  size_->setText(figure_ ? sizeText() : " ");
}

QString ExportDialog::sizeText() const {
  const std::string_view suffix = suffix_;
  if (suffix == "csv") return "Every row, at full precision";
  const QSizeF size = FigureLayout(titledFigure(), options_).size();
  const bool raster = suffix == "png";
  const QSize shown =
      (size * (raster ? options_.scale : options_.millimetres.value_or(size.width()) / size.width())).toSize();
  return QString("%1 × %2 %3")
      .arg(shown.width())
      .arg(shown.height())
      .arg(raster || !options_.millimetres ? "pixels" : "mm");
}

Figure ExportDialog::titledFigure() const {
  Figure figure = figure_.value_or(Figure());
  if (!title_->text().isEmpty()) figure.title = lineOf(title_->text().toStdString());
  return figure;
}

QString ExportDialog::suggestedName() const {
  return QString("%1-%2.%3").arg(stemOf(qt(origin_.path)), qt(view_->id), suffix_);
}

QStringList ExportDialog::arguments(const QString& output) const {
  QStringList all = QStringList{"export"} + inputArguments(origin_, document_, view_->subject) +
                    cli::argumentsFor(*view_, viewOptions_, document_.profile());
  for (const std::string& capture : origin_.derive.captures) all << "--capture" << qtPath(capture);
  if (view_ != &kRooflineView) all += kRooflineView.commandLine.write({}, document_.profile());
  if (origin_.derive.steps.source) all << "--steps-from" << qt(origin_.derive.steps.text());
  for (const Note& note : document_.notes) {
    const std::optional<TimeRange> range = note.rangeIn(document_);
    if (range || !note.span)
      all << "--note"
          << (range ? flagValueOf(*range, document_.profile().clock) : "op:" + qt(note.op)) + '=' + qt(note.text);
  }
  if (preset_ != sizePresets().data()) all << "--size" << preset_->id;
  if (theme_->isDark) all << "--theme" << "dark";
  if (!title_->text().isEmpty()) all << "--title" << title_->text();
  return all << "-o" << output;
}

void ExportDialog::askForPath() {
  if (figure_)
    askToSave(this, "Export this view", suggestedName(), {&suffix_, 1}, [this](const QString& path) { saveAs(path); });
}

void ExportDialog::saveAs(const QString& path) {
  const absl::Status saved = saveFigure(titledFigure(), options_, path, inputsOf(origin_));
  showSaved(*window(), path, saved);
  if (saved.ok()) dismiss();
}

void copyFigure(const Figure& figure, const FigureOptions& options) {
  auto* data = new QMimeData;
  data->setImageData(renderImage(figure, options));
  data->setData("image/svg+xml", QByteArray::fromStdString(renderSvg(figure, options)));
  QGuiApplication::clipboard()->setMimeData(data);
}

}  // namespace opscope
