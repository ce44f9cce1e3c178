#include "views/canvas/icons.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPixmapCache>
#include <QSvgRenderer>

#include "views/canvas/shapes.h"

namespace opscope {
namespace {

void renderIcon(QPainter& painter, const QRectF& rect, const QString& name, const QColor& colour) {
  QFile file(":/icons/" + name + ".svg");
  if (file.open(QIODevice::ReadOnly))
    QSvgRenderer(file.readAll().replace("currentColor", colour.name().toLatin1())).render(&painter, rect);
}

QPixmap iconPixmap(const QString& name, const QSize& size, const QColor& colour) {
  const QString key = QString("icon %1 %2 %3").arg(name, QString::number(size.width()), colour.name());
  QPixmap pixmap;
  if (QPixmapCache::find(key, &pixmap)) return pixmap;
  pixmap = QPixmap(size);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  renderIcon(painter, pixmap.rect(), name, colour);
  painter.end();
  QPixmapCache::insert(key, pixmap);
  return pixmap;
}

class ThemedIconEngine final : public QIconEngine {
 public:
  ThemedIconEngine(QString name, QPalette::ColorRole role) : name_(std::move(name)), role_(role) {}

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
    paintIcon(*painter, rect, name_, colourFor(mode, state));
  }
  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    return iconPixmap(name_, size, colourFor(mode, state));
  }
  QIconEngine* clone() const override { return new ThemedIconEngine(name_, role_); }

 private:
  QColor colourFor(QIcon::Mode mode, QIcon::State state) const {
    if (mode == QIcon::Disabled) return QGuiApplication::palette().color(QPalette::Mid);
    return QGuiApplication::palette().color(state == QIcon::On ? QPalette::Link : role_);
  }

  QString name_;
  QPalette::ColorRole role_;
};

}  // namespace

void paintIcon(QPainter& painter, const QRectF& rect, const QString& name, const QColor& colour) {
  if (!isRaster(painter)) return renderIcon(painter, rect, name, colour);
  const QPixmap pixmap = iconPixmap(name, (rect.size() * painter.device()->devicePixelRatioF()).toSize(), colour);
  painter.drawPixmap(rect, pixmap, pixmap.rect());
}

QIcon themedIcon(const QString& name, QPalette::ColorRole role) { return QIcon(new ThemedIconEngine(name, role)); }

}  // namespace opscope
