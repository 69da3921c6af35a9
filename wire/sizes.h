#pragma once

// The sizes that keep every reply under the 4 MiB that a stock gRPC client accepts.

#include <cstddef>

namespace astar::wire {

// A message that gathers small items is sent once it has this much. Larger ones fall out of the cache.
inline constexpr std::size_t kFullMessageBytes = std::size_t{256} << 10U;
// The answers of a batch are cheap to make and dear to send, so they gain from fewer, larger messages.
inline constexpr std::size_t kFullAnswersBytes = std::size_t{512} << 10U;
// A longer path travels in parts. One this long still fits a message that was nearly full.
inline constexpr std::size_t kMaxPathBytes = std::size_t{3} << 20U;
inline constexpr std::size_t kMaxNodeNameBytes = 2048;
inline constexpr std::size_t kMaxStartedGoals = 1000;
inline constexpr std::size_t kMaxCostsPerRow = 100'000;

}  // namespace astar::wire
