// OpenStreetMap files with their profiles, and exported street maps.

#include <array>

#include "tests/fuzz/checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const astar::fuzz::Sample sample(data, size);
  const char* bundled = sample.option(1) ? "foot" : "";
  const astar::LoadOptions options{.profile = sample.second.empty() ? bundled : "second.yaml",
                                   .metric = sample.option(0) ? "distance" : ""};
  astar::fuzz::check_map(
      std::array{astar::NamedBytes{"sample", sample.first}, astar::NamedBytes{"second.yaml", sample.second}},
      options);
  return 0;
}
