#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "solver/map/edit.h"

namespace astar::daemon {

// The last edits of one map, so that a worker's copy can catch up without being sent whole. It keeps nothing
// until somebody has asked. Any thread may use it.
class RecentEdits {
 public:
  // `revision` is the one that the edit made.
  void record(std::uint64_t revision, const Edit& edit) {
    const std::scoped_lock lock(mutex_);
    if (!wanted_) return;
    if (revision != last_revision_ + 1) {
      edits_.clear();
      size_ = 0;
    }
    last_revision_ = revision;
    size_ += size_of(edits_.emplace_back(edit));
    for (; size_ > kMaxSize; edits_.pop_front()) size_ -= size_of(edits_.front());
  }

  // The edits that lead from one revision to a later one, if they are all here.
  std::optional<std::vector<Edit>> between(std::uint64_t from, std::uint64_t to) {
    const std::scoped_lock lock(mutex_);
    wanted_ = true;
    if (to > last_revision_ || last_revision_ - from > edits_.size()) return std::nullopt;
    return std::vector(edits_.end() - static_cast<std::ptrdiff_t>(last_revision_ - from),
                       edits_.end() - static_cast<std::ptrdiff_t>(last_revision_ - to));
  }

 private:
  static constexpr std::size_t kMaxSize = 16'384;
  static std::size_t size_of(const Edit& edit) { return 8 + edit.size(); }

  std::mutex mutex_;
  bool wanted_ = false;
  std::deque<Edit> edits_;
  std::size_t size_ = 0;
  std::uint64_t last_revision_ = 0;
};

}  // namespace astar::daemon
