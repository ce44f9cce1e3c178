#pragma once

#include <QPainter>
#include <memory>
#include <vector>

#include "model/analysis/ops/breakdown.h"
#include "model/tables/columns.h"
#include "views/canvas/elision.h"
#include "views/canvas/theme.h"

namespace opscope {

// How the columns of ops are laid out and painted, in the window and in figures alike. All reports of a profile have
// the same ones before those of arguments, but a column without data in the report has no width.
class OpColumns {
 public:
  enum Column : uint8_t { kName, kSelf, kShare, kTotal, kCalls };  // The first; the others depend on the profile.
  static constexpr int kRowHeight = 26;
  static constexpr int kCellPadding = 8;

  // `profile` must outlive this.
  OpColumns(const Profile& profile, std::shared_ptr<const OpReport> report);

  const OpReport& report() const { return *report_; }
  int count() const { return static_cast<int>(specs_.size()); }
  bool isNumeric(int column) const { return specOf(column).source.spec().isNumeric(); }
  const QString& title(int column) const { return specOf(column).title; }
  const QString& explanation(int column) const { return specOf(column).explanation; }
  QString text(const OpRow& row, int column) const;
  // What a cell has no room for; empty for most.
  QString details(const OpRow& row, int column) const;
  bool precedes(const OpRow& one, const OpRow& other, int column) const;

  int naturalWidth(int column) const { return specOf(column).width; }
  // In a table this wide; the columns that matter least get 0 when there is no room.
  std::vector<int> widthsIn(int width) const;
  void paintHeading(QPainter& painter, const QRectF& cell, int column, const QColor& colour) const;
  void paintCell(QPainter& painter, const QRectF& cell, const OpRow& row, int column, const Theme& theme) const;

 private:
  struct Spec {
    TableColumn<OpRow> source;
    QString title;
    QString explanation;
    int width = 0;
    int rank = 0;  // The highest is the first to give way.
  };

  const Spec& specOf(int column) const { return specs_[static_cast<size_t>(column)]; }
  void paintName(QPainter& painter, QRectF room, const OpRow& row, const Theme& theme) const;

  const Profile* profile_;
  std::shared_ptr<const OpReport> report_;
  std::vector<Spec> specs_;
  int phasesColumn_ = -1;
  Elision elision_;
};

// What a row is called, shortened.
QString labelOf(const OpRow& row, GroupBy by);
// Unlike that of any other row.
QString labelOf(const Profile& profile, const OpRow& row, GroupBy by);
// What to note after a kernel's label, unless that says it already.
std::string hintOf(const Profile& profile, const std::string& name);

}  // namespace opscope
