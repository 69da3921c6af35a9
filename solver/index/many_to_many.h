#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "solver/index/transit_node_routing.h"

namespace astar::indexing {

// Costs from many starts to the same goals, with one upward search for each end. A goal notes its access
// nodes, and leaves its cost in a bucket at each vertex below them (Knopp, Sanders, Schultes, Schulz and
// Wagner, 2007). A start scans the buckets that it meets, and works out its cost to all the goals' access
// nodes.
class TransitNodeRouting::ManyToMany {
 public:
  explicit ManyToMany(const TransitNodeRouting& routing)
      : routing_(routing), query_(routing), transit_costs_(routing.table_.size(), kUnused) {}

  bool is_full() const;
  // Goals are numbered from 0. Add them all before the first start.
  void add(std::span<const Terminal> goal);
  void set_start(std::span<const Terminal> start);
  double cost_to(std::size_t goal) const;

 private:
  static constexpr double kUnused = -1;

  struct BucketEntry {
    double cost;
    std::uint32_t goal;
  };

  struct Exit {
    double cost;
    TransitId transit;
  };

  const TransitNodeRouting& routing_;
  Query query_;

  std::vector<Exit> exits_;
  std::vector<std::uint32_t> first_exit_ = {0};  // by goal
  std::vector<TransitId> used_;                  // by any exit
  std::unordered_map<Vertex, std::vector<BucketEntry>> buckets_;
  std::size_t bucket_entries_ = 0;

  // From the start.
  std::vector<double> transit_costs_;
  std::vector<double> costs_below_;  // by goal, without passing a transit node
};

}  // namespace astar::indexing
