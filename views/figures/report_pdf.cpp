#include "views/canvas/text.h"
#include "views/cards/card_grid.h"
#include "views/figures/rendering.h"
#include "views/figures/report.h"

namespace opscope {
namespace {

constexpr int unitsOf(double millimetres) { return static_cast<int>(millimetres * kUnitsPerMillimetre); }

constexpr QSize kPage(unitsOf(210), unitsOf(297));
constexpr int kMargin = unitsOf(15);
constexpr int kWidth = kPage.width() - (2 * kMargin);
constexpr int kBottom = kPage.height() - kMargin;
constexpr int kGap = 28;

class Pages {
 public:
  Pages(QPainter& painter, const std::function<void()>& nextPage) : painter_(painter), nextPage_(nextPage) {}

  void addChapter(const Report::Chapter& chapter) {
    title_ = chapter.title;
    turn();
    top_ += qRound(drawParagraph(
                &painter_, QRectF(kMargin, top_, kWidth, 0), title_,
                {textFont(text_size::kHeadline, QFont::DemiBold), theme_.text, Qt::AlignLeft, Qt::ElideMiddle})) +
            12;
    if (!chapter.notes.isEmpty()) addNotes(chapter.notes);
    for (Report::Part part : chapter.parts) {
      part.figure.footer.clear();  // Each page has one.
      addFigure(part.figure);
    }
  }

 private:
  void addNotes(const QStringList& notes) {
    Cards cards;
    for (const QString& note : notes) cards.emplace_back(paragraphCard({}, note)).width = Card::Width::Full;
    Figure figure{.title = "Notes"};
    setBody(figure, cards);
    addFigure(figure);
  }

  void turn() {
    if (number_++ > 0) nextPage_();
    top_ = kMargin;
    const QRectF line(kMargin, kBottom + 16, kWidth, 16);
    const TextStyle style{textFont(text_size::kAxis), theme_.muted};
    drawLine(painter_, line.adjusted(0, 0, -60, 0), footerOf({title_}), style);
    drawLine(painter_, line, QString::number(number_), {style.font, style.colour, Qt::AlignRight});
  }

  // A figure is cut between its cards, and within one only if that is higher than a page.
  void addFigure(const Figure& figure) {
    constexpr int kRepeated = 24;  // So that a row which is cut shows whole on the next page.
    const FigureLayout layout(figure, kWidth, std::nullopt, 0);
    const int height = layout.size().height();
    std::vector<int> cuts = figure.breaks ? figure.breaks(kWidth) : std::vector<int>();
    std::erase_if(cuts, [](int cut) { return cut <= 0; });
    for (int& cut : cuts) cut += layout.body().top();
    cuts.push_back(height);
    for (int done = 0; done < height;) {
      const auto beyond = std::ranges::upper_bound(cuts, done + kBottom - top_);
      const bool fits = beyond != cuts.begin() && beyond[-1] > done;
      const bool worthStarting = done > 0 || beyond == cuts.end() || top_ < kPage.height() * 2 / 3;
      if ((!fits || !worthStarting) && top_ > kMargin + 100) {
        turn();
        continue;
      }
      const int end = fits ? beyond[-1] : done + kBottom - top_;
      painter_.save();
      painter_.translate(kMargin, top_ - done);
      painter_.setClipRect(QRect(0, done, kWidth, end - done));
      layout.paint(painter_, theme_);
      painter_.restore();
      top_ += end - done + kGap;
      done = fits ? end : end - kRepeated;
      if (done < height) turn();
    }
  }

  const Theme& theme_ = Theme::light();
  QPainter& painter_;
  const std::function<void()>& nextPage_;
  QString title_;
  int number_ = 0;
  int top_ = kMargin;
};

}  // namespace

QByteArray reportPdf(const Report& report) {
  return paintPdf(report.title, kPage, 210, [&](QPainter& painter, const std::function<void()>& nextPage) {
    Pages pages(painter, nextPage);
    for (const Report::Chapter& chapter : report.chapters) pages.addChapter(chapter);
  });
}

}  // namespace opscope
