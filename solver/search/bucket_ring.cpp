#include "solver/search/bucket_ring.h"

namespace astar {

void BucketRing::reserve() {
  if (buckets_.back().end != nullptr) return;
  for (Bucket& bucket : buckets_) {
    if (bucket.end == nullptr) add_chunk(bucket);
  }
}

void BucketRing::add_chunk(Bucket& bucket) {
  if (spare_ == nullptr) {
    for (Chunk& chunk : *slabs_.emplace_back(std::make_unique_for_overwrite<Slab>())) {
      chunk.below = spare_;
      spare_ = &chunk;
    }
  }
  Chunk* chunk = spare_;
  spare_ = chunk->below;
  chunk->below = bucket.end == nullptr ? nullptr : chunk_of(bucket);
  bucket = {chunk->entries.data(), chunk->entries.data() + kChunkEntries};
}

// Takes all of the top chunk, and makes up the number from the one below.
std::span<const Entry> BucketRing::pop_across(Bucket& bucket, std::size_t most) {
  Chunk* chunk = chunk_of(bucket);
  const std::size_t on_top = bucket.top - chunk->entries.data();
  bucket.end = chunk->below->entries.data() + kChunkEntries;
  bucket.top = bucket.end - (most - on_top);
  std::copy_n(chunk->entries.data(), on_top, std::copy(bucket.top, bucket.end, gathered_.data()));
  chunk->below = spare_;
  spare_ = chunk;
  return {gathered_.data(), most};
}

}  // namespace astar
