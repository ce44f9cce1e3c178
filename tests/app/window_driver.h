#pragma once

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

#include "app/window/main_window.h"
#include "tests/support/profiles.h"
#include "views/canvas/text.h"
#include "views/cards/card_view.h"

namespace opscope::test {

// Drives the real window with events, as a user would.
class WindowDriver {
 protected:
  void openWindow() {
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder_.path());
    QCoreApplication::setOrganizationName("opscope");
    QSettings().clear();
    window_ = std::make_unique<MainWindow>();
    window_->show();
    QVERIFY(QTest::qWaitForWindowActive(window_.get()));
  }
  void closeWindow() {
    window_.reset();
    LatestJob::waitForAll();
  }
  void sendDrop(const std::string& path, QPoint at) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(qt(path))});
    // Qt 6.4 has no other constructor.
    QT_IGNORE_DEPRECATIONS(QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});)
    QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window_.get(), &enter);
    QApplication::sendEvent(window_.get(), &release);
  }
  void dropPath(const std::string& path, QPoint at = {300, 300}) {
    sendDrop(path, at);
    settle();
  }
  void drop(const std::string& content, QPoint at = {300, 300}) {
    dropPath(writeFile("dropped.json", content), at);
    firstPage_ = window_->currentView() == nullptr ? QString() : pageId();
    press(Qt::Key_2, Qt::ControlModifier);
  }
  void settle() {
    QTRY_VERIFY_WITH_TIMEOUT(
        !window_->currentTab()->loading() &&
            (window_->currentView() == nullptr || (!state().busy() && !window_->currentView()->pageIsBusy())),
        60'000);
    QApplication::processEvents();
  }
  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    if (window_->tabCount() > 0) settle();
  }
  void click(QWidget* widget, QPointF point) {
    QTest::mouseClick(widget, Qt::LeftButton, {}, point.toPoint());
    settle();
  }
  QString pageId() { return qt(window_->currentView()->page().id); }
  ViewState& state() { return window_->currentView()->state(); }
  TimelineView& timeline() { return window_->currentView()->timeline(); }
  OpTable& table() { return **std::ranges::find_if(tables_ = window_->findChildren<OpTable*>(), &QWidget::isVisible); }
  QString cell(int row, int column) { return table().model()->index(row, column).data().toString(); }
  QString selectedName() {
    return state().selection() == kNoSlice ? "" : qt(state().profile().opOf(state().selection()).name);
  }
  QPointF centreOf(const char* name) { return timeline().rectOf(sliceNamed(state().profile(), name)).center(); }

  CardView& cards() {
    CardView& view = **std::ranges::find_if(cardViews_ = window_->findChildren<CardView*>(), &QWidget::isVisible);
    view.grab();
    return view;
  }

  QTemporaryDir folder_;
  QString firstPage_;
  QList<CardView*> cardViews_;
  std::unique_ptr<MainWindow> window_;
  QList<OpTable*> tables_;
};

}  // namespace opscope::test
