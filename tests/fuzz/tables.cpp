// Edge tables with their node tables, GraphML, GeoJSON, and Tiled maps with their tilesets.

#include <array>

#include "tests/fuzz/checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const astar::fuzz::Sample sample(data, size);
  const astar::LoadOptions options{.nodes = sample.second.empty() ? "" : "second",
                                   .coordinates = sample.option(0) ? "geographic" : "",
                                   .cost_column = sample.option(1) ? "time" : "",
                                   .undirected = sample.option(2),
                                   .columns = sample.option(3) ? "a,b" : ""};
  astar::fuzz::check_map(
      std::array{astar::NamedBytes{"sample", sample.first}, astar::NamedBytes{"second", sample.second}},
      options);
  return 0;
}
