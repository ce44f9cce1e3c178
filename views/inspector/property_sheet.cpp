#include "views/inspector/property_sheet.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QTextBlock>
#include <QTextDocumentFragment>

#include "views/canvas/text.h"
#include "views/controls/style.h"
#include "views/controls/widgets.h"

namespace opscope {
namespace {

constexpr int kNameWidth = 116;
constexpr int kLongestValue = 4000;

QTextCharFormat formatOf(const QFont& font, const QColor& colour) {
  QTextCharFormat format;
  format.setFont(font);
  format.setForeground(colour);
  return format;
}

QString capped(const QString& text) { return text.size() > kLongestValue ? text.left(kLongestValue) + u'…' : text; }

}  // namespace

PropertySheet::PropertySheet(QWidget* parent) : QTextBrowser(parent) {
  setAccessibleName("Details");
  setOpenLinks(false);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  // Queued, because following a link rewrites this sheet.
  connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) {
    const size_t link = url.fragment().toULongLong();
    if (link < links_.size()) QMetaObject::invokeMethod(this, std::function(links_[link]), Qt::QueuedConnection);
  });
}

void PropertySheet::restart() {
  clear();
  document()->setDocumentMargin(0);
  cursor_ = QTextCursor(document());
  links_.clear();
}

void PropertySheet::startBlock(int spaceAbove, int indent) {
  QTextBlockFormat format;
  format.setTopMargin(spaceAbove);
  format.setRightMargin(4);
  format.setLeftMargin(indent);
  format.setTextIndent(-indent);
  if (indent > 0) format.setTabPositions({QTextOption::Tab(indent, QTextOption::LeftTab)});
  if (document()->isEmpty()) return cursor_.setBlockFormat(format);
  cursor_.insertBlock(format);
}

QTextCharFormat PropertySheet::linkTo(const std::function<void()>& clicked) {
  QTextCharFormat format = formatOf(textFont(text_size::kTable), currentTheme().accent);
  format.setAnchor(true);
  format.setAnchorHref(QString("#%1").arg(links_.size()));
  links_.push_back(clicked);
  return format;
}

void PropertySheet::addHeading(const QString& title, const QString& copyable) {
  startBlock(16, 0);
  cursor_.insertText(title + "   ", formatOf(textFont(text_size::kTable, QFont::DemiBold), currentTheme().text));
  if (!copyable.isEmpty())
    cursor_.insertText("Copy", linkTo([copyable] { QGuiApplication::clipboard()->setText(copyable); }));
}

void PropertySheet::addRow(const QString& name, const QString& value, const std::function<void()>& clicked) {
  if (value.isEmpty()) return;
  const QFont font = textFont(text_size::kTable);
  const bool fits = widthOf(name, font) < kNameWidth - 6;
  startBlock(5, fits ? kNameWidth : 0);
  cursor_.insertText(capped(name) + (fits ? "\t" : "   "), formatOf(font, currentTheme().muted));
  cursor_.insertText(capped(value).replace('\n', QChar::LineSeparator),
                     clicked ? linkTo(clicked) : formatOf(font, currentTheme().text));
}

void PropertySheet::addRounded(const QString& name, const QString& value, const QString& exact,
                               const std::function<void()>& clicked) {
  addRow(name, value, clicked);
  QTextCursor shown = cursor_;
  shown.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, static_cast<int>(value.size()));
  QTextCharFormat format;
  format.setToolTip(exact);
  shown.mergeCharFormat(format);
}

QMimeData* PropertySheet::createMimeDataFromSelection() const {
  QTextDocument copied;
  QTextCursor(&copied).insertFragment(textCursor().selection());
  QStringList lines;
  for (QTextBlock block = copied.begin(); block.isValid(); block = block.next()) {
    QString& line = lines.emplace_back();
    for (auto part = block.begin(); !part.atEnd(); ++part) {
      const QString exact = part.fragment().charFormat().toolTip();
      line += exact.isEmpty() ? part.fragment().text() : exact;
    }
  }
  auto* data = new QMimeData;
  data->setText(lines.join('\n').replace(QChar::LineSeparator, '\n').replace(QChar::Nbsp, ' '));
  return data;
}

void PropertySheet::contextMenuEvent(QContextMenuEvent* event) {
  QTextCursor row = cursorForPosition(event->pos());
  row.movePosition(QTextCursor::EndOfBlock);
  QString value = row.charFormat().toolTip();
  if (value.isEmpty()) value = row.block().text().section('\t', -1);
  QMenu* menu = newContextMenu(this);
  addCopyEntry(*menu, "Copy the value", value.replace(QChar::LineSeparator, '\n').replace(QChar::Nbsp, ' '));
  menu->addAction("Copy the selection", this, &QTextEdit::copy)->setEnabled(textCursor().hasSelection());
  menu->addAction("Select all", this, &QTextEdit::selectAll);
  menu->popup(event->globalPos());
}

void PropertySheet::addShare(const QString& share, const QString& value, const std::function<void()>& clicked) {
  constexpr int kShareWidth = 48;
  startBlock(5, kShareWidth);
  cursor_.insertText(share + '\t', formatOf(textFont(text_size::kTable), currentTheme().muted));
  cursor_.insertText(capped(value), linkTo(clicked));
}

void PropertySheet::addLink(const QString& text, const std::function<void()>& clicked) {
  startBlock(3, 0);
  cursor_.insertText(text, linkTo(clicked));
}

void PropertySheet::addFrame(const QString& text, bool muted) {
  startBlock(3, 0);
  cursor_.insertText(capped(text),
                     formatOf(monoFont(text_size::kAxis), muted ? currentTheme().muted : currentTheme().text));
}

void PropertySheet::addBlock(const QString& text, bool monospaced) {
  if (text.isEmpty()) return;
  startBlock(5, 0);
  cursor_.insertText(capped(text), monospaced ? formatOf(monoFont(text_size::kAxis), currentTheme().text)
                                              : formatOf(textFont(text_size::kTable), currentTheme().muted));
}

}  // namespace opscope
