#pragma once

#include <memory>
#include <string>
#include <vector>

#include "solver/query/search.h"
#include "tests/solver/reference.h"

namespace astar::reference {

inline Snapshot snapshot_of(AnyMap map) { return std::make_shared<Revision>(std::move(map), 1); }

// '@' is a wall, a digit is a cost, and anything else costs 1.
inline Grid drawn(const std::vector<std::string>& rows, Moves moves = Moves::four) {
  std::vector<double> costs;
  for (const std::string& row : rows) {
    for (const char cell : row) {
      const double cost = cell > '0' && cell <= '9' ? cell - '0' : 1;
      costs.push_back(cell == '@' ? kInfinity : cost);
    }
  }
  return Grid::from_costs(std::ssize(rows[0]), std::ssize(rows), costs, moves);
}

inline Grid open_grid(int width, int height, Moves moves = Moves::four) {
  return drawn(std::vector(height, std::string(width, '.')), moves);
}

inline Result answer(const Snapshot& map, const Place& from, const Place& to, const Options& options = {}) {
  return Search(solver(), map, options).solve(from, to);
}

}  // namespace astar::reference
