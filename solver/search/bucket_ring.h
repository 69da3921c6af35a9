#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "solver/search/exact_heap.h"

namespace astar {

// A circle of stacks. They draw on one store of chunks, so memory follows the entries alive at once.
class BucketRing {
 public:
  static constexpr std::size_t kBuckets = 256;
  static constexpr std::size_t kChunkEntries = 32;

  bool is_empty(std::size_t index) const {
    const Bucket& bucket = buckets_[index % kBuckets];
    return bucket.top == bucket.end - kChunkEntries;
  }

  void push(std::size_t index, Entry entry) {
    Bucket& bucket = buckets_[index % kBuckets];
    if (bucket.top == bucket.end) [[unlikely]]
      add_chunk(bucket);
    *bucket.top++ = entry;
  }

  // Up to `most` of a bucket's newest entries. They stay valid until the next push or pop.
  std::span<const Entry> pop(std::size_t index, std::size_t most) {
    Bucket& bucket = buckets_[index % kBuckets];
    Entry* const bottom = bucket.end - kChunkEntries;
    const std::size_t count = std::min<std::size_t>(most, bucket.top - bottom);
    if ((bucket.top - count == bottom) & (chunk_of(bucket)->below != nullptr))
      return pop_across(bucket, most);
    bucket.top -= count;
    return {bucket.top, count};
  }

  // Gives every bucket its first chunk. Searches that stay on the heap do not pay for this.
  void reserve();
  std::size_t bytes() const { return slabs_.size() * sizeof(Slab); }

 private:
  struct Chunk {
    std::array<Entry, kChunkEntries> entries;
    Chunk* below;
  };
  struct Bucket {
    Entry* top = nullptr;
    Entry* end = nullptr;
  };
  using Slab = std::array<Chunk, 64>;

  static Chunk* chunk_of(const Bucket& bucket) {
    return reinterpret_cast<Chunk*>(bucket.end - kChunkEntries);
  }
  void add_chunk(Bucket& bucket);
  std::span<const Entry> pop_across(Bucket& bucket, std::size_t most);

  std::array<Bucket, kBuckets> buckets_;
  Chunk* spare_ = nullptr;
  std::array<Entry, kChunkEntries> gathered_;
  std::vector<std::unique_ptr<Slab>> slabs_;
};

}  // namespace astar
