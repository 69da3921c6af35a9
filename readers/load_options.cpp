#include "readers/load_options.h"

#include <algorithm>

#include "solver/fail.h"

namespace astar::formats {

void check_options(const LoadOptions& options, std::string_view kind,
                   std::initializer_list<std::string_view> used) {
  const auto check = [&](std::string_view flag, bool is_set) {
    if (is_set && std::ranges::count(used, flag) == 0) reject("{} does not apply to {}", flag, kind);
  };
  check("--moves", !options.moves.empty());
  check("--nodes", !options.nodes.empty());
  check("--coordinates", !options.coordinates.empty());
  check("--cost-column", !options.cost_column.empty());
  check("--undirected", options.undirected);
  check("--wall", !options.wall.empty());
  check("--terrain", !options.terrain.empty());
}

}  // namespace astar::formats
