#include "solver/search/frontier.h"

#include <algorithm>

namespace astar {
namespace {

// A way to the goal that is cheaper by less than this share is a tie.
constexpr double kTie = 1e-10;

}  // namespace

void Frontier::clear(Ties ties) {
  heap_.clear();
  // A push that threw may have left the count short, so visit every bucket.
  for (std::size_t bucket = 0; !exact_ && bucket < BucketRing::kBuckets; ++bucket) {
    while (!ring_.is_empty(bucket)) ring_.pop(bucket, kMaxBatch);
  }
  in_ring_ = 0;
  exact_ = true;
  window_ = {};
  last_ = {};
  goal_key_ = kInfinity;
  order_ = 0;
  order_step_ = ties == Ties::oldest_first ? 1 : ~0U;
}

void Frontier::use_buckets(double width) {
  if (heap_.empty()) return;
  ring_.reserve();
  exact_ = false;
  window_.scale = 1 / width;
  centre_on_heap();
}

void Frontier::use_heap() {
  const double useful_below = goal_key_ * (1 - kTie);
  for (std::size_t bucket = current_; in_ring_ > 0; ++bucket) {
    const bool useful = bucket == current_ || !has_deferred_goal();
    while (!ring_.is_empty(bucket)) {
      const std::span<const Entry> entries = ring_.pop(bucket, kMaxBatch);
      in_ring_ -= entries.size();
      if (!useful) continue;
      for (const Entry& entry : entries) {
        if (entry.key < useful_below) push_to_heap(entry);
      }
    }
  }
  last_.key = floor();
  exact_ = true;
  window_ = {};
}

void Frontier::order_by_whole_keys() {
  if (order_step_ == 0) return;
  order_ = order_step_ = 0;
  heap_.forget_order();
}

void Frontier::defer_goal(Entry goal) {
  goal_key_ = std::min(goal_key_, goal.key);
  heap_.push(goal, 0);
}

bool Frontier::advance() {
  if (in_ring_ == 0) {
    if (heap_.empty()) return false;
    centre_on_heap();
    // Where a key's last bit is as coarse as a bucket, rounding can put the least one a bucket further on.
    if (!ring_.is_empty(current_)) return true;
  }
  // Whatever the heap holds was beyond the window at the last move, so the next entry is in the ring.
  std::size_t bucket = current_ + 1;
  while (ring_.is_empty(bucket)) ++bucket;
  move_to(bucket);
  return true;
}

void Frontier::centre_on_heap() {
  // Keys that differ from the first by whole steps then lie inside buckets, where rounding cannot part them.
  window_.origin = heap_.top().key - (0.5 / window_.scale);
  move_to(0);
}

void Frontier::move_to(std::size_t bucket) {
  current_ = bucket;
  window_.first = static_cast<double>(static_cast<std::int64_t>(bucket));
  window_.end = window_.first + BucketRing::kBuckets;
  while (!heap_.empty() && window_.position(heap_.top().key) < window_.end) push(heap_.pop());
}

}  // namespace astar
