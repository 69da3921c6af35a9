#include "solver/kinds/graph/graph.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solver/fail.h"

namespace astar {
namespace {

constexpr std::size_t kArcsPerBlock = 4096;

// The median of a sample, so that a few ferries or free arcs do not skew it.
double median_weight(std::span<const Arc> arcs) {
  std::vector<double> sample;
  for (std::size_t i = 0; i < arcs.size(); i += (arcs.size() / 1000) + 1) {
    if (arcs[i].weight >= 1 / kMaxCost && arcs[i].weight != kInfinity) sample.push_back(arcs[i].weight);
  }
  std::ranges::sort(sample);
  return sample.empty() ? 1 : sample[sample.size() / 2];
}

}  // namespace

void check_arc_weight(double weight, ArcId arc) {
  if (weight < 0) reject("arc {} has the negative weight {}", arc, weight);
  if (!(weight <= kMaxCost) && weight != kInfinity) {
    reject("arc {} has the weight {}; it must be from 0 to {}", arc, weight, kMaxCost);
  }
}

Graph::Graph(NodeNames names, std::span<const Arc> arcs, Coordinates coordinates, std::vector<Point> points) {
  const std::size_t nodes = names.size();
  if (std::ssize(arcs) > kMaxGraphArcs) {
    fail(Fault::over_limit, "a graph of {} arcs is past the limit of {}", arcs.size(), kMaxGraphArcs);
  }
  if (points.size() != (coordinates == Coordinates::none ? 0 : nodes)) {
    reject("the graph has {} nodes and {} points; give a point for each node and say what kind, or give none",
           nodes, points.size());
  }
  auto shape = std::make_shared<Shape>(Shape{std::move(names), coordinates, std::move(points)});
  for (const Point point : shape->points) {
    check_point(point, coordinates);
    if (coordinates == Coordinates::geographic) shape->unit_vectors.push_back(unit_vector(point));
  }

  // Counting one place further on leaves first_out right once the arcs have been dealt out.
  shape->first_out.resize(nodes + 2);
  for (ArcId id = 0; id < arcs.size(); ++id) {
    const Arc& arc = arcs[id];
    if (arc.tail >= nodes || arc.head >= nodes) {
      reject("arc {} joins nodes {} and {}, but they are numbered from 0 to {}", id, arc.tail, arc.head,
             nodes - 1);
    }
    check_arc_weight(arc.weight, id);
    ++shape->first_out[arc.tail + 2];
  }
  std::partial_sum(shape->first_out.begin(), shape->first_out.end(), shape->first_out.begin());
  out_arcs_.resize(arcs.size());
  shape->position.resize(arcs.size());
  shape->tail.resize(arcs.size());
  for (ArcId id = 0; id < arcs.size(); ++id) {
    shape->tail[id] = arcs[id].tail;
    shape->position[id] = shape->first_out[arcs[id].tail + 1]++;
    out_arcs_[shape->position[id]] = {arcs[id].head, id, arcs[id].weight};
  }
  shape->typical_weight = median_weight(arcs);
  shape_ = std::move(shape);
  if (coordinates == Coordinates::none) return;
  const std::size_t blocks = (arcs.size() / kArcsPerBlock) + 1;
  lowest_ = Lowest(blocks);
  for (std::size_t block = 0; block < blocks; ++block) add_to_lowest(block);
}

Arc Graph::arc(ArcId id) const {
  const OutArc& arc = out_arcs_[shape_->position[id]];
  return {shape_->tail[id], arc.head, arc.weight};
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

const PointTree& Graph::point_tree() const {
  return shape_->point_tree.get([this] { return std::make_shared<PointTree>(points(), coordinates()); });
}

NodeId Graph::locate(const Place& place, std::string_view role) const {
  if (const auto* node = std::get_if<NodeId>(&place)) {
    if (has_node(*node)) return *node;
    reject("{} {} is outside the graph, whose nodes are numbered from 0 to {}", role, *node,
           node_count() - 1);
  }
  if (const auto* point = std::get_if<Point>(&place)) {
    reject("{} {},{} is a point, but a graph's nodes go by name unless the world option is set", role,
           point->x, point->y);
  }
  const auto& name = std::get<std::string>(place);
  if (const std::optional<NodeId> node = names().find(name)) return *node;
  reject("{} '{:.80}' is not a node of this graph", role, name);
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

std::vector<ArcId> Graph::arcs_meant(const ArcChange& change) const {
  if (const auto* arc = std::get_if<ArcId>(&change.which)) {
    if (*arc >= arc_count())
      reject("there is no arc {}: the graph has {}, numbered from 0", *arc, arc_count());
    return {*arc};
  }
  const NodeId tail = locate(std::get<ArcEnds>(change.which).tail, "the arc's tail");
  const NodeId head = locate(std::get<ArcEnds>(change.which).head, "the arc's head");
  std::vector<ArcId> arcs;
  for (const OutArc& arc : arcs_from(tail)) {
    if (arc.head == head) arcs.push_back(arc.id);
  }
  if (arcs.empty()) reject("there is no arc from '{:.80}' to '{:.80}'", describe(tail), describe(head));
  return arcs;
}

CheckedEdit Graph::check(const Edit& edit) const {
  if (!edit.cells.empty()) reject("the edit changes cells, but the map is a graph");
  CheckedEdit checked;
  for (const ArcChange& change : edit.arcs) {
    for (const ArcId arc : arcs_meant(change)) {
      check_arc_weight(change.weight, arc);
      checked.weights.emplace_back(arc, change.weight);
    }
  }
  checked.work = checked.weights.size();
  return checked;
}

void Graph::apply(const CheckedEdit& edit) {
  for (const auto& [arc, weight] : edit.weights) set_weight(arc, weight);
}

void Graph::set_weight(ArcId id, double weight) {
  OutArc& arc = out_arcs_[shape_->position[id]];
  if (coordinates() == Coordinates::none) {
    arc.weight = weight;
    return;
  }
  const std::size_t changed = shape_->position[id] / kArcsPerBlock;
  lowest_.remove(changed, weight_per_length(arc));
  arc.weight = weight;
  lowest_.add(changed, weight_per_length(arc));
  lowest_.settle([this](std::size_t block) { add_to_lowest(block); });
}

double Graph::weight_per_length(const OutArc& arc) {
  const double length = distance(tail(arc.id), arc.head);
  longest_arc_ = std::max(longest_arc_, length);
  return length > 0 ? arc.weight / length : kInfinity;
}

void Graph::add_to_lowest(std::size_t block) {
  const std::size_t end = std::min((block + 1) * kArcsPerBlock, arc_count());
  for (std::size_t i = block * kArcsPerBlock; i < end; ++i)
    lowest_.add(block, weight_per_length(out_arcs_[i]));
}

std::size_t Graph::bytes() const {
  return names().bytes() + points().size_bytes() + unit_vectors().size_bytes() +
         (node_count() * sizeof(std::uint32_t)) +
         (arc_count() * (sizeof(OutArc) + (2 * sizeof(std::uint32_t))));
}

}  // namespace astar
