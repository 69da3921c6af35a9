// Scenarios, DIMACS queries, query tables and maze-cases files.

#include "readers/maze_cases.h"
#include "readers/query_file.h"
#include "tests/fuzz/checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const astar::fuzz::Sample sample(data, size);
  try {
    if (sample.option(0)) {
      astar::parse_maze_cases({"sample", sample.first});
    } else {
      astar::parse_queries({"sample", sample.first});
    }
  } catch (const astar::Error& error) {
    astar::fuzz::check_error(error);
  }
  return 0;
}
