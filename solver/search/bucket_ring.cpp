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

void BucketRing::drop_chunk(Bucket& bucket) {
  Chunk* chunk = chunk_of(bucket);
  bucket.top = bucket.end = chunk->below->entries.data() + kChunkEntries;
  chunk->below = spare_;
  spare_ = chunk;
}

}  // namespace astar
