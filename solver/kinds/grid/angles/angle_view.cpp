#include "solver/kinds/grid/angles/angle_view.h"

#include <algorithm>
#include <cmath>

#include "solver/fail.h"
#include "solver/index/cursor.h"
#include "solver/kinds/grid/angles/angle_index.h"
#include "solver/kinds/grid/grid_tables.h"
#include "solver/method/state_graph.h"

namespace astar::angles {
namespace {

// Beyond this many, one box stands for all that is avoided.
constexpr std::size_t kMaxAvoidedBoxes = 64;
constexpr std::size_t kMaxEnds = kNoNode - AngleView::kFirstEnd;

NodeId nearest_cell(const Grid& grid, Point cells) {
  const auto nearest = [](double it, int size) {
    return std::clamp(static_cast<int>(std::floor(it + 0.5)), 0, size - 1);
  };
  return cell_at(nearest(cells.x, grid.width()), nearest(cells.y, grid.height()));
}

// A place in cells, and as a reply repeats it.
struct Position {
  Point cells;
  std::optional<Point> given;
};

Position position_of(const Grid& grid, const Place& place, bool world, std::string_view role) {
  const auto* name = std::get_if<std::string>(&place);
  if (std::holds_alternative<NodeId>(place) || (!world && name != nullptr && grid.cell_named(*name)))
    return {grid.position(grid.locate(place, role))};
  const Point given = point_of(place, role);
  const Point cells = world ? grid.in_cells(given) : given;
  // What is rounded onto the map's edge lies on it.
  const auto is_inside = [](double it, int size) {
    return std::abs(it + 0.5 - (size / 2.0)) < (size / 2.0) + (0.25 / kOne);
  };
  if (is_inside(cells.x, grid.width()) && is_inside(cells.y, grid.height())) return {cells, given};
  // This throws an error in metres, except within a hair of the edge.
  if (world) return {grid.position(grid.cell_holding(given, role))};
  reject("{} {},{} is outside the map, which runs from -0.5,-0.5 to {},{}{}", role, given.x, given.y,
         grid.width() - 0.5, grid.height() - 0.5,
         grid.frame() != nullptr ? "; metres need the world option" : "");
}

// The same agent, taking steps.
Travel by_steps(const Grid& grid, Travel travel) {
  travel.moves = Moves::four;
  for (Place& place : travel.avoid) {
    if (!travel.world) place = nearest_cell(grid, position_of(grid, place, false, "avoid").cells);
  }
  return travel;
}

}  // namespace

AngleView::AngleView(const Grid& grid, const Travel& travel)
    : MapView(grid, travel, travel.world && grid.frame() != nullptr ? grid.frame()->resolution : 1),
      grid_(grid),
      in_metres_(travel.world),
      cells_(grid, by_steps(grid, travel)),
      graph_(cells_.grid().tables().visibility_graph(cells_.has_body())) {
  if (!travel.avoid.empty())
    leave_out_avoided(
        static_cast<int>(std::max<double>(travel.agent_size - 1, std::ceil(travel.radius / unit()))));
}

void AngleView::leave_out_avoided(int reach) {
  avoided_ = cells_.avoided();
  Ground& ground = avoiding_.emplace(graph_->ground());
  for (const NodeId cell : cells_.avoided_cells()) {
    ground.refresh(grid_.clip(Rectangle{x_of(cell), y_of(cell)}.grown(reach)),
                   [&](int x, int y) { return cells_.is_usable(cell_at(x, y)); });
    if (avoided_boxes_.empty() || cells_.avoided_cells().size() <= kMaxAvoidedBoxes)
      avoided_boxes_.emplace_back();
    avoided_boxes_.back().include(Box::around(cell).grown(reach));
  }
}

bool AngleView::may_avoid_any_of(const Box& cells) const {
  return std::ranges::any_of(avoided_boxes_, [&](const Box& box) { return box.meets(cells); });
}

void AngleView::check(const Options& options) const {
  if (options.smooth) reject("smooth cannot be used with any-angle moves, whose paths are straight already");
  if (options.within != 0 || options.partial) {
    reject("{} cannot be used with any-angle moves, which end only at their goals; use moves 8 with --smooth",
           options.partial ? "partial" : "within");
  }
  if (options.algorithm == Algorithm::jps)
    reject("algorithm jps cannot take any-angle moves; use auto or astar");
}

// A point's corner is shown as the cell across from its wall, which is open.
NodeId AngleView::map_node(NodeId node) const {
  if (is_end(node)) return end(node).cell;
  if (ground().is_for_body()) return node;
  const Quadrant wall = ground().wall_at(node);
  return node - cell_at(static_cast<int>(wall & 1U), static_cast<int>(wall / 2));
}

// A point must touch an open cell. A body must fit at the centres on every side of it.
End AngleView::end_at(Point cells, Point given) const {
  const Point point{cells.x + shift(), cells.y + shift()};
  End end{given, point, Spot::nearest(point), nearest_cell(grid_, cells), false};
  const int before = ground().is_for_body() ? 0 : 1;
  unsigned usable = 0;
  for (const int y : {ceiling_of(end.spot.y) - before, floor_of(end.spot.y)}) {
    for (const int x : {ceiling_of(end.spot.x) - before, floor_of(end.spot.x)}) {
      if (!grid_.contains(x, y) || !cells_.is_usable(cell_at(x, y))) continue;
      ++usable;
      if (!ground().is_for_body()) end.cell = cell_at(x, y);
    }
  }
  end.is_usable = ground().is_for_body() ? usable == 4 : usable > 0;
  return end;
}

Point AngleView::in_callers_units(Point cells) const { return in_metres_ ? grid_.in_world(cells) : cells; }

Match AngleView::match(const Place& place, std::string_view role) const {
  if (ends_.size() == kMaxEnds)
    fail(Fault::over_limit, "any-angle moves take at most {} places at once", kMaxEnds);
  const auto [cells, given] = position_of(grid_, place, in_metres_, role);
  End& end = ends_.emplace_back(end_at(cells, given ? *given : in_callers_units(cells)));
  const auto node = static_cast<NodeId>(kFirstEnd + ends_.size() - 1);
  if (end.is_usable) return {node};

  // A body that fits in the cell starts from its centre, as it does under the other rules.
  const NodeId moved = cells_.match(end.cell, role).node;
  const Point centre = grid_.position(moved);
  const double gap = distance(cells, centre);
  if (!cells_.is_usable(moved) || (moved != end.cell && gap > snap() * (1 + 1e-9))) return {node};
  end = end_at(centre, in_callers_units(centre));
  return {node, gap * unit()};
}

std::unique_ptr<StateGraph> AngleView::make_state_graph() const { return nullptr; }

double AngleView::look_up(Cursor& cursor, NodeId start, NodeId goal, Path* route) const {
  if (route != nullptr) route->nodes.assign(1, start);
  const double cost =
      static_cast<const AngleIndex&>(cursor.index())
          .find(cursor, graph_->ground(), end(start), end(goal), route != nullptr ? &route->nodes : nullptr);
  if (route != nullptr) route->nodes.push_back(goal);
  return cost;
}

bool AngleView::allows(const Path& route) const {
  for (std::size_t i = 1; avoiding_ && i < route.nodes.size(); ++i) {
    const NodeId node = route.nodes[i];
    if (!is_end(node) && !avoiding_->is_corner(x_of(node), y_of(node))) return false;
    if (!avoiding_->sees(spot_of(route.nodes[i - 1]), spot_of(node))) return false;
  }
  return true;
}

double AngleView::write_path(Path& route, std::optional<double> /*cost*/, PathForm /*form*/,
                             Path& path) const {
  path.clear();
  path.line.reserve(route.nodes.size());
  double length = 0;
  NodeId latest = route.nodes.front();
  for (std::size_t i = 0; i < route.nodes.size(); ++i) {
    const NodeId node = route.nodes[i];
    const Spot spot = spot_of(node);
    const Point point = point_of(node);
    if (i > 0 && i + 1 < route.nodes.size() &&
        are_parallel(spot - spot_of(latest), spot_of(route.nodes[i + 1]) - spot))
      continue;
    if (i > 0 && point == point_of(latest)) continue;
    path.line.push_back(is_end(node) ? end(node).given
                                     : in_callers_units({point.x - shift(), point.y - shift()}));
    length += distance(point_of(latest), point);
    latest = node;
  }
  return length;
}

// An end between two walls that touch is in the components of both its cells.
bool AngleView::may_reach(NodeId from, NodeId to) {
  const auto is_pinched = [&](Spot spot) {
    return is_whole(spot.x | spot.y) && ground().is_pinch(floor_of(spot.x), floor_of(spot.y));
  };
  return cells_.may_reach(end(from).cell, end(to).cell) || is_pinched(end(from).spot) ||
         is_pinched(end(to).spot);
}

}  // namespace astar::angles
