#pragma once

#include <QPainter>
#include <array>
#include <memory>

#include "model/analysis/breakdown.h"
#include "model/text/numbers.h"
#include "views/canvas/theme.h"

namespace opscope {

// The columns of an op table, for the window and for figures alike.
class OpColumns {
 public:
  enum Column : uint8_t { kName, kSelf, kShare, kTotal, kCalls, kMean, kMin, kP50, kP99, kMax, kDeviation, kCategory };
  static constexpr int kCount = kCategory + 1;
  static constexpr int kRowHeight = 26;
  static constexpr int kCellPadding = 8;

  // `profile` must outlive this.
  OpColumns(const Profile& profile, std::shared_ptr<const OpReport> report);

  const OpReport& report() const { return *report_; }
  static bool isNumeric(int column) { return column != kName && column != kCategory; }
  QString title(int column) const;
  static QString explanation(int column);
  QString text(const OpRow& row, int column) const;
  bool precedes(const OpRow& one, const OpRow& other, int column) const;

  // In a table this wide; the columns that matter least get 0 when there is no room.
  static std::array<int, kCount> widthsIn(int width);
  void paintHeading(QPainter& painter, const QRectF& cell, int column, const QColor& colour) const;
  void paintCell(QPainter& painter, const QRectF& cell, const OpRow& row, int column, const Theme& theme) const;

 private:
  const Profile* profile_;
  std::shared_ptr<const OpReport> report_;
  TimeUnit sumUnit_{};
  TimeUnit callUnit_{};
};

// What a row is called, shortened.
QString labelOf(const OpRow& row, GroupBy by);

}  // namespace opscope
