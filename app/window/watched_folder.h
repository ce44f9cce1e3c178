#pragma once

#include <QTimer>

#include "model/session/folder_watch.h"
#include "views/state/latest_job.h"

namespace opscope {

// Looks into a folder once a second, beside the window's thread, for as long as it lives.
class WatchedFolder final : public QObject {
 public:
  WatchedFolder(QObject* parent, const std::string& folder,
                const std::function<void(const std::vector<Origin>&)>& found)
      : QObject(parent) {
    const auto look = [this, found, watch = std::make_shared<FolderWatch>(folder)] {
      if (!job_.busy()) job_.start([watch] { return watch->look(); }, found);
    };
    connect(&timer_, &QTimer::timeout, this, look);
    timer_.start(1000);
    look();
  }

 private:
  QTimer timer_;
  LatestJob job_;
};

}  // namespace opscope
