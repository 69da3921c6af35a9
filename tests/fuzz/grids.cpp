// Moving AI maps and voxels, text grids, number matrices, ESRI rasters and exported grids.

#include <array>

#include "tests/fuzz/checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const astar::fuzz::Sample sample(data, size);
  astar::LoadOptions options;
  if (sample.option(0)) options.wall = sample.second.empty() ? "0" : sample.second;
  if (sample.option(1)) options.terrain = sample.second.empty() ? "S=3,W=0.5" : sample.second;
  if (sample.option(2)) options.unknown = "2.5";
  if (sample.option(3)) options.letters = "AB";
  astar::fuzz::check_map(std::array{astar::NamedBytes{"sample", sample.first}}, options);
  return 0;
}
