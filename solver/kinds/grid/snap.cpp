#include "solver/kinds/grid/snap.h"

#include <queue>
#include <unordered_map>
#include <utility>

#include "solver/kinds/grid/nearest_cells.h"

namespace astar {

// A flood that always takes the cell nearest to where it began.
std::optional<NodeId> snap_over_ground(const Grid& grid, Moves moves, NodeId cell, double radius,
                                       const CellTest& is_ground, const CellTest& fits) {
  using Entry = std::pair<std::int64_t, NodeId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::unordered_map<NodeId, std::uint64_t>
      seen;  // a word for every 64 cells, since it may flood a whole map
  const std::int64_t limit = squared_cells_within(radius);
  const auto reach = [&](NodeId next) {
    std::uint64_t& word = seen[next / 64];
    const std::uint64_t bit = std::uint64_t{1} << (next % 64);
    const std::int64_t squared = squared_distance(cell, next);
    if ((word & bit) == 0 && squared <= limit) queue.emplace(squared, next);
    word |= bit;
  };

  NearestCells ground(grid, radius);
  ground.look_around(cell, is_ground);
  for (const NodeId first : ground.cells()) reach(first);
  while (!queue.empty()) {
    const NodeId here = queue.top().second;
    if (fits(here)) return here;
    queue.pop();
    unsigned open = grid.open_neighbours(here);
    for (int d = 0; d < kDirections; ++d) {
      if (((open >> d) & 1U) != 0 && !is_ground(here + step_offset(d))) open ^= 1U << d;
    }
    for (unsigned legal = legal_moves(open, moves); legal != 0; legal &= legal - 1)
      reach(here + step_offset(std::countr_zero(legal)));
  }
  return std::nullopt;
}

}  // namespace astar
