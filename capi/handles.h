// What the opaque handles hold. Searches share the solver and a revision, so handles can go in any order.
#pragma once

#include <astar.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "solver/query/solver.h"
#include "solver/revision/live_map.h"

namespace astar::capi {

PluginSet bundled_plugins();

}  // namespace astar::capi

struct astar_solver {
  std::shared_ptr<const astar::Solver> solver;
  std::vector<std::string> heuristics;
  std::vector<std::string> warnings;
  std::vector<const char*> heuristic_pointers;
  std::vector<const char*> warning_pointers;
  astar_solver_info info{};
};

struct astar_map {
  explicit astar_map(astar::AnyMap map)
      : live(std::move(map), 1, astar::LiveMap::Rebuilds::automatic,
             astar::capi::bundled_plugins().landmarks()) {}

  astar::LiveMap live;
};
