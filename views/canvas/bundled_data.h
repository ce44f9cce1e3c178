#pragma once

#include <QByteArrayList>

namespace opscope {

// The wheel and the tarball bring their own fonts and keyboard tables, which Qt's libraries find by the environment.
// Keep one of these while the application object is made. Programs that are started later see nothing of it.
class BundledData {
 public:
  BundledData();
  BundledData(const BundledData&) = delete;
  BundledData& operator=(const BundledData&) = delete;
  ~BundledData();

 private:
  QByteArrayList variables_;
};

}  // namespace opscope
