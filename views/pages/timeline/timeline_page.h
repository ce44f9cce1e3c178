#pragma once

#include "views/page.h"
#include "views/pages/timeline/timeline_view.h"

namespace opscope {

// Holds a timeline together with whatever lies around it.
class TimelinePage final : public Page {
 public:
  TimelinePage(const TimelineView& timeline, QWidget* content) : timeline_(timeline) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(content);
    setFocusProxy(content);
  }

  FigureRequest figure() const override { return timeline_.figure(); }

 private:
  const TimelineView& timeline_;
};

}  // namespace opscope
