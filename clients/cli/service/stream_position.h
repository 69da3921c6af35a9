#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "solver/fail.h"

namespace astar::cli {

// How much of a streamed reply has been passed on, so that a call which is made again can carry on from
// there. On one revision, every replica sends the same items in the same order.
class StreamPosition {
 public:
  void restart() { received_ = 0; }

  void note_revision(std::uint64_t revision) {
    if (passed_on_ > 0 && revision != revision_) {
      fail(Fault::conflict, "the daemon went away, and the map has changed since; run the command again");
    }
    revision_ = revision;
  }
  std::uint64_t revision() const { return revision_; }

  // Counts the next items, and returns how many of them came before.
  std::size_t repeats_among(std::size_t count) {
    const std::size_t repeats = std::min(count, passed_on_ - received_);
    received_ += count;
    passed_on_ = std::max(passed_on_, received_);
    return repeats;
  }

 private:
  std::size_t received_ = 0;
  std::size_t passed_on_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace astar::cli
