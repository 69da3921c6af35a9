#include "solver/kinds/grid/angles/any_angle.h"

#include "solver/fail.h"
#include "solver/kinds/grid/angles/angle_index.h"
#include "solver/kinds/grid/angles/angle_view.h"
#include "solver/kinds/grid/grid_tables.h"

namespace astar::angles {
namespace {

void check_is_plain(const Grid& grid) {
  if (!grid.is_uniform()) {
    reject(
        "any-angle moves need a map whose open cells all cost 1, but {} have other costs; use moves 8 with "
        "--smooth",
        grid.weighted_cells());
  }
  if (!grid.is_symmetric())
    reject("any-angle moves cannot be used on a grid with links or one-way cells; use moves 8");
}

}  // namespace

std::unique_ptr<MapView> make_view(const Grid& grid, const Travel& travel) {
  check_is_plain(grid);
  if (travel.turn_cost != 0)
    reject("turn_cost cannot be used with any-angle moves, which measure length alone; use moves 8");
  if (travel.clearance.radius != 0 || travel.clearance.cost != 0)
    reject(
        "clearance gives cells costs, which any-angle moves cannot take; use radius, or moves 8 with "
        "--smooth");
  return std::make_unique<AngleView>(grid, travel);
}

std::unique_ptr<Index> build_index(const Grid& grid, const indexing::IndexBuilder& builder) {
  check_is_plain(grid);
  return AngleIndex::build(grid, builder);
}

void build_tables(const Grid& grid) {
  if (grid.is_uniform() && grid.is_symmetric()) grid.tables().visibility_graph(false)->find_fans();
}

void for_each_lattice_arc(const Grid& grid, NodeId point, const Map::ArcVisitor& visit) {
  const int x = x_of(point);
  const int y = y_of(point);
  for (int direction = 0; direction < kDirections; ++direction) {
    const int dx = kStepX[direction];
    const int dy = kStepY[direction];
    // The cells on its two sides, which for a diagonal are the same.
    const bool is_open = grid.is_open(dx < 0 ? x - 1 : x, dy < 0 ? y - 1 : y) ||
                         grid.is_open(dx > 0 ? x : x - 1, dy > 0 ? y : y - 1);
    if (is_open && grid.contains(x + dx, y + dy))
      visit(point + step_offset(direction), step_length(direction));
  }
}

}  // namespace astar::angles
