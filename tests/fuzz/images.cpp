// Images of every format, alone or under a ROS map's YAML.

#include <array>

#include "tests/fuzz/checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const astar::fuzz::Sample sample(data, size);
  const std::array files = {astar::NamedBytes{"sample.yaml", sample.first},
                            astar::NamedBytes{"second", sample.second}};
  astar::fuzz::check_map(std::span(files).subspan(sample.option(0) ? 1 : 0), {});
  return 0;
}
