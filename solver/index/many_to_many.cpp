#include "solver/index/many_to_many.h"

#include <algorithm>

namespace astar {

using namespace indexing;

bool ManyToMany::add(NodeId goal) {
  // Each thread of a matrix has its own buckets, and one start may read them all before it can be cancelled.
  constexpr std::size_t kMaxEntries = 4'000'000;
  if (entries_ >= kMaxEntries) return false;
  index_.connect_goal(goal, terminals_);
  backward_.begin(terminals_);
  for (UpwardSearch::Visit& visit : backward_.visits()) {
    const std::span<const Row> rows = backward_.enter(visit, kInfinity);
    backward_.cross(visit);
    if (rows.empty()) continue;
    Bucket& bucket = buckets_[visit.front];
    const std::size_t own = index_.hierarchy()->front(visit.front).own;
    const std::size_t column = bucket.goals.size();
    if (column == bucket.stride) {
      bucket.stride = std::max<std::size_t>(2 * column, 1);
      std::vector<double> wider((own * bucket.stride) + kSpare, kInfinity);
      for (std::size_t row = 0; row < own; ++row)
        std::copy_n(bucket.costs.data() + (row * column), column, &wider[row * bucket.stride]);
      entries_ += wider.size() - bucket.costs.size();
      bucket.costs = std::move(wider);
    }
    for (const Row& row : rows) bucket.costs[(row.position * bucket.stride) + column] = row.cost;
    bucket.goals.push_back(static_cast<std::uint32_t>(goals_.size()));
  }
  goals_.push_back(goal);
  ++entries_;
  return true;
}

std::span<const double> ManyToMany::costs_from(NodeId start) {
  costs_.assign(goals_.size(), kInfinity);
  index_.connect(start, terminals_);
  forward_.begin(terminals_);
  for (UpwardSearch::Visit& visit : forward_.visits()) {
    forward_.enter_and_cross(visit, kInfinity);
    if (const auto found = buckets_.find(visit.front); found != buckets_.end())
      scan(found->second, forward_.costs_within(visit));
  }
  index_.lower_to_direct_costs(start, goals_, costs_);
  return costs_;
}

void ManyToMany::scan(const Bucket& bucket, std::span<const double> own_costs) {
  rows_.clear();
  for (std::uint32_t own = 0; own < own_costs.size(); ++own) {
    if (own_costs[own] != kInfinity)
      rows_.push_back({own_costs[own], static_cast<std::uint32_t>(own * bucket.stride), own});
  }
  columns_.assign(bucket.goals.size() + kSpare, kInfinity);
  min_plus().relax(rows_, bucket.costs.data(), std::span(columns_).first(bucket.goals.size()));
  for (std::size_t column = 0; const std::uint32_t goal : bucket.goals)
    costs_[goal] = std::min(costs_[goal], columns_[column++]);
}

}  // namespace astar
