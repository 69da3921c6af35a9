#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/portable/compiler.h"
#include "solver/search/bucket_ring.h"
#include "solver/search/exact_heap.h"

namespace astar {

enum class Ties : std::uint8_t { newest_first, oldest_first };

// The open list. It starts as an exact heap. While keys never fall it can change to narrow buckets (Dial,
// 1969), which give out nearly equal entries in batches at a fraction of the cost; the search then mends any
// order that was wrong by expanding a node again, and returns to the heap before it accepts a goal.
class Frontier {
 public:
  static constexpr std::size_t kMaxBatch = BucketRing::kMaxPop;

  // Where keys go in the ring, as plain numbers that the search's inner loop can keep in registers.
  struct Window {
    double origin = 0;
    double scale = 0;
    double first = 0;
    double end = 0;  // the window is empty while the queue is exact

    double position(double key) const { return (key - origin) * scale; }
    bool holds(double position) const { return position >= first && position < end; }
  };

  void clear(Ties ties);
  bool is_exact() const { return exact_; }
  std::size_t size() const { return in_ring_ + heap_.size(); }
  std::size_t bytes() const { return ring_.bytes() + heap_.bytes() + (moving_.capacity() * sizeof(Entry)); }
  // If keys never fall, none that is still to come out is below this.
  double floor() const { return exact_ ? last_.key : window_.origin + (window_.first / window_.scale); }

  // These two are for the moment between one batch's last push and the next pop. The buckets widen as the
  // keys grow, up to `widest`, and start over when the queue suddenly swells.
  void use_buckets(double width, double widest);
  void use_heap();
  // From here on only equal keys tie, and the lowest node wins. For the heap alone.
  void order_by_whole_keys();
  // Puts back a goal that came out of a bucket, since a cheaper way to it may be in the same bucket. The next
  // pop narrows the buckets or, if they are narrow already, changes to the heap. It drops the entries that
  // cannot lead to a cheaper goal.
  void defer_goal(Entry goal);
  bool has_deferred_goal() const { return goal_key_ != kInfinity; }

  void push(Entry entry);
  // `try_push_at` is a quicker push, for a key whose position lies in the window. It fails if the bucket is
  // full, and does not count the entry: follow a run of them with `count_pushed`, before anything can throw.
  const Window& window() const { return window_; }
  bool try_push_at(double position, Entry entry) {
    return ring_.try_push(static_cast<std::int64_t>(position), entry);
  }
  void count_pushed(std::size_t entries) { in_ring_ += entries; }

  // The least entry or, from buckets, up to `most` of nearly the least. Valid until the next push.
  ASTAR_ALWAYS_INLINE std::span<const Entry> pop(std::size_t most) {
    if (has_deferred_goal() && !exact_) [[unlikely]]
      close_in_on_goal();
    if (exact_) {
      if (heap_.empty()) return {};
      last_ = heap_.pop();
      return {&last_, 1};
    }
    if (in_ring_ > swollen_at_) [[unlikely]]
      narrow();
    if (ring_.is_empty(current_) && !advance()) return {};
    const std::span<const Entry> batch = ring_.pop(current_, most);
    in_ring_ -= batch.size();
    return batch;
  }

  // Once a bucket is used up, takes out the whole of the next, for the caller to put back in its own order.
  bool take_next_bucket(std::vector<Entry>& entries) {
    if (exact_ || !ring_.is_empty(current_) || has_deferred_goal() || !advance()) return false;
    entries.clear();
    empty_into(current_, entries);
    return true;
  }
  void put_back(std::span<const Entry> entries) {
    for (const Entry& entry : entries) ring_.push(current_, entry);
    in_ring_ += entries.size();
  }

 private:
  static constexpr std::size_t kNever = ~std::size_t{0};

  bool advance();
  void close_in_on_goal();
  void narrow();
  void change_scale(double scale, std::size_t bucket);
  void empty_into(std::size_t bucket, std::vector<Entry>& entries);
  void empty_ring();
  void centre_on_heap();
  void move_to(std::size_t bucket);
  void push_to_heap(Entry entry) { heap_.push(entry, order_ += order_step_); }

  ExactHeap heap_;  // beside the buckets, it holds the keys beyond them
  BucketRing ring_;
  Window window_;
  double first_scale_ = 0;
  double least_scale_ = 0;
  std::vector<Entry> moving_;  // from the ring to the heap, or to buckets of another width
  std::size_t current_ = 0;
  std::size_t in_ring_ = 0;
  std::size_t swollen_at_ = kNever;  // more in the ring than this, and its buckets are too wide
  bool exact_ = true;
  Entry last_{};
  double goal_key_ = kInfinity;
  std::uint32_t order_ = 0;
  std::uint32_t order_step_ = 1;
};

inline void Frontier::push(Entry entry) {
  if (!exact_) {
    // Rounding can put a key a hair before the current bucket.
    const double position = std::max(window_.position(entry.key), window_.first);
    if (position < window_.end) {
      ring_.push(static_cast<std::int64_t>(position), entry);
      ++in_ring_;
      return;
    }
  }
  push_to_heap(entry);
}

}  // namespace astar
