// The baseline for XSpace: protobuf's own parse of the whole file into an arena.
#include <fcntl.h>

#include <iostream>

#include "proto/xplane.pb.h"

int main(int argc, char** argv) {
  google::protobuf::Arena arena;
  auto* space = opscope::xplane::XSpace::default_instance().New(&arena);
  if (argc < 2 || !space->ParseFromFileDescriptor(open(argv[1], O_RDONLY))) return 2;
  int64_t events = 0;
  for (const auto& plane : space->planes()) {
    for (const auto& line : plane.lines()) events += line.events_size();
  }
  std::cout << events << " events" << '\n' << std::flush;
  _Exit(0);  // Freeing the arena is no part of the parse.
}
