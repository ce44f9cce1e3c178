#include <cmath>
#include <map>

#include "model/import/databases/nsys/export.h"
#include "model/text/strings.h"

namespace opscope::nsys {
namespace {

void readMetrics(Export& from) {
  absl::flat_hash_map<std::pair<int64_t, int64_t>, Series*> series;
  from.database.forEach("TARGET_INFO_GPU_METRICS", {"typeId", "metricId", "metricName"},
                        [&](int64_t type, int64_t metric, std::string_view name) {
                          Places& places = from.assembly.places;
                          Series& one =
                              from.assembly.builder.addSeries(places.groupOf(places.gpu(type & 0xFF)), validUtf8(name));
                          series[{type, metric}] = &one;
                          one.holds = false;
                          // Its values are in Hz also where its name says MHz.
                          if (!contains(name, "Clock Frequency")) return;
                          one.unit = Unit::Hertz;
                          one.plotHint = PlotHint::Frequency;
                          if (name.starts_with("GPC ")) one.role = Series::Role::ComputeClock;
                        });
  from.database.forEach("GPU_METRICS", {"timestamp", "typeId", "metricId", "value"},
                        [&](int64_t time, int64_t type, int64_t metric, double value) {
                          const auto found = series.find(std::pair(type, metric));
                          if (found != series.end() && Assembly::isUsable(time) && std::isfinite(value))
                            found->second->samples.push_back({time, value});
                        });
}

void readMemory(Export& from) {
  constexpr int64_t kOnDevice = 2;
  std::map<int64_t, std::vector<Sample>> changes;
  from.database.forEach("CUDA_GPU_MEMORY_USAGE_EVENTS",
                        {"start", "deviceId", "bytes", "memKind", "memoryOperationType"},
                        [&](int64_t time, int64_t device, int64_t bytes, int64_t memory, int64_t frees) {
                          if (memory == kOnDevice)
                            changes[device].push_back({time, static_cast<double>(bytes) * (frees != 0 ? -1 : 1)});
                        });
  for (auto& [device, own] : changes) from.assembly.addMemory(from.assembly.places.gpu(device), std::move(own));
}

}  // namespace

void readSeries(Export& from) {
  readMetrics(from);
  readMemory(from);
}

}  // namespace opscope::nsys
