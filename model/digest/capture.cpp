#include "model/digest/capture.h"

#include "model/digest/digest.h"

namespace opscope {
namespace {

OpReport withStoredDevices(const Digest* digest, OpReport report) {
  if (digest != nullptr && report.section == Section::DeviceOps && !digest->summary.devices.empty())
    report.devices = sumOf(digest->summary.devices);
  return report;
}

}  // namespace

Capture::Capture(std::shared_ptr<const Digest> digest)
    : digest_(std::move(digest)), profile_(digest_, &digest_->totals) {}

std::shared_ptr<const Digest> Capture::asDigest() const {
  return digest_ ? digest_ : std::make_shared<const Digest>(digestOf(*profile_, true));
}

Summary summarise(const Capture& capture, const Scope& scope) {
  if (capture.digest() == nullptr) return summarise(*capture, scope);
  Summary summary = capture.digest()->summary;
  summariseOps(*capture, scope, summary);
  return summary;
}

std::vector<MemoryPeak> memoryPeaks(const Capture& capture, const Scope& scope) {
  return capture.digest() != nullptr ? capture.digest()->summary.memory : memoryPeaks(*capture, scope);
}

OpReport opReport(const Capture& capture, const Scope& scope, Section section, const Grouping& by) {
  return withStoredDevices(capture.digest(), opReport(*capture, scope, section, by));
}

OpReport firstOpReport(const Capture& capture, const Scope& scope, std::optional<Section> preferred,
                       const Grouping& by) {
  return withStoredDevices(capture.digest(), firstOpReport(*capture, scope, preferred, by));
}

}  // namespace opscope
