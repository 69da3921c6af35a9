#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "solver/kinds/graph/graph.h"
#include "solver/kinds/streets/spot_finder.h"
#include "solver/kinds/streets/turn_graph.h"
#include "solver/map/journey.h"

namespace astar {

namespace streets {

// What follows from a street map's nodes and arcs, whatever their weights. Revisions and indexes share it.
struct Layout {
  Layout(const Graph& graph, const StreetPlan& plan) : segments(graph, plan), turns(graph, plan, segments) {}

  Segments segments;
  TurnGraph turns;
  Lazy<SpotFinder> finder;
};

}  // namespace streets

// A graph whose routes may begin and end at spots between its nodes. One from OpenStreetMap has a node for
// each of theirs, and knows its ways, their speeds and the rules for turning. Another has only the shapes of
// its arcs. Plugins see the graph alone, on which no route costs more than it does under the rules.
class Streets final : public Graph {
 public:
  // These throw unless the plan fits the graph.
  Streets(Graph graph, StreetPlan plan);
  Streets(Graph graph, std::string_view packed_plan);

  const StreetPlan& plan() const { return *plan_; }
  std::string packed_plan() const { return pack_plan(plan(), *speeds_); }
  std::size_t packed_plan_size() const { return packed_size(plan(), *speeds_); }

  const streets::Layout& layout() const;
  std::shared_ptr<const streets::Layout> shared_layout() const { return {layout_, &layout()}; }
  const streets::SpotFinder& finder() const;
  streets::ArcLine line_of(ArcId id) const { return {*this, plan(), id}; }
  double weight(ArcId id) const { return arc_table()[id].weight; }
  // For a map with ways: how long an arc takes at its present speed.
  double seconds_along(ArcId id) const;

  std::unique_ptr<Map> clone() const override { return std::make_unique<Streets>(*this); }
  std::string_view kind_name() const override { return plan().has_ways() ? "street map" : "graph"; }
  std::string_view credit() const override { return plan().has_ways() ? kOpenStreetMapCredit : ""; }

  std::string describe(NodeId place) const override { return Graph::describe(node_near(place)); }
  Point position(NodeId place) const override;
  double remoteness(NodeId from, NodeId to) const override;
  std::optional<Point> world_position(NodeId place) const override { return position(place); }

  bool has_spots() const override { return true; }
  NodeId node_near(NodeId place) const override;
  void for_each_approach(NodeId spot, const ArcVisitor& visit) const override;

  bool has_speeds() const override { return plan().has_ways(); }
  CheckedEdit check(const Edit& edit) const override;
  void make_room_for(const CheckedEdit& edit) override;
  void apply(const CheckedEdit& edit) override;

  void build_tables() const override { finder(); }
  std::unique_ptr<MapView> view(const Travel& travel) const override;
  std::unique_ptr<Index> build_index(Moves moves, const indexing::IndexBuilder& builder) const override;

  std::size_t bytes() const override;

 private:
  void adopt(StreetPlan plan);
  void add_speed(ArcId id, double kmh, CheckedEdit& checked) const;
  // These return whether the map has the street.
  bool add_way_speed(const SpeedChange& change, CheckedEdit& checked) const;
  bool add_segment_speed(const SpeedChange& change, CheckedEdit& checked) const;

  std::shared_ptr<const StreetPlan> plan_;
  CopyOnWrite<std::vector<float>> speeds_;  // km/h by arc, with ways. A closed arc keeps its last.
  std::shared_ptr<Lazy<streets::Layout>> layout_ = std::make_shared<Lazy<streets::Layout>>();
};

// What a length costs under a metric, at a speed.
inline double weight_of(double metres, double kmh, Metric metric) {
  return metric == Metric::time ? metres * 3.6 / kmh : metres;
}

// Gives the arcs of a graph with coordinates their lines, each from end to end in either direction. An arc
// stays straight if its line is empty or lies elsewhere than its nodes. If all do, the graph is left as it
// is.
AnyMap with_shapes(Graph graph, const ArcShapes& lines);

}  // namespace astar
