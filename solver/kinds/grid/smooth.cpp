// Turns a path of neighbouring cells into waypoints. A straight segment replaces a stretch of it where that
// is no dearer and touches no wall, not even at a corner. A segment pays for each cell by the length inside
// it.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iterator>

#include "solver/kinds/grid/grid_path.h"
#include "solver/kinds/grid/grid_view.h"

namespace astar {
namespace {

struct Waypoint {
  NodeId cell;
  double cost;  // from the waypoint before; a running total would lose cheap steps after a vast one
};

double total_cost(std::span<const Waypoint> waypoints) {
  double total = 0;
  for (const Waypoint& waypoint : waypoints) total += waypoint.cost;
  return total;
}

// A segment, mirrored so that it runs right and down from (0, 0) to (dx, dy).
struct Segment {
  Segment(NodeId from, NodeId to)
      : from(from),
        dx(std::abs(x_of(to) - x_of(from))),
        dy(std::abs(y_of(to) - y_of(from))),
        step_x(cell_at(x_of(to) < x_of(from) ? -1 : 1, 0)),
        step_y(cell_at(0, y_of(to) < y_of(from) ? -1 : 1)) {}

  NodeId cell(std::int64_t x, std::int64_t y) const {
    return static_cast<NodeId>(from + (x * step_x) + (y * step_y));
  }

  bool goes_against(Arrow arrow) const {
    const NodeId step = (dx == 0 ? 0 : step_x) + (dy == 0 ? 0 : step_y);
    for (unsigned ways = against(arrow); ways != 0; ways &= ways - 1) {
      if (step_offset(std::countr_zero(ways)) == step) return true;
    }
    return false;
  }

  NodeId from;
  std::int64_t dx;
  std::int64_t dy;
  NodeId step_x;
  NodeId step_y;
};

// Between cell centres, a body covers part of what it would at each of the four centres around it.
bool body_fits(const GridView& view, const Segment& segment) {
  for (std::int64_t x = 0; x <= segment.dx && segment.dx > 0; ++x) {
    const std::int64_t top = std::max<std::int64_t>(x - 1, 0) * segment.dy / segment.dx;
    const std::int64_t bottom = ((std::min(x + 1, segment.dx) * segment.dy) + segment.dx - 1) / segment.dx;
    for (std::int64_t y = top; y <= bottom; ++y) {
      if (!view.is_usable(segment.cell(x, y))) return false;
    }
  }
  return true;
}

// kInfinity if it touches a wall, or crosses a cell against its arrow.
double cost_of(const GridView& view, const Segment& segment) {
  // Progress along it, in whole units, so that passing exactly through a corner is never missed.
  const std::int64_t across = std::max<std::int64_t>(segment.dy, 1);
  const std::int64_t down = std::max<std::int64_t>(segment.dx, 1);
  const std::int64_t whole = 2 * across * down;
  double sum = 0;
  for (std::int64_t x = 0, y = 0, done = 0; done < whole;) {
    const NodeId cell = segment.cell(x, y);
    if (!view.is_usable(cell) || segment.goes_against(view.arrows().at(cell))) return kInfinity;
    const std::int64_t next_column = x < segment.dx ? ((2 * x) + 1) * across : whole;
    const std::int64_t next_row = y < segment.dy ? ((2 * y) + 1) * down : whole;
    const std::int64_t next = std::min(next_column, next_row);
    sum += view.grid().cost(cell) * static_cast<double>(next - done);
    const bool at_corner = next_column == next_row && next < whole;
    if (at_corner && !(view.is_usable(segment.cell(x + 1, y)) && view.is_usable(segment.cell(x, y + 1))))
      return kInfinity;
    x += static_cast<std::int64_t>(next_column == next);
    y += static_cast<std::int64_t>(next_row == next);
    done = next;
  }
  if (view.has_body() && !body_fits(view, segment)) return kInfinity;
  return sum / static_cast<double>(whole) *
         std::sqrt(static_cast<double>((segment.dx * segment.dx) + (segment.dy * segment.dy)));
}

// From each waypoint that it keeps, finds a far one to go straight to. Doubling the leap and then halving it
// keeps the work near the path's length, where trying every waypoint would take its square.
std::vector<Waypoint> pull_taut(const GridView& view, const std::vector<Waypoint>& path) {
  std::vector<Waypoint> taut = {path.front()};
  for (std::size_t from = 0; from + 1 < path.size();) {
    std::size_t to = from + 1;
    double cost = path[to].cost;
    const auto leap_to = [&](std::size_t candidate) {
      if (candidate <= to || candidate >= path.size()) return false;
      const double direct = cost_of(view, Segment(path[from].cell, path[candidate].cell));
      if (direct > total_cost(std::span(path).subspan(from + 1, candidate - from)) * (1 + 1e-12))
        return false;
      to = candidate;
      cost = direct;
      return true;
    };
    std::size_t leap = 1;
    while (leap_to(std::min(to + leap, path.size() - 1))) leap *= 2;
    while ((leap /= 2) > 0) leap_to(to + leap);
    taut.push_back({path[to].cell, cost});
    from = to;
  }
  return taut;
}

}  // namespace

double GridView::smooth(Path& path, double /*cost*/) const {
  std::vector<NodeId>& cells = path.nodes;
  std::vector<Waypoint> waypoints;
  for (std::size_t i = 0; i < cells.size();) {
    std::vector<Waypoint> walk = {{cells[i], i == 0 ? 0 : links().cost(cells[i - 1], cells[i])}};
    for (++i; i < cells.size() && !goes_by_link(cells[i - 1], cells[i]); ++i)
      walk.push_back({cells[i], weighted_cost(grid(), std::span(cells).subspan(i - 1, 2))});
    // A second pass joins segments that the first could not see between.
    std::ranges::copy(pull_taut(*this, pull_taut(*this, walk)), std::back_inserter(waypoints));
  }
  cells.resize(waypoints.size());
  std::ranges::transform(waypoints, cells.begin(), &Waypoint::cell);
  return total_cost(waypoints);
}

}  // namespace astar
