#include "solver/kinds/streets/street_view.h"

#include <algorithm>

#include "solver/fail.h"
#include "solver/kinds/streets/street_states.h"
#include "solver/method/method.h"

namespace astar::streets {
namespace {

// A point this near a street is matched to it, however short the map's arcs are.
constexpr double kAlwaysNearStreet = 1000;

}  // namespace

StreetView::StreetView(const Streets& map, const Travel& travel)
    : MapView(map, travel, 1), map_(map), layout_(map.layout()) {
  if (travel.agent_size != 1 || travel.radius != 0)
    reject("{} is for grids, but the map is a {}", travel.radius != 0 ? "radius" : "agent_size",
           map.kind_name());
  refuse_square_options(travel);
  check_avoided_count(travel, 1);
  for (const Place& given : travel.avoid) {
    const NodeId place = locate(given, "avoid", [](ArcId, NodeId) { return true; }).node;
    avoided_.add(is_spot(place) ? segments().spots_of(segments().find(place).first).first : place);
  }
}

bool StreetView::is_open_street(ArcId arc) const {
  const ArcId twin = segments()[arc].twin;
  return weight(arc) != kInfinity || (twin != kNoArc && weight(twin) != kInfinity);
}

bool StreetView::is_usable(NodeId place) const {
  return is_spot(place) ? is_open_street(segments().find(place).first) : !is_avoided(place);
}

Match StreetView::match_at(Point point, NodeId place) const {
  const Point spot = map_.position(place);
  return {place, distance_between(point, spot, map_.coordinates()), Match::Spot{spot, map_.node_near(place)}};
}

Match StreetView::locate(const Place& place, std::string_view role, const SpotFinder::Test& test) const {
  if (const auto* spot = std::get_if<NodeId>(&place); spot != nullptr && segments().has_spot(*spot))
    return {*spot};
  if (!is_in_world(place)) {
    const auto* name = std::get_if<std::string>(&place);
    if (name != nullptr && map_.plan().has_ways() && !map_.names().find(*name)) {
      reject("{} '{:.80}' is not the id of a node on a street that the profile '{}' may use{}", role, *name,
             map_.plan().profile, name->find(',') != std::string::npos ? "; a position needs --world" : "");
    }
    return {map_.locate(place, role)};
  }
  const Point point = point_of(place, role);
  check_point(point, map_.coordinates());
  const bool geographic = map_.coordinates() == Coordinates::geographic;
  const double limit =
      snap() != 0 ? snap() : std::max(map_.longest_arc(), geographic ? kAlwaysNearStreet : 0);
  const std::optional<NodeId> nearest = map_.finder().nearest(map_, point, limit, test);
  if (!nearest) reject("{} {},{} cannot be matched, since no street is open", role, point.x, point.y);
  const Match match = match_at(point, *nearest);
  const double distance = match.distance.value_or(0);
  if (distance <= limit) return match;
  const Point spot = map_.position(*nearest);
  const char* unit = geographic ? " m" : "";
  reject(
      "{} {},{} is {:.8}{} from the nearest street, at {:.10},{:.10}, and the limit is {:.8}{}; {}--snap "
      "sets the limit",
      role, point.x, point.y, distance, unit, spot.x, spot.y, limit, unit,
      geographic ? "a point is longitude,latitude, and " : "");
}

Match StreetView::match(const Place& place, std::string_view role) const {
  const SpotFinder::Test is_free = [this](ArcId arc, NodeId found) {
    return is_open_street(arc) && !is_avoided(found);
  };
  const Match asked = locate(place, role, is_free);
  if (snap() == 0 || asked.distance || is_usable(asked.node)) return asked;
  // The streets of an avoided node are nearest at the node itself, so the nearest other node has to do.
  const Point point = map_.position(asked.node);
  const auto node = map_.point_tree().nearest(point, snap(), [this](NodeId each) { return is_usable(each); });
  return node ? match_at(point, *node) : asked;
}

std::vector<NodeId> StreetView::entrances(NodeId start, NodeId goal, double radius) const {
  if (map_.remoteness(start, goal) <= radius) return {start};
  std::vector<NodeId> places = map_.point_tree().within(map_.position(goal), radius);
  if (is_spot(goal)) places.push_back(goal);
  return places;
}

bool StreetView::has_usable_node_within(NodeId goal, double radius) const {
  return map_.point_tree()
      .nearest(map_.position(goal), radius, [this](NodeId node) { return is_usable(node); })
      .has_value();
}

std::unique_ptr<Engine> StreetView::make_engine(const Engine::Parts& parts) const {
  return make_street_engine(*this, parts);
}

std::unique_ptr<StateGraph> StreetView::make_state_graph() const {
  return std::make_unique<StreetStates>(*this);
}

std::unique_ptr<Method> StreetView::make_guided_search(QueryContext& /*query*/, const Index& /*index*/,
                                                       Cursor* /*cursor*/) const {
  return nullptr;
}

bool StreetView::allows(const Path& route) const {
  if (avoided_.empty()) return true;
  return std::ranges::none_of(route.arcs, [&](const ArcId& arc) {
    return avoids_arc(arc) || (&arc != route.arcs.data() && is_avoided(segments()[arc].tail));
  });
}

double StreetView::write_path(Path& route, std::optional<double> cost, PathForm /*form*/, Path& path) const {
  const NodeId start = route.nodes.front();
  const NodeId end = route.nodes.back();
  const StreetPlan& plan = map_.plan();
  path.clear();
  std::swap(path.arcs, route.arcs);
  path.nodes.reserve(path.arcs.size() + 1);
  path.line.reserve(path.arcs.size() + 1);
  if (!is_spot(start)) path.nodes.push_back(start);
  path.line.push_back(map_.position(start));

  const bool is_timed = plan.has_ways() && plan.metric == Metric::time;
  // The index has added up the one already, and the turns are the dearest part to look up.
  const bool adds_cost = !cost;
  const bool adds_seconds = plan.has_ways() && !is_timed;
  const std::span<const Point> points = map_.points();
  Journey journey;
  double total = cost.value_or(0);
  std::uint32_t way = UINT32_MAX;
  for (std::size_t step = 0; step < path.arcs.size(); ++step) {
    const ArcId arc = path.arcs[step];
    const Segment& segment = segments()[arc];
    const double from = step == 0 && is_spot(start) ? segments().share_of(arc, start) : 0;
    const double to = step + 1 == path.arcs.size() && is_spot(end) ? segments().share_of(arc, end) : 1;
    if (to == 1) path.nodes.push_back(segment.head);
    if (to == 1 && plan.bends[arc].empty()) {
      path.line.push_back(points[segment.head]);
    } else {
      map_.line_of(arc).append(from, to, path.line);
    }
    if (adds_cost || adds_seconds) {
      const double turning = step == 0 ? 0 : turns().seconds_between(path.arcs[step - 1], arc);
      if (adds_cost) total += ((to - from) * map_.weight(arc)) + (is_timed ? turning : 0);
      if (adds_seconds) journey.seconds += ((to - from) * map_.seconds_along(arc)) + turning;
    }
    if (!plan.has_ways()) continue;
    if (std::exchange(way, segment.way) != segment.way)
      journey.streets.push_back({plan.ways[way].id, plan.ways[way].name});
    journey.streets.back().metres += (to - from) * segment.length;
  }
  // Seen from the twin, a spot can round differently.
  path.line.back() = map_.position(end);
  if (!plan.has_ways()) return total;
  for (const Street& street : journey.streets) journey.metres += street.metres;
  if (is_timed) journey.seconds = total;
  path.journey = std::move(journey);
  return total;
}

}  // namespace astar::streets

namespace astar {

std::unique_ptr<MapView> Streets::view(const Travel& travel) const {
  return std::make_unique<streets::StreetView>(*this, travel);
}

}  // namespace astar
