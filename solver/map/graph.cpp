#include "solver/map/graph.h"

#include <astar_plugin.h>

#include <algorithm>
#include <cmath>
#include <numbers>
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

void check_point(Point point, Coordinates coordinates) {
  if (!(std::abs(point.x) <= kMaxCost && std::abs(point.y) <= kMaxCost)) {
    reject("{},{} is not a finite position", point.x, point.y);
  }
  if (coordinates == Coordinates::geographic && (std::abs(point.x) > 360 || std::abs(point.y) > 90)) {
    reject("{},{} is not a longitude and a latitude in degrees", point.x, point.y);
  }
}

UnitVector unit_vector(Point longitude_latitude) {
  const double longitude = longitude_latitude.x * (std::numbers::pi / 180);
  const double latitude = longitude_latitude.y * (std::numbers::pi / 180);
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
          std::sin(latitude)};
}

double great_circle(const UnitVector& from, const UnitVector& to) {
  double squared = 0;
  for (int axis = 0; axis < 3; ++axis) squared += (from[axis] - to[axis]) * (from[axis] - to[axis]);
  return 2 * ASTAR_PLUGIN_EARTH_RADIUS * std::asin(std::min(std::sqrt(squared) / 2, 1.0));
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
