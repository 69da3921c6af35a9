// DIMACS graphs with their coordinates, exported graphs, and gzip.

#include <array>

#include "tests/fuzz/checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const astar::fuzz::Sample sample(data, size);
  const astar::LoadOptions options{.nodes = sample.second.empty() ? "" : "second.co",
                                   .coordinates = sample.option(0) ? "geographic" : "",
                                   .undirected = sample.option(1)};
  astar::fuzz::check_map(
      std::array{astar::NamedBytes{"sample.gr", sample.first}, astar::NamedBytes{"second.co", sample.second}},
      options);
  return 0;
}
