#include "solver/search/frontier.h"

#include <algorithm>
#include <ranges>

namespace astar {
namespace {

// A way to the goal that is cheaper by less than this share is a tie.
constexpr double kTie = 1e-10;
// Every bucket ends in a trickle of small batches, so few and wide ones are quicker: by a tenth on game maps
// and a fifth on terrain. But the search of the last one is partly wasted, the more so when many entries
// wait. So buckets double in width only after this many have been passed, and one more for every few entries.
constexpr std::size_t kBucketsBeforeWidening = 16;
constexpr std::size_t kEntriesPerFurtherBucket = 4;
// Where a corridor opens on a field, one wide bucket holds much of the field, and is walked many times over.
// That shows as the ring growing to twice its entries and this many more.
constexpr std::size_t kSwellMargin = 256;

}  // namespace

void Frontier::clear(Ties ties) {
  heap_.clear();
  goal_key_ = 0;  // so that no entry is kept
  empty_ring();
  exact_ = true;
  window_ = {};
  last_ = {};
  goal_key_ = kInfinity;
  order_ = 0;
  order_step_ = ties == Ties::oldest_first ? 1 : ~0U;
}

void Frontier::use_buckets(double width, double widest) {
  if (heap_.empty()) return;
  exact_ = false;
  window_.scale = first_scale_ = 1 / width;
  least_scale_ = 1 / widest;
  swollen_at_ = kNever;
  centre_on_heap();
}

void Frontier::use_heap() {
  empty_ring();
  for (const Entry& entry : moving_) push_to_heap(entry);
  last_.key = floor();
  exact_ = true;
  window_ = {};
}

void Frontier::close_in_on_goal() {
  if (window_.scale == first_scale_) return use_heap();
  narrow();
  least_scale_ = first_scale_;
  goal_key_ = kInfinity;
}

// Buckets are counted afresh, so they widen again only as they would in a search that began here.
void Frontier::narrow() {
  window_.origin = floor();
  swollen_at_ = kNever;
  change_scale(first_scale_, 0);
}

void Frontier::change_scale(double scale, std::size_t bucket) {
  empty_ring();
  window_.scale = scale;
  move_to(bucket);
  // Backwards, so that the lowest keys of a bucket are on top.
  for (const Entry& entry : std::views::reverse(moving_)) push(entry);
}

// Keeps only the entries that could lead to a cheaper goal than any deferred.
void Frontier::empty_into(std::size_t bucket, std::vector<Entry>& entries) {
  while (!ring_.is_empty(bucket)) {
    const std::span<const Entry> batch = ring_.pop(bucket, kMaxBatch);
    in_ring_ -= batch.size();
    for (const Entry& entry : batch) {
      if (entry.key < goal_key_ * (1 - kTie)) entries.push_back(entry);
    }
  }
  ring_.release(bucket);
}

void Frontier::empty_ring() {
  moving_.clear();
  std::size_t bucket = current_;
  do empty_into(bucket++, moving_);
  while (in_ring_ > 0 && !has_deferred_goal());
  // A goal came out of the current bucket, so the later ones are of no use.
  while (in_ring_ > 0) in_ring_ -= ring_.discard(bucket++);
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
  ring_.release(current_);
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
  // Halving an odd bucket's number would lower the floor.
  const bool may_widen = window_.scale > least_scale_ && bucket % 2 == 0;
  if (may_widen && bucket >= kBucketsBeforeWidening + (in_ring_ / kEntriesPerFurtherBucket))
    change_scale(window_.scale / 2, bucket / 2);
  if (window_.scale != first_scale_) swollen_at_ = (2 * in_ring_) + kSwellMargin;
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
