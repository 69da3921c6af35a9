#include "solver/kinds/graph/graph.h"

#include <array>
#include <cmath>

#include "solver/fail.h"

namespace astar {
namespace {

std::span<const Arc> checked_arcs(std::size_t nodes, std::span<const Arc> arcs) {
  check_graph_size(nodes, arcs.size());
  for (ArcId id = 0; const Arc& arc : arcs) {
    if (arc.tail >= nodes || arc.head >= nodes) {
      reject("arc {} joins nodes {} and {}, but they are numbered from 0 to {}", id, arc.tail, arc.head,
             nodes - 1);
    }
    check_arc_weight(arc.weight, id++);
  }
  return arcs;
}

// The first `count` numbers that pass the test.
template <class Test>
std::vector<std::uint32_t> first_numbers(std::size_t count, Test test) {
  std::vector<std::uint32_t> numbers;
  for (std::uint32_t number = 0; numbers.size() < count; ++number) {
    if (test(number)) numbers.push_back(number);
  }
  return numbers;
}

}  // namespace

void check_graph_size(std::size_t nodes, std::size_t arcs) {
  if (nodes > kMaxGraphNodes || arcs > kMaxGraphArcs) {
    fail(Fault::over_limit, "a graph of {} nodes and {} arcs is past the limit of {} nodes and {} arcs",
         nodes, arcs, kMaxGraphNodes, kMaxGraphArcs);
  }
}

void reject_arc_weight(double weight, ArcId arc) {
  if (weight < 0) reject("arc {} has the negative weight {}", arc, weight);
  reject("arc {} has the weight {}; it must be from 0 to {}", arc, weight, kMaxCost);
}

Graph::Graph(NodeNames names, std::span<const Arc> arcs, Coordinates coordinates, std::vector<Point> points)
    : nodes_(NodeTable(std::move(names), coordinates, std::move(points))),
      arcs_(nodes_->names().size(), checked_arcs(nodes_->names().size(), arcs)) {
  if (coordinates != Coordinates::none) measure(arcs);
  sample_weights();
}

std::vector<NodeId> Graph::removed_nodes() const {
  return first_numbers(removed_node_count(), [this](NodeId node) { return !is_open(node); });
}

std::vector<ArcId> Graph::removed_arcs() const {
  return first_numbers(removed_arc_count(), [this](ArcId arc) { return is_removed(arc); });
}

double Graph::distance(NodeId from, NodeId to) const {
  if (coordinates() == Coordinates::geographic) return great_circle(unit_vectors()[from], unit_vectors()[to]);
  return distance(points()[from], to);
}

double Graph::distance(Point from, NodeId to) const {
  if (coordinates() == Coordinates::geographic) return great_circle(unit_vector(from), unit_vectors()[to]);
  const double dx = from.x - points()[to].x;
  const double dy = from.y - points()[to].y;
  return std::sqrt((dx * dx) + (dy * dy));
}

NodeId Graph::locate(const Place& place, std::string_view role) const {
  std::optional<NodeId> node;
  if (const auto* number = std::get_if<NodeId>(&place)) {
    if (!has_node(*number)) {
      reject("{} {} is outside the graph, whose nodes are numbered from 0 to {}", role, *number,
             node_count() - 1);
    }
    node = *number;
  } else if (const auto* point = std::get_if<Point>(&place)) {
    reject("{} {},{} is a point, but a graph's nodes go by name unless the world option is set", role,
           point->x, point->y);
  } else if (const auto* voxel = std::get_if<Point3>(&place)) {
    reject("{} {},{},{} is a voxel, but the map is a graph", role, voxel->x, voxel->y, voxel->z);
  } else {
    node = names().find(std::get<std::string>(place));
    if (!node) reject("{} '{:.80}' is not a node of this graph", role, std::get<std::string>(place));
  }
  if (!is_open(*node)) reject("{} '{:.80}' has been removed from this graph", role, describe(*node));
  return *node;
}

Moves Graph::moves_for(std::optional<Moves> asked) const {
  if (asked) reject("moves is {}, but the map is a graph and has no move rule", name_of(*asked));
  return Moves::four;
}

void Graph::for_each_arc(NodeId node, Moves /*moves*/, const ArcVisitor& visit) const {
  for (const OutArc& arc : arcs_from(node)) {
    if (arc.weight != kInfinity) visit(arc.head, arc.weight);
  }
}

astar_plugin_map Graph::describe_to_plugins(Moves /*moves*/) const {
  constexpr std::array<std::uint32_t, 3> kKinds = {ASTAR_PLUGIN_GRAPH, ASTAR_PLUGIN_PLANAR_GRAPH,
                                                   ASTAR_PLUGIN_GEOGRAPHIC_GRAPH};
  return {.kind = kKinds[static_cast<int>(coordinates())],
          .node_count = static_cast<std::uint32_t>(node_count()),
          .cost_per_length = cost_per_length(),
          .points = points().empty() ? nullptr : &points().front().x,
          .unit_vectors = unit_vectors().empty() ? nullptr : unit_vectors().front().data()};
}

}  // namespace astar
