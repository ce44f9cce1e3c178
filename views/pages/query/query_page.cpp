#include "views/pages/query/query_page.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QSplitter>
#include <QStyle>
#include <QTreeWidget>

#include "model/digest/ranks/run.h"
#include "model/sql/answer.h"
#include "model/sql/guide.h"
#include "model/sql/relations.h"
#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
#include "views/state/view_state.h"

namespace opscope {

QueryPage::QueryPage(ViewState& state, QWidget* parent)
    : Page(parent),
      state_(state),
      database_(std::make_shared<const sql::Database>(state.document().capture())),
      editor_(new QueryEditor(state, sql::wordsOf(database_->relations()))),
      status_(paragraph({}, "muted")) {
  table_->setAccessibleName("Result");
  table_->setModel(rows_);
  table_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  table_->horizontalHeader()->setSectionsClickable(false);

  auto* asking = new QWidget;
  QBoxLayout* above = columnIn(asking, {kCardPadding, 10, kCardPadding, 8}, 8);
  above->addLayout(buildBar());
  QBoxLayout* beside = rowIn(nullptr, {}, 12);
  beside->addWidget(editor_, 3);
  beside->addWidget(buildGuide(), 2);
  above->addLayout(beside, 1);
  above->addWidget(status_);
  auto* splitter = new QSplitter(Qt::Vertical);
  splitter->addWidget(asking);
  splitter->addWidget(table_);
  splitter->setHandleWidth(1);
  splitter->setChildrenCollapsible(false);
  splitter->setSizes({3000, 5000});
  columnIn(this)->addWidget(splitter);
  setFocusProxy(editor_);

  watch_.setInterval(60);
  connect(&watch_, &QTimer::timeout, this, [this] {
    rows_->catchUp();
    status_->setText("Running… " + qt(countOf(rows_->rowCount({}), "row")));
  });
  connect(editor_, &QueryEditor::runRequested, this, &QueryPage::runTyped);
  connect(rows_, &QAbstractItemModel::modelReset, this, &QueryPage::fitColumns);
  connect(table_->selectionModel(), &QItemSelectionModel::currentChanged, this,
          [this](const QModelIndex& index) { choose(index, false); });
  connect(table_, &QAbstractItemView::activated, this, [this](const QModelIndex& index) { choose(index, true); });
  addCommand(this, "Run the query", "Ctrl+Return", [this] { runTyped(); });
  addCommand(table_, "Copy the cell", "Ctrl+C", [this] {
    if (const QModelIndex cell = table_->currentIndex(); cell.isValid())
      QGuiApplication::clipboard()->setText(qt(spellingOf(rows_->valueAt(cell.row(), cell.column()))));
  });
  present({});
}

QLayout* QueryPage::buildBar() {
  auto* examples = new QMenu(this);
  for (const sql::Entry& example : sql::examples())
    examples->addAction(example.title, this, [this, &example] { present({example.text}); });
  auto* history = new QMenu(this);
  connect(history, &QMenu::aboutToShow, this, [this, history] { fillHistory(*history); });
  QBoxLayout* bar = rowIn(nullptr, {}, 8);
  bar->addWidget(run_ = textButton("Run", "", [this] { job_.busy() ? finish(absl::CancelledError()) : runTyped(); }));
  run_->setToolTip("Ctrl+Enter");
  for (const auto& [title, menu] : {std::pair("Examples", examples), {"History", history}}) {
    QPushButton* button = menuButton(menu);
    button->setText(title);
    bar->addWidget(button);
  }
  bar->addStretch();
  bar->addWidget(light_ = textButton("Light up the timeline", "flat", [this] { lightUp(); }));
  light_->setToolTip("For a result with a column of slices' ids");
  bar->addWidget(save_ = textButton("Save as CSV…", "flat", [this] { emit state_.tableSaveRequested(); }));
  return bar;
}

QWidget* QueryPage::buildGuide() {
  auto* guide = new QTreeWidget;
  guide->setAccessibleName("Tables");
  guide->setColumnCount(2);
  guide->setHeaderHidden(true);
  guide->setIndentation(14);
  guide->setFont(textFont(text_size::kTable));
  guide->setColumnWidth(0, 150);
  const auto add = [](auto* parent, std::string_view name, std::string_view meaning) {
    auto* item = new QTreeWidgetItem(parent, {qt(name), qt(meaning)});
    item->setToolTip(1, plainToolTip(qt(meaning)));
    return item;
  };
  for (const sql::Relation& relation : database_->relations()) {
    QTreeWidgetItem* table = add(guide, relation.name, relation.meaning);
    for (const sql::Field& field : relation.fields) add(table, field.name, field.meaning);
  }
  QTreeWidgetItem* functions = add(guide, "Functions", "Beside SQLite's own");
  for (const sql::Entry& function : sql::functionDocs()) add(functions, function.title, function.text);
  connect(guide, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
    if (item->childCount() > 0) return;
    editor_->insertPlainText(item->text(0));
    editor_->setFocus();
  });
  return guide;
}

void QueryPage::fillHistory(QMenu& menu) {
  menu.clear();
  for (const QString& query : state_.pastQueries ? state_.pastQueries() : QStringList())
    menu.addAction(withoutMnemonics(fontMetrics().elidedText(query.simplified(), Qt::ElideRight, 560)), this,
                   [this, query] { present({query.toStdString()}); });
  if (menu.isEmpty()) menu.addAction("The queries that you run are listed here")->setEnabled(false);
}

// What was typed comes back with Ctrl+Z.
void QueryPage::present(const QueryOptions& options) {
  editor_->selectAll();
  editor_->insertPlainText(qt(options.text()));
  run(options);
}

void QueryPage::runTyped() {
  const QString query = editor_->toPlainText().trimmed();
  if (query.isEmpty()) return;
  emit state_.queryRan(query);
  run({query.toStdString()});
}

void QueryPage::run(const QueryOptions& options) {
  options_ = options;
  const auto result = std::make_shared<GrowingResult>();
  rows_->present(result);
  run_->setText("Stop");
  for (QPushButton* button : {light_, save_}) button->setEnabled(false);
  sinceStart_.start();
  watch_.start();
  job_.start([result, database = database_, query = options.text()] { return result->run(*database, query); },
             [this](const absl::Status& status) { finish(status); });
}

void QueryPage::finish(const absl::Status& status) {
  job_.cancel();
  watch_.stop();
  rows_->catchUp();
  run_->setText("Run");
  save_->setEnabled(status.ok());
  light_->setEnabled(status.ok() && rows_->rowCount({}) > 0 && rows_->sliceColumn() && state_.document().hasTimeline());
  const QString rows = qt(countOf(rows_->rowCount({}), "row"));
  QString text = status.ok() ? rows : qt(std::string(status.message()));
  if (absl::IsCancelled(status)) text = "Stopped after " + rows + '.';
  if (status.ok() && rows_->source()->isCut) text = "The first " + rows + "; the CSV has all";
  if (status.ok() && sinceStart_.elapsed() >= 1000)
    text += ", in " + qt(formatDuration(static_cast<double>(sinceStart_.nsecsElapsed())));
  if (const Document& document = state_.document();
      status.ok() && document.isJoined() && document.openRanks.size() < document.run->ranks.size())
    text += ", of the open ranks only";
  status_->setText(text);
  withKind(status_, status.ok() ? "muted" : "warning")->style()->polish(status_);
}

void QueryPage::fitColumns() {
  constexpr int kRowsToGoBy = 50;
  for (int column = 0; column < rows_->columnCount({}); ++column) {
    double width =
        widthOf(rows_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString(), textFont(text_size::kTable));
    for (int row = 0; row < std::min(rows_->rowCount({}), kRowsToGoBy); ++row)
      width = std::max(width, widthOf(rows_->index(row, column).data().toString(), monoFont(text_size::kTable)));
    table_->setColumnWidth(column, std::clamp(qRound(width) + 32, 72, 380));
  }
}

void QueryPage::choose(const QModelIndex& index, bool thenReveal) {
  const std::optional<int> column = index.isValid() ? rows_->sliceColumn(index.column()) : std::nullopt;
  const auto slice = column ? sql::sliceNamedBy(rows_->valueAt(index.row(), *column), state_.profile()) : std::nullopt;
  if (slice) thenReveal ? state_.selectAndReveal(*slice) : state_.select(*slice);
}

void QueryPage::lightUp() {
  lighting_.start(
      [document = state_.document(), source = rows_->source(),
       column = *rows_->sliceColumn(table_->currentIndex().column())] {
        return std::make_shared<const SliceSet>(document.profile(),
                                                sql::slicesIn(source->result.values[column], document.profile()));
      },
      [this](const std::shared_ptr<const SliceSet>& slices) {
        state_.light(slices);
        emit state_.revealPlace(Evidence::Place::Timeline, {});
        emit state_.notice("Lit " + qt(countOf(static_cast<int64_t>(slices->size()), "slice")) +
                           ". F3 steps through them, and Esc ends it.");
      });
}

}  // namespace opscope
