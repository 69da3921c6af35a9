#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "solver/kinds/grid/body.h"
#include "solver/kinds/grid/clearance.h"
#include "solver/kinds/grid/components.h"
#include "solver/kinds/grid/grid.h"
#include "solver/kinds/grid/passages/link_estimates.h"
#include "solver/method/map_view.h"

namespace astar {

class GridView final : public MapView {
 public:
  GridView(const Grid& map, const Travel& travel);

  // Open where the agent fits, and with clearance in its costs. Do not ask it for links and arrows.
  const Grid& grid() const { return variant_ ? *variant_ : cells_; }
  const Links& links() const { return cells_.links(); }
  const Arrows& arrows() const { return cells_.arrows(); }
  double turn_cost() const { return turn_cost_; }
  // Whether that grid says all about the agent's moves, but for what it avoids.
  bool has_plain_steps() const { return turn_cost_ == 0 && cells_.is_symmetric(); }
  // Those with both ends usable.
  std::span<const Arc> usable_links() const;
  // Whether a link is the cheapest single move from one usable cell to another.
  bool goes_by_link(NodeId from, NodeId to) const;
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
  bool fits_everywhere() const override { return !variant_ && has_plain_steps(); }
  std::string_view index_obstacle() const override;
  void allow_for_links(Estimator& estimator) override;
  bool allows(const Path& route) const override;

  double write_path(Path& route, std::optional<double> cost, PathForm form, Path& path) const override;
  void straighten(Path& route) const override;
  bool can_smooth() const override { return true; }
  double smooth(Path& path, double cost) const override;

  bool may_reach(NodeId from, NodeId to) override;
  void note_futile_search(std::uint64_t expansions) override;
  std::optional<double> least_remoteness(NodeId start, std::span<const NodeId> goals) override;
  std::vector<NodeId> nodes_at(double remoteness, std::span<const NodeId> goals) const override;

 private:
  NodeId locate(const Place& place, std::string_view role) const;
  void avoid(NodeId cell);
  std::uint32_t component_of(NodeId cell);
  // The start's own, and those that links lead to from there, in order.
  const std::vector<std::uint32_t>& components_reached(NodeId start);
  void add_clearance(const Clearance& clearance, int margin);
  void make_variant(const std::variant<Body, Inflation>& recipe);

  std::unique_ptr<Engine> make_passage_engine(const Engine::Parts& parts) const;
  std::unique_ptr<StateGraph> make_passage_states() const;
  // Returns the cost.
  double write_walks(std::span<const NodeId> route, PathForm form, std::vector<NodeId>& cells) const;

  const Grid& cells_;
  bool has_body_;
  double turn_cost_;
  std::shared_ptr<const Grid> variant_;  // null for an agent that fits in one cell and keeps no clearance
  std::shared_ptr<const Components> components_;
  std::vector<NodeId> avoided_cells_;
  mutable std::optional<std::vector<Arc>> usable_links_;
  std::optional<LinkEstimates> link_estimates_;
  std::optional<std::uint32_t> reached_from_;  // a component
  std::vector<std::uint32_t> components_reached_;
};

}  // namespace astar
