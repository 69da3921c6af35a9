#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <utility>

namespace astar::daemon {

// A bounded amount that threads share. It must outlive its shares.
class Quota {
 public:
  explicit Quota(std::size_t limit) : limit_(limit) {}
  std::size_t limit() const { return limit_; }
  std::size_t used() const { return used_; }
  std::size_t available() const { return limit_ - std::min(used(), limit_); }
  bool overdrawn() const { return used_ > limit_; }

  // What one holder has taken. It starts at nothing and is given back on destruction.
  class Share {
   public:
    explicit Share(Quota& quota) : quota_(&quota) {}
    Share(Share&& other) noexcept : quota_(other.quota_), size_(std::exchange(other.size_, 0)) {}
    Share& operator=(Share&&) = delete;
    ~Share() { quota_->used_ -= size_; }

    std::size_t size() const { return size_; }

    // Returns false, and changes nothing, if there is not enough left.
    [[nodiscard]] bool resize(std::size_t size) {
      std::size_t used = quota_->used_;
      do {
        if (size > size_ && size - size_ > quota_->limit_ - std::min(used, quota_->limit_)) return false;
      } while (!quota_->used_.compare_exchange_weak(used, used - size_ + size));
      size_ = size;
      return true;
    }
    // Sets the size of memory that is already in use, even if that passes the limit.
    void record(std::size_t size) { quota_->used_ += size - std::exchange(size_, size); }

   private:
    Quota* quota_;
    std::size_t size_ = 0;
  };

 private:
  std::size_t limit_;
  std::atomic<std::size_t> used_ = 0;
};

}  // namespace astar::daemon
