#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solver/kinds/grid/angles/approaches.h"
#include "solver/kinds/grid/angles/visibility_graph.h"
#include "solver/kinds/grid/grid_view.h"

namespace astar::angles {

// A grid on which an agent moves in straight lines. Its nodes are the walls' corners, and the ends of the
// query at hand, which are numbered from past the last cell. A route has an end, corners, and an end.
class AngleView final : public MapView {
 public:
  static constexpr NodeId kFirstEnd = cell_at(0, kMaxGridSide);

  AngleView(const Grid& grid, const Travel& travel);

  const Grid& grid() const { return grid_; }
  // Without what is avoided, and with it.
  VisibilityGraph& graph() const { return *graph_; }
  const Ground& ground() const { return avoiding_ ? *avoiding_ : graph_->ground(); }
  // False is certain.
  bool may_avoid_any_of(const Box& cells) const;

  static bool is_end(NodeId node) { return node >= kFirstEnd; }
  std::size_t end_count() const { return ends_.size(); }
  const End& end(NodeId node) const { return ends_[node - kFirstEnd]; }
  Spot spot_of(NodeId node) const { return is_end(node) ? end(node).spot : Spot::at(node); }
  Point point_of(NodeId node) const { return is_end(node) ? end(node).point : point_at(node); }

  void check(const Options& options) const override;
  bool is_exact() const override { return !ground().is_for_body(); }
  bool has_own_nodes() const override { return true; }
  NodeId map_node(NodeId node) const override;
  void forget_places() override { ends_.clear(); }

  Match match(const Place& place, std::string_view role) const override;
  bool is_usable(NodeId node) const override { return end(node).is_usable; }
  std::vector<NodeId> entrances(NodeId /*start*/, NodeId /*goal*/, double /*radius*/) const override {
    return {};
  }
  bool has_usable_node_within(NodeId /*goal*/, double /*radius*/) const override { return false; }

  std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const override;
  std::uint64_t effort_per_expansion() const override { return 8; }
  std::unique_ptr<StateGraph> make_state_graph() const override;
  std::unique_ptr<Method> make_guided_search(QueryContext& query, const Index& index,
                                             Cursor* cursor) const override;
  double look_up(Cursor& cursor, NodeId start, NodeId goal, Path* route) const override;
  bool fits_everywhere() const override { return !ground().is_for_body(); }
  bool allows(const Path& route) const override;
  double write_path(Path& route, std::optional<double> cost, PathForm form, Path& path) const override;

  bool may_reach(NodeId from, NodeId to) override;
  void note_futile_search(std::uint64_t expansions) override { cells_.note_futile_search(expansions); }

 private:
  // From a cell's own position to its centre's on the lattice.
  double shift() const { return ground().is_for_body() ? 0 : 0.5; }
  void leave_out_avoided(int reach);
  End end_at(Point cells, Point given) const;
  Point in_callers_units(Point cells) const;

  const Grid& grid_;
  bool in_metres_;
  GridView cells_;  // knows where the agent fits, and which cells are joined
  std::shared_ptr<VisibilityGraph> graph_;
  std::optional<Ground> avoiding_;
  std::vector<Box> avoided_boxes_;
  mutable std::vector<End> ends_;
};

}  // namespace astar::angles
