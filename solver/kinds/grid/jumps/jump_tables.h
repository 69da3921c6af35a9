#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <mutex>

#include "solver/kinds/grid/grid.h"
#include "solver/kinds/grid/jumps/jump_rows.h"
#include "solver/lazy.h"

namespace astar {

class JumpGraph;

// What jump point search works out from a grid, for each move rule that is used on it. Any thread may use it,
// except during `refresh`.
class JumpTables {
 public:
  explicit JumpTables(const Grid& grid) : grid_(grid) {}

  const JumpRows& rows(Moves moves) const;
  // Whether jumps are likely to beat A*, if they must overlook this many cells besides the dear ones.
  bool are_worth_trying(Moves moves, std::size_t overlooked) const;
  // Does ahead of time what the first searches would.
  void build(Moves moves) const;
  // Null for a grid with too many corners. That depends on the cells alone.
  std::shared_ptr<const JumpGraph> graph(Moves moves) const;

  void refresh(const Rectangle& changed);
  // Beyond one set of rows.
  std::size_t cache_bytes() const;
  void shed();

 private:
  bool is_speckled(Moves moves) const;
  bool suits_graph(Moves moves) const;

  const Grid& grid_;
  std::array<Lazy<JumpRows>, 2> rows_;  // by whether corners may be cut
  mutable std::mutex mutex_;
  mutable std::array<std::shared_ptr<Lazy<JumpGraph>>, 4> graphs_;  // by rule
};

}  // namespace astar
