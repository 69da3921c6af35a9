// NumPy arrays, Matrix Market files, adjacency matrices and edge lists.

#include <array>

#include "tests/fuzz/checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const astar::fuzz::Sample sample(data, size);
  constexpr std::array kKinds = {"", "edges", "adjacency", "matrix"};
  const astar::LoadOptions options{.undirected = sample.option(2),
                                   .wall = sample.option(3) ? "none" : "",
                                   .format = kKinds.at(sample.choices % kKinds.size())};
  astar::fuzz::check_map(std::array{astar::NamedBytes{"sample", sample.first}}, options);
  return 0;
}
