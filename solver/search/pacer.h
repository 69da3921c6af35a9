#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "solver/search/frontier.h"
#include "solver/search/rules.h"

namespace astar {

// How a space wants its open list kept, when keys never fall.
struct Pace {
  double bucket_width = 0;
  double widest_bucket = 0;            // that a long search may come to
  std::uint64_t exact_expansions = 0;  // made from the heap, before changing to buckets
  double step_cost = 1;                // what one expansion usually adds to a path
  Ties ties = Ties::newest_first;
};

// Where costs are real numbers, this many expansions show how dear the steps around the start are.
inline constexpr std::uint64_t kExpansionsToLearnCosts = 128;

// Decides when the open list changes between its heap and its buckets, and how many nodes make a batch. It
// asks the Space for:
//   pace()
//   repeats_work(expanded)   whether so many nodes were expanded again that the buckets must be too wide
//   order_ties(frontier)     optional; may reorder the next bucket
//   batch_size(expanded)     optional; for so many expansions since batches began to grow
template <class Space>
class Pacer {
 public:
  Pacer(Space& space, Frontier& frontier) : space_(space), frontier_(frontier) {}

  void begin(const Rules& rules) {
    frontier_.clear(rules.greedy ? Ties::oldest_first : space_.pace().ties);
    buckets_ahead_ = rules.keys_never_fall();
    rest_of_batch_ = {};
  }

  // Up to `most` entries with the least keys, or nearly so. A batch that `most` cuts short is finished first.
  std::span<const Entry> next_batch(std::uint64_t expanded, std::uint64_t most) {
    if (rest_of_batch_.empty()) [[likely]] {
      choose_queue(expanded);
      if constexpr (requires { space_.order_ties(frontier_); }) space_.order_ties(frontier_);
      const std::span<const Entry> batch = frontier_.pop(batch_size(expanded));
      if (batch.size() <= most) [[likely]]
        return batch;
      std::ranges::copy(batch, set_aside_.begin());
      rest_of_batch_ = {set_aside_.data(), batch.size()};
    }
    const auto part = rest_of_batch_.first(std::min<std::uint64_t>(most, rest_of_batch_.size()));
    rest_of_batch_ = rest_of_batch_.subspan(part.size());
    return part;
  }

  std::size_t waiting() const { return frontier_.size() + rest_of_batch_.size(); }

 private:
  // A batch follows tied paths side by side, which wastes up to its size times the path's length. So batches
  // stay single until a straight walk to the goal would have arrived, and then grow by this many entries for
  // each further such walk.
  static constexpr double kGrowthPerWalk = 12;
  static constexpr double kShortestWalk = 16;
  static constexpr double kLongestWalk = 1e6;
  // Where steps are far cheaper than is usual on the map, one bucket could hold all the rest of the search.
  static constexpr double kFewestBucketsSoFar = 4;

  void choose_queue(std::uint64_t expanded) {
    if (buckets_ahead_) {
      if (expanded >= space_.pace().exact_expansions) change_to_buckets(space_.pace());
    } else if (space_.repeats_work(expanded)) [[unlikely]] {
      if (!frontier_.is_exact()) frontier_.use_heap();
      // After one vast step, many small ones fit in a tie, and newest first walks them again and again.
      if (space_.repeats_work(expanded / 2)) frontier_.order_by_whole_keys();
    }
  }

  void change_to_buckets(const Pace& pace) {
    buckets_ahead_ = false;
    const double so_far = frontier_.floor();
    const double narrowed = std::max(so_far / kFewestBucketsSoFar, 0.01 / kMaxCost);
    frontier_.use_buckets(so_far > 0 ? std::min(pace.bucket_width, narrowed) : pace.bucket_width,
                          pace.widest_bucket);
    batches_grow_from_ = static_cast<std::uint64_t>(
        std::clamp(frontier_.floor() / pace.step_cost, kShortestWalk, kLongestWalk));
    growth_ = static_cast<std::uint64_t>(kGrowthPerWalk * kGrowthScale) / batches_grow_from_;
  }

  std::size_t batch_size(std::uint64_t expanded) const {
    const std::uint64_t beyond = expanded - std::min(expanded, batches_grow_from_);
    std::uint64_t size = 1 + (beyond * growth_ / kGrowthScale);
    if constexpr (requires { space_.batch_size(beyond); }) size = space_.batch_size(beyond);
    return std::min<std::uint64_t>(size, Frontier::kMaxBatch);
  }

  // Fixed point, since this is worked out for every batch.
  static constexpr std::uint64_t kGrowthScale = 1U << 24U;

  Space& space_;
  Frontier& frontier_;
  bool buckets_ahead_ = false;
  std::uint64_t batches_grow_from_ = 0;  // in expansions
  std::uint64_t growth_ = 0;             // entries per expansion, times kGrowthScale
  std::span<const Entry> rest_of_batch_;
  std::array<Entry, Frontier::kMaxBatch> set_aside_;
};

}  // namespace astar
