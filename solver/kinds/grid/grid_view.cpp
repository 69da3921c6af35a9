#include "solver/kinds/grid/grid_view.h"

#include <algorithm>
#include <cmath>

#include "solver/fail.h"
#include "solver/kinds/grid/angles/any_angle.h"
#include "solver/kinds/grid/grid_path.h"
#include "solver/kinds/grid/grid_tables.h"
#include "solver/kinds/grid/nearest_cells.h"
#include "solver/kinds/grid/snap.h"
#include "solver/kinds/grid/straighten.h"

namespace astar {
namespace {

// About how many cells can be looked at in the time of one expansion.
constexpr double kLooksPerExpansion = 8;

double unit_of(const Grid& grid, const Travel& travel) {
  if (!travel.world) return 1;
  if (grid.frame() == nullptr)
    reject("world needs a grid with a resolution and an origin, such as a ROS map");
  return grid.frame()->resolution;
}

Body body_of(std::uint32_t size, double radius) {
  if (size == 0) reject("agent_size is 0; it must be at least 1");
  if (size > 1 && radius > 0) reject("agent_size and radius each give the agent a shape; use one");
  if (size > kMaxBodyCells || 2 * radius > kMaxBodyCells) {
    fail(Fault::over_limit, "{} makes the agent wider than the limit of {} cells",
         radius > 0 ? "radius" : "agent_size", kMaxBodyCells);
  }
  return radius > 0 ? Body::disc(radius) : Body::square(static_cast<int>(size));
}

void check_extra_cost(std::string_view option, double cost) {
  if (!(cost >= 0 && cost <= kMaxCost)) reject("{} is {}; it must be from 0 to {}", option, cost, kMaxCost);
}

// How far a disc reaches to each side in a row this far from its centre; -1 if it misses the row.
int half_width(std::int64_t squared, std::int64_t dy) {
  return dy * dy > squared ? -1 : static_cast<int>(std::sqrt(static_cast<double>(squared - (dy * dy))));
}

// The cells of a disc that have a neighbour outside it.
std::vector<NodeId> rim_of(const Grid& grid, NodeId centre, std::int64_t squared) {
  std::vector<NodeId> rim;
  const auto add = [&](int x, int y) {
    if (grid.contains(x, y)) rim.push_back(cell_at(x, y));
  };
  const Rectangle box = grid.clip(Rectangle{x_of(centre), y_of(centre)}.grown(half_width(squared, 0)));
  for (int y = box.y; y < box.y + box.height; ++y) {
    const int dy = std::abs(y - y_of(centre));
    for (int dx = std::max(half_width(squared, dy + 1), 0); dx <= half_width(squared, dy); ++dx) {
      add(x_of(centre) - dx, y);
      add(x_of(centre) + dx, y);
    }
  }
  return rim;
}

}  // namespace

std::unique_ptr<MapView> Grid::view(const Travel& travel) const {
  if (moves_for(travel.moves) == Moves::any_angle) return angles::make_view(*this, travel);
  return std::make_unique<GridView>(*this, travel);
}

GridView::GridView(const Grid& map, const Travel& travel)
    : MapView(map, travel, unit_of(map, travel)),
      cells_(map),
      has_body_(travel.agent_size != 1 || travel.radius != 0),
      turn_cost_(travel.turn_cost / unit()) {
  check_extra_cost("turn_cost", travel.turn_cost);
  // Clearance counts from the centre of a round body, and from the outer cells of a square one.
  if (travel.agent_size == 1) add_clearance(travel.clearance, 0);
  if (!has_body_ && travel.avoid.empty()) return;
  const Body body = body_of(travel.agent_size, travel.radius / unit());
  if (body.reach() > 0) make_variant(body);
  if (travel.agent_size > 1) add_clearance(travel.clearance, body.reach());
  check_avoided_count(travel, body.rows().size() * body.rows().size());
  if (!travel.avoid.empty()) avoided_.reserve(travel.avoid.size() * (1 + kDirections));
  for (const Place& place : travel.avoid) {
    const NodeId cell = locate(place, "avoid");
    avoided_cells_.push_back(cell);
    for (const Body::Row& row : body.rows()) {
      for (int x = x_of(cell) - row.right; x <= x_of(cell) - row.left; ++x) {
        if (map.contains(x, y_of(cell) - row.y)) avoid(cell_at(x, y_of(cell) - row.y));
      }
    }
  }
  std::ranges::sort(avoided_cells_);
}

void GridView::add_clearance(const Clearance& clearance, int margin) {
  check_not_negative("the radius of clearance", clearance.radius);
  check_extra_cost("the cost of clearance", clearance.cost);
  const Inflation inflation{clearance.radius / unit(), clearance.cost, margin};
  if (inflation.radius > kMaxClearanceCells)
    fail(Fault::over_limit, "the radius of clearance is past the limit of {} cells", kMaxClearanceCells);
  if (inflation.reach() > 0 && inflation.cost > 0) make_variant(inflation);
}

void GridView::make_variant(const GridTables::Recipe& recipe) { variant_ = grid().tables().variant(recipe); }

std::string_view GridView::index_obstacle() const {
  if (turn_cost_ != 0) return "turn_cost";
  return has_plain_steps() ? "avoid, agent_size, radius or clearance" : "a grid with links or one-way cells";
}

void GridView::avoid(NodeId cell) {
  avoided_.add(cell);
  for (int direction = 0; direction < kDirections; ++direction)
    avoided_.add_neighbour_of(cell - step_offset(direction), direction);
}

NodeId GridView::locate(const Place& place, std::string_view role) const {
  return is_in_world(place) ? cells_.cell_holding(point_of(place, role), role) : cells_.locate(place, role);
}

Match GridView::match(const Place& place, std::string_view role) const {
  const NodeId asked = locate(place, role);
  if (snap() == 0 || is_usable(asked)) return {asked};
  const auto is_ground = [this](NodeId cell) { return !std::ranges::binary_search(avoided_cells_, cell); };
  const std::optional<NodeId> moved = snap_over_ground(cells_, moves(), asked, snap(), is_ground,
                                                       [this](NodeId cell) { return is_usable(cell); });
  return moved ? Match{*moved, std::sqrt(cells_.remoteness(asked, *moved)) * unit()} : Match{asked};
}

// From outside, only the disc's rim can be entered, or the head of a link.
std::vector<NodeId> GridView::entrances(NodeId start, NodeId goal, double radius) const {
  const std::int64_t squared = squared_cells_within(radius);
  if (squared_distance(start, goal) <= squared) return {start};
  std::vector<NodeId> cells = rim_of(cells_, goal, squared);
  for (const Arc& link : links().all()) {
    if (squared_distance(link.head, goal) <= squared) cells.push_back(link.head);
  }
  return cells;
}

bool GridView::has_usable_node_within(NodeId goal, double radius) const {
  const std::int64_t squared = squared_cells_within(radius);
  const Rectangle box = cells_.clip(Rectangle{x_of(goal), y_of(goal)}.grown(half_width(squared, 0)));
  for (int y = box.y; y < box.y + box.height; ++y) {
    const int half = half_width(squared, y - y_of(goal));
    const int last = std::min(x_of(goal) + half, cells_.width() - 1);
    for (int x = std::max(x_of(goal) - half, 0); x <= last; ++x) {
      // The disc is often all wall, so walls are passed a word at a time.
      while (x <= last && BitRows::word_at(grid().rows().row(y) + (x / 8)) == 0) x += 64 - (x % 8);
      if (x <= last && is_usable(cell_at(x, y))) return true;
    }
  }
  return false;
}

// Among costs A* fills a disc. Without them it keeps near the straight line.
double GridView::effort_between(NodeId start, NodeId goal) const {
  const auto squared = static_cast<double>(squared_distance(start, goal));
  return grid().is_uniform() ? (4 * std::sqrt(squared)) + (squared / 64) : squared;
}

bool GridView::allows(const Path& route) const {
  return keeps_clear(grid(), moves(), avoided_, route.nodes) && follows_arrows(arrows(), route.nodes);
}

double GridView::write_path(Path& route, std::optional<double> cost, PathForm form, Path& path) const {
  if (!has_plain_steps()) return cost.value_or(write_walks(route.nodes, form, path.nodes));
  const double length =
      form == PathForm::full ? list_cells(route.nodes, path.nodes) : list_turns(route.nodes, path.nodes);
  if (grid().is_uniform()) return length;
  return cost ? *cost : weighted_cost(grid(), route.nodes);
}

void GridView::straighten(Path& route) const {
  if (!grid().is_uniform() || turn_cost_ != 0 || arrows().count() != 0 || !avoided_.empty()) return;
  if (std::ranges::count(route.nodes, kByLink) == 0) straighten_runs(grid(), moves(), route.nodes);
}

std::uint32_t GridView::component_of(NodeId cell) {
  if (!components_) components_ = grid().tables().components(moves());
  return components_->component(grid().slot(cell));
}

bool GridView::may_reach(NodeId from, NodeId to) {
  return component_of(from) == component_of(to) ||
         (!links().empty() && std::ranges::binary_search(components_reached(from), component_of(to)));
}

void GridView::note_futile_search(std::uint64_t expansions) {
  if (!avoided_.empty()) return;
  grid().tables().note_futile_search(moves(), expansions);
  components_.reset();
  reached_from_.reset();
}

// Looks only as far from the goals as is cheaper than flooding the start's component.
std::optional<double> GridView::least_remoteness(NodeId start, std::span<const NodeId> goals) {
  double looks = 0;
  for (const std::uint32_t component : components_reached(start))
    looks += kLooksPerExpansion * static_cast<double>(components_->cells_in(component));
  NearestCells nearest(grid(), std::sqrt(looks / static_cast<double>(goals.size())) / 2);
  for (const NodeId goal : goals)
    nearest.look_around(goal, [&](NodeId cell) { return is_usable(cell) && may_reach(start, cell); });
  return nearest.cells().empty() ? std::nullopt : std::optional<double>(nearest.squared());
}

std::vector<NodeId> GridView::nodes_at(double remoteness, std::span<const NodeId> goals) const {
  const auto squared = static_cast<std::int64_t>(remoteness);
  std::vector<NodeId> cells;
  for (const NodeId goal : goals) {
    for (const NodeId cell : rim_of(cells_, goal, squared)) {
      if (squared_distance(cell, goal) == squared && is_usable(cell)) cells.push_back(cell);
    }
  }
  return cells;
}

}  // namespace astar
