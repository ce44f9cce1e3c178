#include "tests/support/ranks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/text/strings.h"
#include "tests/support/profiles.h"

namespace opscope::test {

std::string writeRanks(const std::string& folder, int late, double delay) {
  std::string path;
  for (int rank = 0; rank < 4; ++rank) {
    std::vector<std::string> events;
    for (int step = 0; step < 4; ++step) {
      const double start = (rank * 7000) + (step * (1000 + delay));
      const auto reduce = [&](const std::string& group, double from, double to) {
        events.push_back(kernel("ncclKernel_AllReduce", start + from, to - from, 7,
                                fmt::format(R"("args": {{"Process Group Name": "{}", "Seq": {}}})", group, step)));
      };
      const double own = rank == late ? delay : 0;
      const double pair = rank / 2 == late / 2 ? delay : 0;
      events.push_back(slice(fmt::format("ProfilerStep#{}", step), start, 1000 + delay, "user_annotation"));
      events.push_back(kernel("gemm", start, 400));
      if (own > 0) events.push_back(kernel("straggle", start + 400, own));
      // The groups' own times differ tenfold, which would make the second pair look late if groups were mixed up.
      const double inPair = rank < 2 ? 300 : 30;
      reduce(fmt::format("tensor {}", rank / 2), 400 + own, 400 + pair + inPair);
      events.push_back(kernel("gemm", start + 400 + pair + inPair, 500 - inPair));
      reduce(fmt::format("data {}", rank % 2), 900 + pair, 1000 + delay);
    }
    // In an order of names that is not that of the ranks.
    path = writeFile(fmt::format("{}/worker-{}.json", folder, 9 - rank),
                     fmt::format(R"({{"distributedInfo": {{"rank": {}, "world_size": 4}}, "traceEvents": [{}]}})", rank,
                                 fmt::join(events, ",")));
  }
  return std::string(beforeLast(path, "/"));
}

}  // namespace opscope::test
