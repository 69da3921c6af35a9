#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <variant>
#include <vector>

#include "solver/kinds/grid/body.h"
#include "solver/kinds/grid/clearance.h"
#include "solver/kinds/grid/components.h"
#include "solver/kinds/grid/grid.h"
#include "solver/kinds/grid/jumps/jump_tables.h"

namespace astar {

namespace angles {
class VisibilityGraph;
}

// What searches work out from a grid. Any thread may use it, except while the grid is being changed.
class GridTables {
 public:
  explicit GridTables(const Grid& grid) : grid_(grid), jumps_(grid) { components(grid.moves()); }

  const JumpTables& jumps();
  std::shared_ptr<const Components> components(Moves moves);
  // Counts the work lost in searching for a goal that the components called joined. Once such losses match
  // the cost of finding the components afresh, that is done.
  void note_futile_search(Moves moves, std::uint64_t expansions);
  // A bare copy of the grid that edits keep up to date: either open only where a body fits, which is its
  // configuration space (Lozano-Pérez, 1983), or dearer near walls.
  using Recipe = std::variant<Body, Inflation>;
  std::shared_ptr<const Grid> variant(const Recipe& recipe);
  // For any-angle moves: of a point, or of a body whose configuration space this grid is.
  std::shared_ptr<angles::VisibilityGraph> visibility_graph(bool is_for_body);

  // As in Map.
  std::size_t cache_bytes() const;
  void shed();
  void make_room_for(const CheckedEdit& edit);
  // Follows a change of the grid. The components and the jumps do so only when they are next asked for.
  void refresh(const Rectangle& changed);

 private:
  struct Variant {
    Recipe recipe;
    std::shared_ptr<Lazy<Grid>> grid;
  };

  void catch_up();

  const Grid& grid_;
  std::mutex stale_mutex_;
  std::vector<Rectangle> stale_;  // the areas that the components and the jumps have yet to follow
  std::int64_t stale_work_ = 0;
  std::atomic<bool> is_stale_ = false;
  JumpTables jumps_;
  std::mutex components_mutex_;
  std::array<std::shared_ptr<Components>, 2> components_;  // by Components::joins_corners
  std::atomic<bool> has_both_components_ = false;          // for those who must not wait while one is built
  std::uint64_t futile_expansions_ = 0;
  mutable std::mutex variants_mutex_;
  std::vector<Variant> variants_;  // the latest used is last
  mutable std::mutex graphs_mutex_;
  std::array<std::shared_ptr<angles::VisibilityGraph>, 2> graphs_;  // by is_for_body
};

}  // namespace astar
