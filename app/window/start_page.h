#pragma once

#include <QBoxLayout>
#include <QWidget>

namespace opscope {

// What the window shows with nothing open: how to open a profile, the recent ones, and the samples.
class StartPage final : public QWidget {
  Q_OBJECT

 public:
  explicit StartPage(QWidget* parent = nullptr);

 signals:
  void browseRequested();
  void openRequested(const QString& path);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QWidget* entry(const QString& title, const QString& note, const QFont& noteFont, const QString& path);

  QBoxLayout* recent_;
};

}  // namespace opscope
