#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/index/upward_search.h"

namespace astar::indexing {

// The cost between every vertex and the nearest of some terminals: a search upwards, and then one pass down
// all the fronts with no queue (PHAST; Delling, Goldberg, Nowatzyk and Werneck, 2011).
class Phast {
 public:
  // Forwards, the costs are from the terminals. They are written to `costs`, by vertex.
  Phast(const Hierarchy& hierarchy, Side side, std::span<const Terminal> terminals, std::span<double> costs);

  // Works out about so many vertices. Returns true once it has them all.
  bool advance(std::uint64_t vertices);

 private:
  void work_out(FrontId id);

  const Hierarchy& hierarchy_;
  const MinPlus& loops_ = min_plus();
  Side side_;
  UpwardSearch search_;
  std::span<double> costs_;
  std::size_t crossed_ = 0;  // of the search's visits
  FrontId next_ = 0;
  std::vector<double> members_;  // the costs of one front's
};

}  // namespace astar::indexing
