#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "solver/kinds/grid/index/legs.h"

namespace astar::indexing {

// Lower bounds on costs along the legs, by the triangle inequality (Goldberg and Harrelson, 2005). Each
// subgoal has the least cost that it has ever had from each of a few landmarks. Blocking a leg leaves those
// valid, and a leg that opens is passed on only if it is cheaper than any way before, so doors cost nothing
// once each has been open.
class LegLandmarks {
 public:
  static constexpr std::size_t kCount = 16;
  // Rounded down, so that no leg costs less than the difference between its ends.
  using Costs = std::array<float, kCount>;

  // Bounds the cost from any subgoal to the nearest of some terminals.
  class Aim {
   public:
    Aim();
    void add(const Costs& terminal, double cost);

    double bound_from(const Costs& subgoal) const;

   private:
    Costs nearest_{};
    Costs farthest_{};
  };

  explicit LegLandmarks(const Legs& legs, const Checkpoint& checkpoint = {});

  // For legs that have been added or have changed their cost.
  void follow(const Legs& legs, std::span<const Link> changed);

  const Costs& operator[](Vertex subgoal) const { return costs_[subgoal].costs; }
  std::size_t bytes() const { return bytes_of(costs_); }

 private:
  struct alignas(sizeof(Costs)) Line {
    Costs costs;
  };

  void grow(std::size_t subgoals);
  std::size_t spread(const Legs& legs, std::size_t landmark, std::vector<Terminal> offers,
                     const Checkpoint& checkpoint);

  std::vector<Line> costs_;
};

}  // namespace astar::indexing
