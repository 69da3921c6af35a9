#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "solver/search/exact_heap.h"

namespace astar {

// A circle of stacks. Each has a little room of its own, and then moves into chunks from a shared store, so
// memory follows the entries alive at once.
class BucketRing {
 public:
  static constexpr std::size_t kBuckets = 256;
  static constexpr std::size_t kMaxPop = 32;

  BucketRing();
  BucketRing(const BucketRing&) = delete;
  BucketRing& operator=(const BucketRing&) = delete;
  ~BucketRing() = default;

  bool is_empty(std::size_t index) const {
    const Bucket& bucket = buckets_[index % kBuckets];
    return bucket.top == bucket.bottom;
  }

  // Fails when the bucket needs a chunk.
  bool try_push(std::size_t index, Entry entry) {
    Bucket& bucket = buckets_[index % kBuckets];
    if (bucket.top == bucket.end) [[unlikely]]
      return false;
    *bucket.top++ = entry;
    return true;
  }

  void push(std::size_t index, Entry entry) {
    while (!try_push(index, entry)) add_chunk(buckets_[index % kBuckets]);
  }

  // Up to `most` of a bucket's newest entries. They stay valid until the next push or pop.
  std::span<const Entry> pop(std::size_t index, std::size_t most) {
    Bucket& bucket = buckets_[index % kBuckets];
    const std::size_t count = std::min<std::size_t>(most, bucket.top - bucket.bottom);
    if (bucket.below != nullptr && bucket.top - count == bucket.bottom) [[unlikely]]
      return pop_across(bucket, most);
    bucket.top -= count;
    return {bucket.top, count};
  }

  // Takes back an empty bucket's chunk, so that the next to need one finds it in the cache.
  void release(std::size_t index) {
    Bucket& bucket = buckets_[index % kBuckets];
    if (!has_chunk(bucket)) return;
    spare_top_chunk(bucket);
    move_home(index % kBuckets);
  }

  // Empties a bucket, and returns how many entries it had.
  std::size_t discard(std::size_t index) {
    Bucket& bucket = buckets_[index % kBuckets];
    std::size_t count = 0;
    while (bucket.below != nullptr) [[unlikely]]
      count += pop(index, kMaxPop).size();
    count += std::exchange(bucket.top, bucket.bottom) - bucket.bottom;
    release(index);
    return count;
  }

  std::size_t bytes() const { return sizeof homes_ + (chunks_.size() * sizeof(Chunk)); }

 private:
  static constexpr std::size_t kHomeEntries = 16;
  static constexpr std::size_t kChunkEntries = 256;

  struct Chunk {
    std::array<Entry, kChunkEntries> entries;
    Chunk* below;
  };
  // A stack, either in its own small array in `homes_` or in a chain of chunks, of which all but the top are
  // full.
  struct Bucket {
    Entry* top;
    Entry* end;
    Entry* bottom;
    Chunk* below;
  };

  static bool has_chunk(const Bucket& bucket) { return bucket.end - bucket.bottom == kChunkEntries; }
  void move_home(std::size_t index);
  void add_chunk(Bucket& bucket);
  void spare_top_chunk(const Bucket& bucket);
  std::span<const Entry> pop_across(Bucket& bucket, std::size_t most);

  std::array<Bucket, kBuckets> buckets_;
  Chunk* spare_ = nullptr;
  std::array<Entry, kMaxPop> gathered_;
  std::vector<std::unique_ptr<Chunk>> chunks_;
  std::array<std::array<Entry, kHomeEntries>, kBuckets> homes_;
};

}  // namespace astar
