#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solver/kinds/lattice/lattice.h"
#include "solver/method/map_view.h"
#include "solver/method/state_graph.h"

namespace astar {

// The agent is a point, and a route lists every cell.
class LatticeView : public MapView {
 public:
  Match match(const Place& place, std::string_view role) const override;
  bool is_usable(NodeId cell) const override { return lattice_.is_open(cell) && !is_avoided(cell); }
  std::vector<NodeId> entrances(NodeId start, NodeId goal, double radius) const override;
  bool has_usable_node_within(NodeId goal, double radius) const override;
  double write_path(Path& route, std::optional<double> cost, PathForm form, Path& path) const override;

  bool may_reach(NodeId from, NodeId to) override;
  void note_futile_search(std::uint64_t expansions) override;
  std::optional<double> least_remoteness(NodeId start, std::span<const NodeId> goals) override;
  std::vector<NodeId> nodes_at(double remoteness, std::span<const NodeId> goals) const override;

 protected:
  LatticeView(const Lattice& lattice, const Travel& travel, double longest_step);

  // Blocks the places to avoid, and returns their cells. Each is going to mark this many in all.
  std::vector<NodeId> avoid(const Travel& travel, std::size_t marks_each);

 private:
  // Visits the cells whose remoteness from the centre is above `inner` and at most `outer`.
  template <class Visit>
  void for_each_in_shell(NodeId centre, double inner, double outer, Visit visit) const;
  // The nearest usable cell that `accept` agrees to, up to this remoteness; among equals, the first.
  template <class Accept>
  std::optional<NodeId> nearest(NodeId centre, double remoteness, Accept accept) const;
  std::optional<NodeId> nearest_usable(NodeId centre, double radius) const;
  std::uint32_t component_of(NodeId cell) const { return components_->component(lattice_.spot_of(cell)); }

  const Lattice& lattice_;
  double longest_step_;
  std::shared_ptr<const RunComponents> components_;  // null if they are not known
};

class LatticeStates : public StateGraph {
 public:
  LatticeStates(const MapView& view, const Lattice& lattice)
      : StateGraph(view), lowest_(lattice.lowest_cost()) {}
  double usual_hop_cost() const override { return lowest_ > 0 ? lowest_ : 1; }

 private:
  double lowest_;
};

}  // namespace astar
