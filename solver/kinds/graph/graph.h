#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/lazy.h"
#include "solver/map/lowest.h"
#include "solver/map/map.h"
#include "solver/map/point_tree.h"

namespace astar {

inline constexpr std::int64_t kMaxGraphArcs = 500'000'000;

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

// Throws for a weight that is negative, NaN or too large.
void check_arc_weight(double weight, ArcId arc);
// A directed graph. Copies share all but the weights.
class Graph final : public Map {
 public:
  // `points` has one entry per node, unless there are no coordinates.
  Graph(NodeNames names, std::span<const Arc> arcs, Coordinates coordinates = Coordinates::none,
        std::vector<Point> points = {});

  std::size_t node_count() const override { return shape_->names.size(); }
  std::size_t arc_count() const { return out_arcs_.size(); }
  const NodeNames& names() const { return shape_->names; }
  Arc arc(ArcId id) const;
  NodeId tail(ArcId id) const { return shape_->tail[id]; }
  std::span<const OutArc> arcs_from(NodeId node) const {
    return {out_arcs_.data() + shape_->first_out[node], out_arcs_.data() + shape_->first_out[node + 1]};
  }

  Coordinates coordinates() const override { return shape_->coordinates; }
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

  // The graph must have coordinates.
  const PointTree& point_tree() const;

  // The tables behind arcs_from.
  const std::uint32_t* first_out() const { return shape_->first_out.data(); }
  const OutArc* out_arcs() const { return out_arcs_.data(); }

  std::unique_ptr<Map> clone() const override { return std::make_unique<Graph>(*this); }
  std::string_view kind_name() const override { return "graph"; }

  const NodeNames* node_names() const override { return &names(); }
  std::string describe(NodeId node) const override { return names().name(node); }
  NodeId locate(const Place& place, std::string_view role) const override;

  Point position(NodeId node) const override { return points()[node]; }
  double remoteness(NodeId from, NodeId to) const override { return distance(from, to); }
  std::optional<Point> world_position(NodeId node) const override {
    return points().empty() ? std::nullopt : std::optional(points()[node]);
  }

  Moves moves_for(std::optional<Moves> asked) const override;
  void for_each_arc(NodeId node, Moves moves, const ArcVisitor& visit) const override;

  CheckedEdit check(const Edit& edit) const override;
  void apply(const CheckedEdit& edit) override;

  std::unique_ptr<MapView> view(const Travel& travel) const override;
  std::shared_ptr<const Index> build_index(Moves moves, const indexing::Budget& budget,
                                           ThreadTeam& team) const override;
  astar_plugin_map describe_to_plugins(Moves moves) const override;
  std::string_view default_heuristic(Moves /*moves*/) const override {
    return cost_per_length() > 0 ? "euclidean" : "zero";
  }

  std::size_t bytes() const override;
  std::size_t cache_bytes() const override {
    return shape_->point_tree.if_built() != nullptr ? point_tree().bytes() : 0;
  }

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
    Lazy<PointTree> point_tree;
  };

  std::vector<ArcId> arcs_meant(const ArcChange& change) const;
  void set_weight(ArcId id, double weight);
  double weight_per_length(const OutArc& arc);
  void add_to_lowest(std::size_t block);

  std::shared_ptr<const Shape> shape_;
  std::vector<OutArc> out_arcs_;
  Lowest lowest_;
  double longest_arc_ = 0;
};

}  // namespace astar
