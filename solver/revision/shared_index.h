#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "solver/index/index.h"

namespace astar {

// An index with the cursors that searches have finished with, which are too costly to make for one query.
class SharedIndex {
 public:
  struct GiveBack {
    SharedIndex* owner;
    void operator()(Index::Cursor* cursor) const noexcept {
      const std::scoped_lock lock(owner->mutex_);
      owner->idle_.emplace_back(cursor);
    }
  };
  using Lease = std::unique_ptr<Index::Cursor, GiveBack>;

  explicit SharedIndex(std::shared_ptr<const Index> index) : index_(std::move(index)) {}

  const Index& index() const { return *index_; }

  Lease lease() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) {
      idle_.reserve(2 * ++made_);  // so that giving one back cannot throw
      idle_.push_back(index_->cursor());
    }
    Lease cursor(idle_.back().release(), GiveBack{this});
    idle_.pop_back();
    unused_ = std::min(unused_, idle_.size());
    return cursor;
  }

  // Frees the cursors that no search has used since the last call.
  void release_unused() {
    const std::scoped_lock lock(mutex_);
    idle_.erase(idle_.begin(), idle_.begin() + static_cast<std::ptrdiff_t>(unused_));
    made_ -= std::exchange(unused_, idle_.size());
  }

 private:
  std::shared_ptr<const Index> index_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Index::Cursor>> idle_;
  std::size_t made_ = 0;
  std::size_t unused_ = 0;  // how many of the first in `idle_`
};

}  // namespace astar
