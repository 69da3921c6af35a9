#pragma once

#include <memory>
#include <vector>

#include "solver/kinds/grid/components.h"
#include "solver/kinds/grid/grid.h"
#include "solver/method/map_view.h"

namespace astar {

class GridView final : public MapView {
 public:
  GridView(const Grid& map, const Travel& travel);

  // Open where the agent fits.
  const Grid& grid() const { return configuration_space_ ? *configuration_space_ : cells_; }
  // Whether the agent is wider than a point.
  bool has_body() const { return has_body_; }

  // In order, and not widened by the body.
  std::span<const NodeId> avoided_cells() const { return avoided_cells_; }

  Match match(const Place& place, std::string_view role) const override;
  bool is_usable(NodeId cell) const override { return grid().is_open(cell) && !is_avoided(cell); }
  std::vector<NodeId> entrances(NodeId start, NodeId goal, double radius) const override;
  bool has_usable_node_within(NodeId goal, double radius) const override;

  std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const override;
  std::unique_ptr<StateGraph> make_state_graph() const override;
  std::unique_ptr<Method> make_own_method(QueryContext& query) const override;
  std::unique_ptr<Method> make_quick_search(QueryContext& query) const override;
  std::unique_ptr<Method> make_guided_search(QueryContext& query, const Index& index,
                                             Cursor* cursor) const override;
  double effort_between(NodeId start, NodeId goal) const override;
  bool fits_everywhere() const override { return !configuration_space_; }
  bool allows(const Path& route) const override;

  double write_path(Path& route, std::optional<double> cost, PathForm form, Path& path) const override;
  bool can_smooth() const override { return true; }
  double smooth(Path& path, double cost) const override;

  bool may_reach(NodeId from, NodeId to) override { return component_of(from) == component_of(to); }
  void note_futile_search(std::uint64_t expansions) override;
  std::optional<double> least_remoteness(NodeId start, std::span<const NodeId> goals) override;
  std::vector<NodeId> nodes_at(double remoteness, std::span<const NodeId> goals) const override;

 private:
  NodeId locate(const Place& place, std::string_view role) const;
  void avoid(NodeId cell);
  std::uint32_t component_of(NodeId cell);

  const Grid& cells_;
  bool has_body_;
  std::shared_ptr<const Grid> configuration_space_;  // null for an agent that fits in one cell
  std::shared_ptr<const Components> components_;
  std::vector<NodeId> avoided_cells_;
};

}  // namespace astar
