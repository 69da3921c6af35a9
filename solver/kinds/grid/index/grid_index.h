#pragma once

#include <memory>

#include "solver/index/index.h"
#include "solver/kinds/grid/index/leg_landmarks.h"
#include "solver/kinds/grid/index/visible_subgoals.h"

namespace astar::indexing {

// Subgoals are the vertices, and legs the links.
//
// An edit among corridors changes a few small fronts. On open ground it adds long legs to large ones, and
// searching the legs can then be cheaper than customizing. So the index lets go of a hierarchy that costs
// more than it saves, and is searched until it is built afresh.
class GridIndex final : public Index {
 public:
  GridIndex(const Grid& grid, Subgoals subgoals, const Network& network, std::optional<Hierarchy> hierarchy,
            const IndexBuilder& builder);

  const Subgoals& subgoals() const { return subgoals_; }
  const Legs& legs() const;
  // Null while there is a hierarchy.
  const LegLandmarks* landmarks() const { return landmarks_ ? &*landmarks_ : nullptr; }

  std::unique_ptr<Index> clone() const override { return std::make_unique<GridIndex>(*this); }
  void connect(NodeId cell, std::vector<Terminal>& terminals) const override;
  double direct_cost(NodeId start, NodeId goal, double bound) const override;
  // Where costs differ, a detour can beat the straight way.
  bool is_direct_best() const override { return subgoals_.is_uniform(); }
  void write_route(NodeId start, Vertex first, std::span<const Step> steps, NodeId goal, double cost,
                   Path& route) const override;
  // Where cells are free, legs can cross.
  void cut_free_cycles(Path& route, double cost) const;

  bool follow(const Map& map, const Changes& changes, const Outlook& outlook) override;
  std::uint64_t effort_to_look_up() const override;
  std::uint64_t effort_to_follow(const Changes& changes) const override;
  double effort_to_search(const Map& map) const override;
  bool is_worn_by(const Map& /*map*/) const override { return true; }

 private:
  std::size_t own_bytes() const override;
  bool hierarchy_follows(const Legs::Changed& changed, std::size_t places, const Outlook& outlook);
  std::size_t cells_in(const Changes& changes) const;

  Subgoals subgoals_;
  // A map that stands still needs its legs only for queries that avoid something.
  Lazy<Legs> first_legs_;
  std::optional<Legs> legs_;
  std::optional<LegLandmarks> landmarks_;
  std::shared_ptr<const VisibleSubgoals> visible_;  // until the first edit
  std::size_t cell_count_;
  std::size_t most_subgoals_;
  double effort_per_place_ = 0;  // of customizing, lately
  double debt_ = 0;              // the effort of customizing that queries have not repaid
};

}  // namespace astar::indexing
