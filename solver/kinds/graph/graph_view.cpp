#include <algorithm>
#include <bit>
#include <cmath>

#include "solver/fail.h"
#include "solver/kinds/graph/graph_space.h"
#include "solver/kinds/graph/graph_states.h"
#include "solver/kinds/graph/guided_search.h"
#include "solver/method/map_view.h"
#include "solver/search/make_engine.h"

namespace astar {
namespace {

// A geographic point this near a node is matched to it, however short the graph's arcs are.
constexpr double kAlwaysNearMetres = 1000;

bool could_be_degrees(Point point) { return std::abs(point.x) <= 360 && std::abs(point.y) <= 90; }

class GraphView final : public MapView {
 public:
  GraphView(const Graph& graph, const Travel& travel) : MapView(graph, travel, 1), graph_(graph) {
    if (travel.agent_size != 1 || travel.radius != 0)
      reject("{} is for grids, but the map is a graph", travel.radius != 0 ? "radius" : "agent_size");
    refuse_square_options(travel);
    if (travel.world) need_coordinates("world");
    if (travel.snap != 0) need_coordinates("snap");
    if (travel.avoid.empty()) return;
    check_avoided_count(travel, 1);
    avoided_.reserve(travel.avoid.size());
    for (const Place& place : travel.avoid) avoided_.add(locate(place, "avoid").node);
  }

  Match match(const Place& place, std::string_view role) const override {
    const Match asked = locate(place, role);
    if (snap() == 0 || is_usable(asked.node)) return asked;
    const Point point = asked.distance ? point_of(place, role) : graph_.position(asked.node);
    const std::optional<NodeId> node = nearest_usable(point, snap());
    return node ? Match{*node, graph_.distance(point, *node)} : asked;
  }

  bool is_usable(NodeId node) const override { return !is_avoided(node); }

  std::vector<NodeId> entrances(NodeId start, NodeId goal, double radius) const override {
    if (graph_.distance(start, goal) <= radius) return {start};
    return graph_.point_tree().within(graph_.position(goal), radius);
  }

  bool has_usable_node_within(NodeId goal, double radius) const override {
    return nearest_usable(graph_.position(goal), radius).has_value();
  }

  std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const override {
    // Rounded up, so that a graph that gains a node at a time goes on using the same memory.
    const std::size_t labels = graph_.node_count() | (std::bit_floor(graph_.node_count()) - 1) / 32;
    return astar::make_engine<GraphSpace>(parts, labels, graph_, avoided_);
  }

  std::unique_ptr<StateGraph> make_state_graph() const override {
    return std::make_unique<GraphStates>(*this, graph_);
  }

  std::uint64_t effort_per_expansion() const override { return 3; }

  std::unique_ptr<Method> make_guided_search(QueryContext& query, const Index& /*index*/,
                                             Cursor* cursor) const override {
    return std::make_unique<GuidedSearch>(query, *cursor);
  }

  bool allows(const Path& route) const override {
    return std::ranges::none_of(route.nodes, [this](NodeId node) { return is_avoided(node); });
  }

  double write_path(Path& route, std::optional<double> cost, PathForm /*form*/, Path& path) const override {
    std::swap(route, path);
    if (cost) return *cost;
    double total = 0;
    for (const ArcId arc : path.arcs) total += graph_.arc(arc).weight;
    return total;
  }

 private:
  std::optional<NodeId> nearest_usable(Point point, double radius) const {
    return graph_.point_tree().nearest(point, radius, [this](NodeId node) { return is_usable(node); });
  }

  Match locate(const Place& place, std::string_view role) const {
    if (!is_in_world(place)) return {graph_.locate(place, role)};
    const Point point = point_of(place, role);
    check_point(point, graph_.coordinates());
    const bool geographic = graph_.coordinates() == Coordinates::geographic;
    const NodeId node =
        graph_.point_tree().nearest(point, kInfinity, [](NodeId) { return true; }).value_or(0);
    const double distance = graph_.distance(point, node);
    const double limit =
        snap() != 0 ? snap() : std::max(graph_.longest_arc(), geographic ? kAlwaysNearMetres : 0);
    if (distance <= limit) return {node, distance};

    const Point nearest = graph_.position(node);
    if (!geographic && could_be_degrees(point) && !could_be_degrees(nearest)) {
      reject("{} {},{} looks like degrees, but the graph's coordinates are planar, such as {},{}", role,
             point.x, point.y, nearest.x, nearest.y);
    }
    const char* unit = geographic ? " m" : "";
    reject(
        "{} {},{} is {:.8}{} from the nearest node, at {},{}, and the limit is {:.8}{}; {}--snap sets the "
        "limit",
        role, point.x, point.y, distance, unit, nearest.x, nearest.y, limit, unit,
        geographic ? "a point is longitude,latitude, and " : "");
  }

  const Graph& graph_;
};

}  // namespace

std::unique_ptr<MapView> Graph::view(const Travel& travel) const {
  return std::make_unique<GraphView>(*this, travel);
}

}  // namespace astar
