#include "views/pages/metrics/metrics_page.h"

#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
#include "views/pages/metrics/metrics_cards.h"
#include "views/pages/metrics/metrics_spec.h"

namespace opscope {

MetricsPage::MetricsPage(ViewState& state, QWidget* parent)
    : Page(parent), state_(state), error_(plainLabel({}, "warning")), plots_(new PlotView(state)) {
  plots_->setAccessibleName("Metrics");
  pattern_->setAccessibleName("Filter metrics");
  pattern_->setPlaceholderText("Filter by regular expression (F)");
  addClearButton(*pattern_);
  pattern_->setFixedWidth(260);
  pattern_->setAcceptDrops(false);
  error_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  connect(pattern_, &QLineEdit::textChanged, this, &MetricsPage::setPattern);
  connect(pattern_, &QLineEdit::returnPressed, plots_, qOverload<>(&QWidget::setFocus));
  addCommand(this, "Filter the metrics", "F", [this] {
    pattern_->setFocus();
    pattern_->selectAll();
  });

  QBoxLayout* row = rowIn(nullptr, {kCardPadding, 10, kCardPadding, 6}, 4);
  row->addWidget(pattern_);
  row->addSpacing(6);
  row->addWidget(error_, 1);
  const std::vector<Series>& series = state.profile().series;
  if (std::ranges::count(series, Semantic::Cumulative, &Series::semantic) > 0) addTotalsChoice(*row);
  QBoxLayout* column = columnIn(this);
  column->addLayout(row);
  column->addWidget(plots_, 1);
  setFocusProxy(plots_);
  connect(&state, &ViewState::scopeChanged, this, &MetricsPage::findPeaks);
  findPeaks();
  refresh();
}

void MetricsPage::addTotalsChoice(QBoxLayout& row) {
  row.addWidget(plainLabel("Running totals as", "muted"));
  asRates_ = new ChoiceRow<bool>({{"Rate", true}, {"Growth", false}}, [this](bool asRates) {
    plots_->look()->asRates = asRates;
    refresh();
  });
  row.addWidget(asRates_);
}

void MetricsPage::setPattern(const QString& pattern) {
  const auto query = Query::ofPattern(pattern.toStdString());
  error_->setText(qt(std::string(query.status().message())));
  // A pattern that is half typed leaves the last good one in force.
  if (!query.ok()) return;
  goodPattern_ = pattern.toStdString();
  filter_ = *query;
  refresh();
}

void MetricsPage::findPeaks() {
  peaksJob_.start(
      [document = state_.document(), scope = state_.scope()] { return memoryPeaks(document.capture(), scope); },
      [this](std::vector<MemoryPeak> peaks) {
        peaks_ = std::move(peaks);
        refresh();
      });
}

void MetricsPage::refresh() { plots_->setCards(metricsCards(state_.document(), filter_, plots_->look(), peaks_)); }

ViewOptions MetricsPage::options() const {
  const Profile& profile = state_.profile();
  const TimeRange range = state_.viewport().range().clippedTo(profile.range());
  return {{.range = profile.hasTimeline() ? std::optional(range) : std::nullopt},
          MetricsOptions{.pattern = goodPattern_, .asRates = plots_->look()->asRates}};
}

void MetricsPage::apply(const ViewOptions& options) {
  const auto own = options.as<MetricsOptions>();
  state_.changeViewport([&](Viewport& viewport) { viewport.jumpTo(options.scope.range.value_or(viewport.whole())); });
  plots_->look()->asRates = own.asRates;
  if (asRates_ != nullptr) asRates_->setChosen(own.asRates);
  showOnly(qt(own.pattern));
  refresh();
}

}  // namespace opscope
