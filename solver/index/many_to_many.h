#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "solver/index/index.h"
#include "solver/index/upward_search.h"

namespace astar {

// Costs from many starts to the same goals, with one upward search for each end. A goal leaves its costs in a
// bucket at each front that it reaches, and a start scans the buckets of its own fronts (Knopp, Sanders,
// Schultes, Schulz and Wagner, 2007). The index must outlive it.
class ManyToMany {
 public:
  explicit ManyToMany(const Index& index)
      : index_(index),
        forward_(*index.hierarchy(), indexing::kForward),
        backward_(*index.hierarchy(), indexing::kBackward) {}

  // Takes an open node as the next goal, counting from 0, unless it returns false for lack of room.
  bool add(NodeId goal);
  // By goal. The start must be open. They last until the next call.
  std::span<const double> costs_from(NodeId start);

 private:
  // A row for each of the front's own vertices, and a column for each goal.
  struct Bucket {
    std::vector<std::uint32_t> goals;
    std::size_t stride = 0;
    std::vector<double> costs;
  };

  void scan(const Bucket& bucket, std::span<const double> own_costs);

  const Index& index_;
  indexing::UpwardSearch forward_;
  indexing::UpwardSearch backward_;
  std::vector<NodeId> goals_;
  std::unordered_map<indexing::FrontId, Bucket> buckets_;
  std::size_t entries_ = 0;
  std::vector<indexing::Terminal> terminals_;
  std::vector<indexing::Row> rows_;
  std::vector<double> columns_;
  std::vector<double> costs_;
};

}  // namespace astar
