#pragma once

#include <QElapsedTimer>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTimer>

#include "views/controls/flat_table.h"
#include "views/page.h"
#include "views/pages/query/query_editor.h"
#include "views/pages/query/query_spec.h"
#include "views/pages/query/result_model.h"
#include "views/state/latest_job.h"

namespace opscope {

class QueryPage final : public Page {
  Q_OBJECT

 public:
  explicit QueryPage(ViewState& state, QWidget* parent = nullptr);

  ViewOptions options() const override { return {{}, options_}; }
  void apply(const ViewOptions& options) override { present(options.as<QueryOptions>()); }
  void showOnly(const QString& query) override { present({query.toStdString()}); }
  bool busy() const override { return job_.busy() || lighting_.busy(); }

  QString status() const { return status_->text(); }

 private:
  QLayout* buildBar();
  QWidget* buildGuide();
  void fillHistory(QMenu& menu);
  void present(const QueryOptions& options);
  void runTyped();
  void run(const QueryOptions& options);
  void finish(const absl::Status& status);
  void fitColumns();
  void choose(const QModelIndex& index, bool thenReveal);
  void lightUp();

  ViewState& state_;
  std::shared_ptr<const sql::Database> database_;
  QueryOptions options_;  // Of the result, whatever has been typed since.
  QueryEditor* editor_;
  ResultModel* rows_ = new ResultModel(this);
  FlatTable* table_ = new FlatTable;
  QLabel* status_;
  QPushButton* run_ = nullptr;
  QPushButton* light_ = nullptr;
  QPushButton* save_ = nullptr;
  QElapsedTimer sinceStart_;
  QTimer watch_;
  LatestJob job_;
  LatestJob lighting_;
};

}  // namespace opscope
