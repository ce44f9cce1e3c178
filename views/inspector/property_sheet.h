#pragma once

#include <QTextBrowser>
#include <QTextCursor>
#include <functional>
#include <vector>

namespace opscope {

// Names and values that wrap and can be selected. Text goes in as text, never as markup.
class PropertySheet final : public QTextBrowser {
  Q_OBJECT

 public:
  explicit PropertySheet(QWidget* parent = nullptr);

  void restart();
  void addHeading(const QString& title, const QString& copyable = {});
  // A row or a block with an empty value is left out.
  void addRow(const QString& name, const QString& value, const std::function<void()>& clicked = {});
  // It shows `exact` on hover, and that is what is copied.
  void addRounded(const QString& name, const QString& value, const QString& exact,
                  const std::function<void()>& clicked = {});
  void addBlock(const QString& text, bool monospaced);
  // A row whose name is a percentage, and so leaves its value more room.
  void addShare(const QString& share, const QString& value, const std::function<void()>& clicked);
  void addLink(const QString& text, const std::function<void()>& clicked);
  void addFrame(const QString& text, bool muted);
  bool hasRows() const { return !document()->isEmpty(); }

 protected:
  QMimeData* createMimeDataFromSelection() const override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void startBlock(int spaceAbove, int indent);
  QTextCharFormat linkTo(const std::function<void()>& clicked);

  QTextCursor cursor_;
  std::vector<std::function<void()>> links_;
};

}  // namespace opscope
