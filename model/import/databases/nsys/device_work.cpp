#include <fmt/format.h>

#include <array>

#include "model/import/databases/nsys/export.h"
#include "model/text/numbers.h"

namespace opscope::nsys {
namespace {

// By CUPTI's numbers, and as Kineto spells them. Unified memory's migrations are the last three.
constexpr auto kDirections = std::to_array<std::string_view>({"Unknown", "HtoD", "DtoH", "HtoA", "AtoH", "AtoA", "AtoD",
                                                              "DtoA", "DtoD", "HtoH", "PtoP", "HtoD", "DtoH", "DtoD"});
constexpr auto kMemories = std::to_array<std::string_view>(
    {"Pageable", "Pinned", "Device", "Array", "Managed", "Device Static", "Managed Static"});

std::string_view wordFor(std::span<const std::string_view> words, Cell number) {
  return number >= 0 && number < std::ssize(words) ? words[static_cast<size_t>(*number)] : "Unknown";
}

class WorkReader {
 public:
  explicit WorkReader(Export& from) : from_(from), assembly_(from.assembly) {}

  // The op depends on the three columns of `naming` alone. Returns the number of rows.
  template <typename Describe>
  int64_t read(const char* table, std::array<std::string_view, 3> naming, std::vector<std::string_view> shown,
               Describe describe) {
    shown.insert(shown.end(), {"deviceId", "contextId", "streamId", "correlationId", "graphId", "graphNodeId"});
    const RowArguments::Table rows = from_.arguments.list(table, std::move(shown));
    absl::flat_hash_map<std::tuple<Cell, Cell, Cell>, KnownOp> ops;
    int64_t count = 0;
    from_.database.forEach(table,
                           {"rowid", "start", "end", "deviceId", "streamId", "correlationId", "globalPid", naming[0],
                            naming[1], naming[2]},
                           [&](int64_t rowid, Cell start, Cell end, int64_t device, int64_t stream, int64_t correlation,
                               int64_t globalPid, Cell first, Cell second, Cell third) {
                             const auto [op, isNew] = ops.try_emplace({first, second, third});
                             if (isNew) op->second = describe(first, second, third);
                             if (const std::tuple place(globalPid, device, stream);
                                 track_ == nullptr || place != place_) {
                               place_ = place;
                               process_ = &from_.processOf(globalPid);
                               track_ = &assembly_.places.stream(*process_, assembly_.places.gpu(device), stream);
                             }
                             assembly_.add(*track_, op->second, {start, end, rows.locate(rowid)},
                                           process_->keyOf(static_cast<uint64_t>(correlation)));
                             ++count;
                           });
    return count;
  }

 private:
  Export& from_;
  Assembly& assembly_;
  // Of the last row.
  std::tuple<int64_t, int64_t, int64_t> place_;
  Places::Process* process_ = nullptr;
  TrackDraft* track_ = nullptr;
};

}  // namespace

void readDeviceWork(Export& from) {
  OpCatalogue& ops = from.assembly.ops;
  WorkReader reader(from);
  reader.read(
      "CUPTI_ACTIVITY_KIND_KERNEL", {"demangledName", "shortName", "mangledName"},
      {"gridX", "gridY", "gridZ", "blockX", "blockY", "blockZ", "registersPerThread", "staticSharedMemory",
       "dynamicSharedMemory", "localMemoryPerThread"},
      [&](Cell whole, Cell brief, Cell mangled) {
        const std::string_view name = from.strings.at(whole ? whole : brief);
        return ops.of(
            {.name = name.empty() ? "Unnamed kernel" : name, .category = "kernel", .symbol = from.strings.at(mangled)});
      });
  reader.read("CUPTI_ACTIVITY_KIND_MEMCPY", {"copyKind", "srcKind", "dstKind"}, {"bytes", "srcDeviceId", "dstDeviceId"},
              [&](Cell direction, Cell source, Cell target) {
                return ops.of({fmt::format("Memcpy {} ({} -> {})", wordFor(kDirections, direction),
                                           wordFor(kMemories, source), wordFor(kMemories, target)),
                               "gpu_memcpy"});
              });
  reader.read("CUPTI_ACTIVITY_KIND_MEMSET", {"memKind"}, {"bytes", "value"}, [&](Cell memory, Cell, Cell) {
    return ops.of({fmt::format("Memset ({})", wordFor(kMemories, memory)), "gpu_memset"});
  });
  const int64_t graphs = reader.read(
      "CUPTI_ACTIVITY_KIND_GRAPH_TRACE", {"graphId"}, {"graphExecId"},
      [&](Cell graph, Cell, Cell) { return ops.of({fmt::format("CUDA graph {}", graph.value_or(0)), "gpu_graph"}); });
  if (graphs > 0) {
    from.assembly.builder.warn(
        fmt::format("CUDA graphs were traced whole ({}), so their kernels, copies and gaps all count as compute. "
                    "Capture with --cuda-graph-trace=node to see inside them.",
                    countOf(graphs, "replay")));
  }
}

}  // namespace opscope::nsys
