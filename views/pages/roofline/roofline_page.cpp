#include "views/pages/roofline/roofline_page.h"

#include <QLineEdit>

#include "views/canvas/shapes.h"
#include "views/controls/widgets.h"
#include "views/pages/roofline/roofline_cards.h"

namespace opscope {

RooflinePage::RooflinePage(ViewState& state, QWidget* parent) : ScopedPage(state, parent), cards_(new CardView(state)) {
  cards_->setAccessibleName("Roofline");
  QBoxLayout* row = rowIn(nullptr, {kCardPadding, 10, kCardPadding, 0}, 6);
  addPeakField(*row, "Peak compute", "TFLOP/s", 1e12, &Peaks::flopsPerSecond);
  addPeakField(*row, "Peak bandwidth", "GB/s", 1e9, &Peaks::bytesPerSecond);
  row->addStretch();
  QBoxLayout* column = columnIn(this);
  column->addLayout(row);
  column->addWidget(cards_, 1);
  setFocusProxy(cards_);
}

void RooflinePage::addPeakField(QBoxLayout& row, const QString& name, const QString& unit, double size,
                                std::optional<double> Peaks::* peak) {
  const std::optional<double> recorded = recordedPeaks(state_.profile()).*peak;
  auto* field = new QLineEdit;
  field->setAccessibleName(name + " in " + unit);
  field->setPlaceholderText(recorded ? QString::number(*recorded / size) : "not recorded");
  field->setFixedWidth(104);
  field->setAcceptDrops(false);
  connect(field, &QLineEdit::returnPressed, cards_, qOverload<>(&QWidget::setFocus));
  connect(field, &QLineEdit::textChanged, this, [this, size, peak](QString text) {
    given_.*peak = parsePeak(text.replace(',', '.').trimmed().toStdString(), size);
    invalidate();
  });
  row.addWidget(plainLabel(name));
  row.addWidget(field);
  row.addWidget(plainLabel(unit, "muted"));
  row.addSpacing(16);
}

void RooflinePage::analyse() {
  job_.start(
      [document = state_.document(), scope = state_.scope(), given = given_] {
        return std::make_shared<const Roofline>(rooflineOf(document.profile(), scope, given));
      },
      [this](std::shared_ptr<const Roofline> roofline) {
        roofline_ = std::move(roofline);
        cards_->setCards(rooflineCards(state_.profile(), roofline_));
      });
}

FigureRequest RooflinePage::figure() const {
  return {.view = View::Roofline, .scope = state_.scope(), .peaks = given_};
}

}  // namespace opscope
