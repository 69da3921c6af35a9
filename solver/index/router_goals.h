#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "solver/index/router.h"

namespace astar::indexing {

// Costs from many starts to the same goals. Each end climbs the hierarchy once, and leaves what it found
// where the others will look: a goal its hubs and its costs from the vertices below them, and a start its
// costs to all of the goals' hubs.
class Router::Goals {
 public:
  explicit Goals(const Router& router)
      : router_(router), query_(router), hub_costs_(router.table_.size(), kUnused) {}

  bool is_full() const;
  // Goals are numbered from 0. Add them all before setting out.
  void add(std::span<const Terminal> goal);
  void set_out(std::span<const Terminal> start);
  double cost_to(std::size_t goal) const;

 private:
  static constexpr double kUnused = -1;

  struct Descent {
    double cost;
    std::uint32_t goal;
  };

  struct Exit {
    double cost;
    Hub hub;
  };

  const Router& router_;
  Query query_;

  std::vector<Exit> exits_;
  std::vector<std::uint32_t> first_exit_ = {0};  // by goal
  std::vector<Hub> used_;                        // by any exit
  std::unordered_map<Vertex, std::vector<Descent>> descents_;
  std::size_t descent_count_ = 0;

  // From the start.
  std::vector<double> hub_costs_;
  std::vector<double> costs_below_;  // by goal, without passing a hub
};

}  // namespace astar::indexing
