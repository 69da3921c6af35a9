// Street maps from OpenStreetMap. The first pass takes the ways and the restrictions, and the second the
// nodes that those ways have, so that memory follows the streets and not the whole file.

#include <algorithm>
#include <array>
#include <utility>

#include "readers/graph_limits.h"
#include "readers/osm/restrictions.h"
#include "readers/text.h"
#include "solver/kinds/streets/streets.h"
#include "solver/names.h"

namespace astar::formats {
namespace osm {
namespace {

// What a street map takes for each node of a way, with its share of the arcs and the turns.
constexpr std::size_t kBytesPerWayNode = 300;

class StreetReader {
 public:
  explicit StreetReader(const MapFile& file) : profile_(read_profile(file.options.profile, file.open)) {
    if (!file.options.metric.empty())
      plan_.metric = static_cast<Metric>(find_name("metric", kMetrics, file.options.metric));
    plan_.profile = profile_.name;
    plan_.rules = profile_.turns;

    const OsmFile content(file.input);
    content.read({.way = std::bind_front(&StreetReader::add_way, this),
                  .relation = std::bind_front(&StreetReader::add_relation, this)});
    list_nodes();
    content.read({.node = std::bind_front(&StreetReader::place_node, this)});
  }

  // It stops short of the map, so that its own lists can be freed before the map makes its tables.
  std::pair<Graph, StreetPlan> build() && {
    std::ranges::stable_sort(ways_, {}, &UsableWay::id);
    names_.reserve(nodes_.size());
    points_.reserve(nodes_.size());
    arcs_.reserve(2 * way_nodes_.items.size());
    plan_.usual_speeds.reserve(2 * way_nodes_.items.size());
    for (UsableWay& way : ways_) {
      // Files that have been joined repeat the ways on their borders.
      if (plan_.ways.empty() || plan_.ways.back().id != way.id) add_arcs(way);
    }
    if (arcs_.empty()) {
      reject("the file has no street that the profile '{}' may use{}", profile_.name,
             ways_.empty() ? "" : " and whose nodes it has too");
    }
    nodes_ = std::vector<Node>();
    Graph graph(NodeNames::listed(std::move(names_)), std::exchange(arcs_, {}), Coordinates::geographic,
                std::move(points_));
    std::ranges::sort(streets_);
    add_bans(restrictions_, streets_, graph, plan_);
    return {std::move(graph), std::move(plan_)};
  }

 private:
  struct UsableWay {
    std::int64_t id;
    std::size_t list;  // in `way_nodes_`
    WayUse use;
    std::string name;
  };

  struct Node {
    std::int64_t id;
    Point point;
    NodeId number = kNoNode;
    bool is_placed = false;  // an extract lacks the nodes beyond its border
    std::uint8_t fixtures = 0;
  };

  void add_way(std::int64_t id, std::span<const WayNode> nodes, Tags tags) {
    if (tags.get("highway").empty() && tags.get("route").empty()) return;
    streets_.push_back(id);
    const std::optional<WayUse> use = use_of_way(profile_, tags);
    if (!use) return;
    const std::string_view name = tags.get("name").empty() ? tags.get("ref") : tags.get("name");
    ways_.push_back({id, way_nodes_.size(), *use,
                     std::string(is_utf8(name) && name.size() <= kMaxStreetNameBytes ? name : "")});
    for (const auto& [node, point] : nodes) {
      way_nodes_.items.push_back(node);
      nodes_.push_back({.id = node, .point = point.value_or(Point{}), .is_placed = point.has_value()});
    }
    way_nodes_.add({});
    check_arc_count(std::ssize(nodes_));
    SizeWatch::note(nodes_.size() * kBytesPerWayNode);
  }

  void add_relation(std::int64_t /*id*/, std::span<const Member> members, Tags tags) {
    const RestrictionKinds kinds = kinds_of_restriction(profile_, tags);
    if (kinds.bans || kinds.obliges || kinds.is_unknown) restrictions_.emplace_back(kinds, members);
  }

  void list_nodes() {
    std::ranges::stable_sort(nodes_, {}, &Node::id);
    nodes_.erase(std::ranges::unique(nodes_, {}, &Node::id).begin(), nodes_.end());
    check_node_limit(std::ssize(nodes_));
  }

  Node* find_node(std::int64_t id) {
    const auto node = std::ranges::lower_bound(nodes_, id, {}, &Node::id);
    return node != nodes_.end() && node->id == id ? &*node : nullptr;
  }

  void place_node(std::int64_t id, Point point, Tags tags) {
    if (Node* node = find_node(id))
      *node = {.id = id, .point = point, .is_placed = true, .fixtures = fixtures_of_node(profile_, tags)};
  }

  // Nodes are numbered as the ways come to them, so that those of a street lie together in memory.
  NodeId number_of(Node& node) {
    if (node.number != kNoNode) return node.number;
    names_.push_back(std::to_string(node.id));
    points_.push_back(node.point);
    plan_.fixtures.push_back(node.fixtures);
    return node.number = static_cast<NodeId>(names_.size() - 1);
  }

  void add_arcs(UsableWay& way) {
    std::vector<Node*> nodes;
    for (const std::int64_t id : way_nodes_[way.list]) nodes.push_back(find_node(id));
    std::array<double, 2> kmh = way.use.kmh;
    if (kmh[0] == 0) {
      std::ranges::reverse(nodes);
      std::swap(kmh[0], kmh[1]);
    }
    std::vector<Arc> segments;  // with metres as their weights
    double metres = 0;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
      Node& from = *nodes[i - 1];
      Node& to = *nodes[i];
      if (!from.is_placed || !to.is_placed || &from == &to) continue;
      segments.push_back(
          {number_of(from), number_of(to), great_circle(unit_vector(from.point), unit_vector(to.point))});
      metres += segments.back().weight;
    }
    if (segments.empty()) return;
    const bool is_timed = way.use.seconds > 0 && std::ranges::all_of(nodes, &Node::is_placed);
    for (const Arc& segment : segments) {
      for (std::size_t side = 0; side < 2 && kmh[side] > 0; ++side) {
        const auto speed = static_cast<float>(
            is_timed ? std::clamp(metres * 3.6 / way.use.seconds, kMinKmh, kMaxKmh) : kmh[side]);
        const double weight = weight_of(segment.weight, speed, plan_.metric);
        arcs_.push_back(side == 0 ? Arc{segment.tail, segment.head, weight}
                                  : Arc{segment.head, segment.tail, weight});
        plan_.usual_speeds.push_back(speed);
      }
    }
    check_arc_count(std::ssize(arcs_));
    plan_.ways.push_back({way.id, std::move(way.name), static_cast<ArcId>(arcs_.size()), way.use.traits});
  }

  const Profile profile_;
  std::vector<std::int64_t> streets_;
  std::vector<UsableWay> ways_;
  Lists<std::int64_t> way_nodes_;
  std::vector<Restriction> restrictions_;
  std::vector<Node> nodes_;

  std::vector<std::string> names_;
  std::vector<Point> points_;
  std::vector<Arc> arcs_;
  StreetPlan plan_;
};

}  // namespace
}  // namespace osm

const Format kOpenStreetMap = {.description = "an OpenStreetMap file",
                               .options = "profile metric",
                               .has_signature = osm::has_osm_signature,
                               .read = [](const MapFile& file) -> AnyMap {
                                 auto [graph, plan] = osm::StreetReader(file).build();
                                 return Streets(std::move(graph), std::move(plan));
                               }};

}  // namespace astar::formats
