#include "solver/query/setting.h"

#include <algorithm>
#include <utility>

#include "solver/fail.h"
#include "solver/map/nearest_cells.h"
#include "solver/map/place.h"
#include "solver/map/snap.h"

namespace astar {
namespace {

// Avoided nodes, times the cells of the agent's body.
constexpr std::size_t kMaxAvoided = std::size_t{1} << 22U;
constexpr double kAlwaysNearMetres = 1000;

bool could_be_degrees(Point point) { return std::abs(point.x) <= 360 && std::abs(point.y) <= 90; }

}  // namespace

void check_not_negative(std::string_view option, double value) {
  if (!(value >= 0)) reject("{} is {}; it must be zero or more", option, value);
}

Setting::Setting(Snapshot revision, const Travel& travel)
    : revision_(std::move(revision)),
      moves_(moves_for(map(), travel.moves)),
      world_(travel.world),
      has_body_(travel.agent_size != 1 || travel.radius != 0) {
  check_not_negative("radius", travel.radius);
  check_not_negative("snap", travel.snap);
  check_not_negative("max_cost", travel.max_cost.value_or(0));
  if (const auto* grid = std::get_if<Grid>(&map())) {
    if (world_) {
      const std::optional<WorldFrame>& frame = grid->frame();
      if (!frame) reject("world needs a grid with a resolution and an origin, such as a ROS map");
      unit_ = frame->resolution;
    }
    choose_ground(travel);
  } else {
    if (has_body_)
      reject("{} is for grids, but the map is a graph", travel.radius != 0 ? "radius" : "agent_size");
    if (world_) need_geometry("world");
    if (travel.snap != 0) need_geometry("snap");
  }
  snap_ = travel.snap / unit_;
  max_cost_ = travel.max_cost.value_or(kInfinity) / unit_;

  const std::size_t across = body_ground_ ? body_ground_->body()->rows().size() : 1;
  if (travel.avoid.size() * across * across > kMaxAvoided) {
    fail(Fault::over_limit, "avoid lists {} places, past the limit of {} for this agent", travel.avoid.size(),
         kMaxAvoided / (across * across));
  }
  if (!travel.avoid.empty()) avoided_.reserve(travel.avoid.size() * (grid_ != nullptr ? 1 + kDirections : 1));
  for (const Place& place : travel.avoid) avoid(locate(place, "avoid").node);
  std::ranges::sort(avoided_places_);
}

void Setting::choose_ground(const Travel& travel) {
  const double radius = travel.radius / unit_;
  if (travel.agent_size == 0) reject("agent_size is 0; it must be at least 1");
  if (travel.agent_size > 1 && radius > 0)
    reject("agent_size and radius each give the agent a shape; use one");
  if (travel.agent_size > kMaxBodyCells || 2 * radius > kMaxBodyCells) {
    fail(Fault::over_limit, "{} makes the agent wider than the limit of {} cells",
         radius > 0 ? "radius" : "agent_size", kMaxBodyCells);
  }
  if (has_body_) {
    const Body body = radius > 0 ? Body::disc(radius) : Body::square(static_cast<int>(travel.agent_size));
    if (body.reach() > 0) body_ground_ = revision_->derived().ground(body);
  }
  ground_ = body_ground_ ? body_ground_.get() : &revision_->derived().ground();
  grid_ = &ground_->grid();
}

void Setting::avoid(NodeId node) {
  if (snap_ != 0) avoided_places_.push_back(node);
  if (grid_ == nullptr) return avoided_.add_node(node);
  const std::optional<Body>& body = ground_->body();
  if (!body) return avoided_.add_cell(node);
  for (const Body::Row& row : body->rows()) {
    const int y = y_of(node) - row.y;
    for (int x = x_of(node) - row.right; x <= x_of(node) - row.left; ++x) {
      if (grid_->contains(x, y)) avoided_.add_cell(cell_at(x, y));
    }
  }
}

Match Setting::locate(const Place& place, std::string_view role) const {
  if (!world_ || std::holds_alternative<NodeId>(place)) return {astar::locate(map(), place, role)};
  const Point point = point_of(place, role);
  return grid_ != nullptr ? Match{cell_holding(*grid_, point, role)} : match_point(point, role);
}

Match Setting::match_point(Point point, std::string_view role) const {
  const auto& graph = std::get<Graph>(map());
  const bool geographic = graph.coordinates() == Coordinates::geographic;
  check_point(point, graph.coordinates());
  const NodeId node =
      revision_->derived().points().nearest(point, kInfinity, [](NodeId) { return true; }).value_or(0);
  const Point nearest = graph.points()[node];
  const double distance = graph.distance(point, node);
  const double limit = snap_ != 0 ? snap_ : std::max(graph.longest_arc(), geographic ? kAlwaysNearMetres : 0);
  if (distance <= limit) return {node, distance};

  if (!geographic && could_be_degrees(point) && !could_be_degrees(nearest)) {
    reject("{} {},{} looks like degrees, but the graph's coordinates are planar, such as {},{}", role,
           point.x, point.y, nearest.x, nearest.y);
  }
  const char* unit = geographic ? " m" : "";
  reject(
      "{} {},{} is {:.6g}{} from the nearest node, at {},{}, and the limit is {:.6g}{}; {}--snap sets the "
      "limit",
      role, point.x, point.y, distance, unit, nearest.x, nearest.y, limit, unit,
      geographic ? "a point is longitude,latitude, and " : "");
}

Match Setting::match(const Place& place, std::string_view role) const {
  const Match asked = locate(place, role);
  if (snap_ == 0 || is_usable(asked.node)) return asked;
  const auto usable = [this](NodeId node) { return is_usable(node); };
  if (grid_ == nullptr) {
    const auto& graph = std::get<Graph>(map());
    const Point point = asked.distance ? point_of(place, role) : graph.points()[asked.node];
    const std::optional<NodeId> node = revision_->derived().points().nearest(point, snap_, usable);
    return node ? Match{*node, graph.distance(point, *node)} : asked;
  }
  const auto is_ground = [this](NodeId cell) { return !std::ranges::binary_search(avoided_places_, cell); };
  const std::optional<NodeId> cell =
      snap_over_ground(std::get<Grid>(map()), moves_, asked.node, snap_, is_ground, usable);
  return cell ? Match{*cell, std::sqrt(remoteness(asked.node, *cell)) * unit_} : asked;
}

bool Setting::has_usable_node_within(NodeId centre, double radius) const {
  const auto usable = [this](NodeId node) { return is_usable(node); };
  if (grid_ == nullptr) {
    const Point point = std::get<Graph>(map()).points()[centre];
    return revision_->derived().points().nearest(point, radius, usable).has_value();
  }
  NearestCells nearest(*grid_, radius);
  nearest.look_around(centre, usable);
  return !nearest.cells().empty();
}

bool Setting::may_reach(NodeId from, NodeId to) {
  return grid_ == nullptr ||
         components().component(grid_->slot(from)) == components().component(grid_->slot(to));
}

const Components& Setting::components() {
  if (!components_) components_ = ground_->components(moves_);
  return *components_;
}

void Setting::note_futile_search(double micros) {
  ground_->note_futile_search(moves_, micros);
  components_.reset();
}

double Setting::remoteness(NodeId from, NodeId to) const {
  if (grid_ == nullptr) return std::get<Graph>(map()).distance(from, to);
  return static_cast<double>(squared_distance(from, to));
}

void Setting::need_geometry(std::string_view option) const {
  const auto* graph = std::get_if<Graph>(&map());
  if (graph != nullptr && graph->coordinates() == Coordinates::none) {
    reject("{} needs coordinates for the graph's nodes, and it has none", option);
  }
}

}  // namespace astar
