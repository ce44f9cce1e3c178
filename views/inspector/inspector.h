#pragma once

#include "views/inspector/histogram_view.h"
#include "views/inspector/property_sheet.h"
#include "views/state/view_state.h"

namespace opscope {

// Describes the selected slice, or else the picked op, or else the profile.
class Inspector final : public QWidget {
  Q_OBJECT

 public:
  explicit Inspector(ViewState& state, QWidget* parent = nullptr);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  void refresh();
  void showProfile();
  void showSlice(SliceId slice);
  void showDetails(const SliceDetails& details);
  void showOp(const PickedOp& picked);
  void addTimes(const PickedOp& picked);
  void addMeasures(const OpRow& row);
  void addOpRows(const Op& op);
  void addOwners(const PickedOp& picked);
  void addGeneratedCode(const OpOrigin& origin);
  void addEditorLink(const QString& name, const std::string& source);
  void addSource(const std::string& source, const std::string& function, std::span<const StackFrame> stack);
  void addFullName(const std::string& name);

  ViewState& state_;
  bool showsLibraryFrames_ = false;
  QString title_;
  QString subtitle_;
  std::optional<OpClass> swatch_;
  QString headline_;
  QString headlineNote_;
  HistogramView* histogram_ = new HistogramView;
  PropertySheet* sheet_ = new PropertySheet;
};

}  // namespace opscope
