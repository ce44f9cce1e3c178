#include "views/pages/roofline/roofline_page.h"

#include <QLineEdit>
#include <QSignalBlocker>

#include "views/canvas/shapes.h"
#include "views/controls/widgets.h"
#include "views/pages/roofline/roofline_cards.h"

namespace opscope {

RooflinePage::RooflinePage(ViewState& state, QWidget* parent)
    : ScopedPage(state, parent), given_(state.profile().givenPeaks), cards_(new CardView(state)) {
  cards_->setAccessibleName("Roofline");
  QBoxLayout* row = rowIn(nullptr, {kCardPadding, 10, kCardPadding, 0}, 6);
  for (const PeakInput& input : kPeakInputs) addPeakField(*row, input);
  row->addWidget(elidedLabel("Enter remembers them for this device"), 1);
  QBoxLayout* column = columnIn(this);
  column->addLayout(row);
  column->addWidget(cards_, 1);
  setFocusProxy(cards_);
}

void RooflinePage::addPeakField(QBoxLayout& row, const PeakInput& input) {
  auto* field = new QLineEdit(input.textIn(given_));
  fields_.emplace_back(&input, field);
  field->setAccessibleName(QString("%1 in %2").arg(input.name, input.unitName));

  field->setFixedWidth(104);
  field->setAcceptDrops(false);
  connect(field, &QLineEdit::returnPressed, cards_, qOverload<>(&QWidget::setFocus));
  connect(field, &QLineEdit::returnPressed, this, [this] {
    if (given_ != state_.profile().givenPeaks) emit state_.peaksGiven(given_);
  });
  connect(field, &QLineEdit::textChanged, this, [this, input](QString text) {
    given_.*input.peak = parsePeak(text.replace(',', '.').trimmed().toStdString(), input.unit);
    invalidate();
  });
  row.addWidget(plainLabel(input.name));
  row.addWidget(field);
  row.addWidget(plainLabel(input.unitName, "muted"));
  row.addSpacing(16);
}

void RooflinePage::analyse() {
  job_.start(
      [document = state_.document(), scope = state_.scope(), given = given_] {
        return std::make_shared<const Roofline>(rooflineOf(document.profile(), scope, given));
      },
      [this](std::shared_ptr<const Roofline> roofline) {
        roofline_ = std::move(roofline);
        for (const auto& [input, field] : fields_)
          field->setPlaceholderText((roofline_->peaks.*input->peak) ? input->textIn(roofline_->peaks) : "not recorded");
        cards_->setCards(rooflineCards(state_.profile(), roofline_));
      });
}

ViewOptions RooflinePage::options() const { return {state_.scope(), RooflineOptions{given_}}; }

void RooflinePage::apply(const ViewOptions& options) {
  given_ = options.as<RooflineOptions>().peaks.value_or(state_.profile().givenPeaks);
  for (const auto& [input, field] : fields_) {
    const QSignalBlocker keepExact(field);
    field->setText(input->textIn(given_));
  }
  state_.setScope(options.scope);
  invalidate();
}

}  // namespace opscope
