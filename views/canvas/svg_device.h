#pragma once

#include <QPaintDevice>
#include <QSize>
#include <memory>
#include <string>

namespace opscope {

// Turns painting into SVG elements. QSvgGenerator will not do: in Qt 6.4 it ignores clipping, and it writes some 600
// bytes for each rectangle. Only shifts and even scaling are supported, and no images.
class SvgDevice final : public QPaintDevice {
 public:
  // Ids start with `idPrefix`, so that several pictures can share a page.
  SvgDevice(QSize size, std::string idPrefix);
  ~SvgDevice() override;

  // What goes inside the <svg> element, once painting has ended.
  const std::string& elements() const;
  QPaintEngine* paintEngine() const override;

 protected:
  int metric(PaintDeviceMetric metric) const override;

 private:
  class Engine;

  QSize size_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace opscope
