#include "solver/search/bucket_ring.h"

#include <utility>

namespace astar {

BucketRing::BucketRing() {
  for (std::size_t index = 0; index < kBuckets; ++index) move_home(index);
}

void BucketRing::move_home(std::size_t index) {
  Entry* const home = homes_[index].data();
  buckets_[index] = {home, home + kHomeEntries, home, nullptr};
}

void BucketRing::add_chunk(Bucket& bucket) {
  Chunk* chunk = spare_ != nullptr ? std::exchange(spare_, spare_->below)
                                   : chunks_.emplace_back(std::make_unique_for_overwrite<Chunk>()).get();
  chunk->below = has_chunk(bucket) ? reinterpret_cast<Chunk*>(bucket.bottom) : nullptr;
  Entry* const bottom = chunk->entries.data();
  Entry* const top = has_chunk(bucket) ? bottom : std::copy_n(bucket.bottom, kHomeEntries, bottom);
  bucket = {top, bottom + kChunkEntries, bottom, chunk->below};
}

void BucketRing::spare_top_chunk(const Bucket& bucket) {
  auto* chunk = reinterpret_cast<Chunk*>(bucket.bottom);
  chunk->below = std::exchange(spare_, chunk);
}

// Takes all of the top chunk, and makes up the number from the one below.
std::span<const Entry> BucketRing::pop_across(Bucket& bucket, std::size_t most) {
  const std::span<const Entry> on_top(bucket.bottom, bucket.top);
  spare_top_chunk(bucket);
  Entry* const bottom = bucket.below->entries.data();
  Entry* const end = bottom + kChunkEntries;
  bucket = {end - (most - on_top.size()), end, bottom, bucket.below->below};
  std::ranges::copy(on_top, std::copy(bucket.top, end, gathered_.data()));
  return {gathered_.data(), most};
}

}  // namespace astar
