#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/map/lowest.h"
#include "solver/map/node.h"
#include "solver/map/node_names.h"

namespace astar {

inline constexpr std::int64_t kMaxGraphArcs = 500'000'000;

enum class Coordinates : std::uint8_t { none, planar, geographic };

// A weight is zero or more. kInfinity closes the arc until an edit opens it.
struct Arc {
  NodeId tail = 0;
  NodeId head = 0;
  double weight = 0;
};

struct OutArc {
  NodeId head;
  ArcId id;
  double weight;
};

using UnitVector = std::array<double, 3>;

// Throws for a weight that is negative, NaN or too large.
void check_arc_weight(double weight, ArcId arc);
// Throws for a point that is not finite or, if geographic, not on Earth.
void check_point(Point point, Coordinates coordinates);
UnitVector unit_vector(Point longitude_latitude);
// Metres.
double great_circle(const UnitVector& from, const UnitVector& to);

// A directed graph. Copies share all but the weights.
class Graph {
 public:
  // `points` has one entry per node, unless there are no coordinates.
  Graph(NodeNames names, std::span<const Arc> arcs, Coordinates coordinates = Coordinates::none,
        std::vector<Point> points = {});

  std::size_t node_count() const { return shape_->names.size(); }
  std::size_t arc_count() const { return out_arcs_.size(); }
  const NodeNames& names() const { return shape_->names; }
  Arc arc(ArcId id) const;
  NodeId tail(ArcId id) const { return shape_->tail[id]; }
  std::span<const OutArc> arcs_from(NodeId node) const {
    return {out_arcs_.data() + shape_->first_out[node], out_arcs_.data() + shape_->first_out[node + 1]};
  }

  Coordinates coordinates() const { return shape_->coordinates; }
  std::span<const Point> points() const { return shape_->points; }
  // Empty unless geographic.
  std::span<const UnitVector> unit_vectors() const { return shape_->unit_vectors; }
  // The straight line or great circle between two nodes of a graph with coordinates.
  double distance(NodeId from, NodeId to) const;
  double distance(Point from, NodeId to) const;
  // The greatest distance between the ends of an arc, open or closed.
  double longest_arc() const { return longest_arc_; }
  // The lowest weight per unit of distance over all arcs; 0 without coordinates.
  double cost_per_length() const { return lowest_.value() == kInfinity ? 0 : lowest_.value(); }
  // A usual weight for an arc when the graph was built, and never 0.
  double typical_weight() const { return shape_->typical_weight; }

  // The weight must have passed check_arc_weight.
  void set_weight(ArcId id, double weight);

  // The tables behind arcs_from.
  const std::uint32_t* first_out() const { return shape_->first_out.data(); }
  const OutArc* out_arcs() const { return out_arcs_.data(); }

  std::size_t bytes() const;

 private:
  struct Shape {
    NodeNames names;
    Coordinates coordinates;
    std::vector<Point> points;
    std::vector<UnitVector> unit_vectors;
    std::vector<std::uint32_t> first_out;
    std::vector<std::uint32_t> position;  // of each arc in out_arcs_
    std::vector<NodeId> tail;             // of each arc
    double typical_weight = 1;
  };

  double weight_per_length(const OutArc& arc);
  void add_to_lowest(std::size_t block);

  std::shared_ptr<const Shape> shape_;
  std::vector<OutArc> out_arcs_;
  Lowest lowest_;
  double longest_arc_ = 0;
};

}  // namespace astar
