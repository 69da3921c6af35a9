#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "solver/copy_on_write.h"
#include "solver/kinds/graph/arc_table.h"
#include "solver/kinds/graph/node_table.h"
#include "solver/map/lowest.h"
#include "solver/map/map.h"

namespace astar {

inline constexpr std::int64_t kMaxGraphArcs = 500'000'000;

// Throws for a graph past the limits.
void check_graph_size(std::size_t nodes, std::size_t arcs);

[[noreturn]] void reject_arc_weight(double weight, ArcId arc);
// Throws for a weight that is negative, NaN or too large.
inline void check_arc_weight(double weight, ArcId arc) {
  if (!(weight >= 0 && weight <= kMaxCost) && weight != kInfinity) reject_arc_weight(weight, arc);
}

// A directed graph. Nothing is ever renumbered: the counts include what edits have removed. Copies share all
// but the weights, until one of them gains or loses a node or an arc.
class Graph : public Map {
 public:
  // `points` has one entry per node, unless there are no coordinates.
  Graph(NodeNames names, std::span<const Arc> arcs, Coordinates coordinates = Coordinates::none,
        std::vector<Point> points = {});

  std::size_t node_count() const override { return names().size(); }
  std::size_t arc_count() const { return arcs_.size(); }
  const NodeNames& names() const { return nodes_->names(); }
  // A removed arc keeps its ends, and weighs kInfinity.
  Arc arc(ArcId id) const { return {tail(id), arcs_[id].head, arcs_[id].weight}; }
  NodeId tail(ArcId id) const { return arcs_.tail(id); }
  // In order of number, with closed arcs and without removed ones.
  std::span<const OutArc> arcs_from(NodeId node) const { return arcs_.from(node); }
  const ArcTable& arc_table() const { return arcs_; }

  bool is_open(NodeId node) const override { return !nodes_->is_removed(node); }
  bool is_removed(ArcId id) const { return arcs_.is_removed(id); }
  std::size_t removed_node_count() const { return nodes_->removed_count(); }
  std::size_t removed_arc_count() const { return arcs_.removed_count(); }
  // In order of number.
  std::vector<NodeId> removed_nodes() const;
  std::vector<ArcId> removed_arcs() const;
  // For loading a graph that was saved with those. It throws as an edit does.
  void remove(std::span<const NodeId> nodes, std::span<const ArcId> arcs);

  Coordinates coordinates() const override { return nodes_->coordinates(); }
  std::span<const Point> points() const { return nodes_->points(); }
  // Empty unless geographic.
  std::span<const UnitVector> unit_vectors() const { return nodes_->unit_vectors(); }
  // The straight line or great circle between two nodes of a graph with coordinates.
  double distance(NodeId from, NodeId to) const;
  double distance(Point from, NodeId to) const;
  // The greatest distance between the ends of an arc, open or closed.
  double longest_arc() const { return std::max(0.0, -longest_.value()); }
  // The lowest weight per unit of distance over all arcs; 0 without coordinates.
  double cost_per_length() const { return lowest_.value() == kInfinity ? 0 : lowest_.value(); }
  // A usual weight for an arc, and never 0.
  double typical_weight() const { return typical_weight_; }

  // The graph must have coordinates.
  const PointTree& point_tree() const { return nodes_->point_tree(); }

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
  void make_room_for(const CheckedEdit& edit) override;
  void apply(const CheckedEdit& edit) override;
  void list_changed_nodes(const CheckedEdit& edit, std::vector<NodeId>& nodes) const override;

  std::unique_ptr<MapView> view(const Travel& travel) const override;
  std::unique_ptr<Index> build_index(Moves moves, const indexing::IndexBuilder& builder) const override;
  astar_plugin_map describe_to_plugins(Moves moves) const override;
  std::string_view default_heuristic(Moves /*moves*/) const override {
    return cost_per_length() > 0 ? "euclidean" : "zero";
  }

  std::size_t bytes() const override {
    return nodes_->bytes() + arcs_.bytes() + (lengths_->size() * sizeof(double));
  }
  std::size_t cache_bytes() const override { return nodes_->cache_bytes() + arcs_.cache_bytes(); }

 private:
  bool has_lengths() const { return coordinates() != Coordinates::none; }
  void set_all_weights(std::span<const double> weights);
  void set_weights(const ArcWeights& weights);
  void add_closed_arc(NodeId tail, NodeId head);
  void remove_closed_arcs(std::span<const ArcId> arcs);
  void measure(std::span<const Arc> arcs);
  // The first arc of a block of `lowest_` and `longest_`, and the one after its last.
  std::pair<ArcId, ArcId> arcs_of(std::size_t block) const;
  void add_to_lowest(std::size_t block);
  void add_to_longest(std::size_t block);
  void sample_weights();

  CopyOnWrite<NodeTable> nodes_;
  ArcTable arcs_;
  CopyOnWrite<std::vector<double>> lengths_;  // by arc, with coordinates; 0 for a removed one
  Lowest lowest_;                             // of the weights per length
  Lowest longest_;                            // of the lengths, negated
  double typical_weight_ = 1;
  std::size_t work_since_sample_ = 0;
};

}  // namespace astar
