#pragma once

#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace astar::daemon {

// Objects that are costly to make and that one thread uses at a time, such as the searches of a batch.
template <class Object>
class ObjectPool {
 public:
  // Makes the first at once, so that what `make` throws for bad input is thrown here.
  explicit ObjectPool(std::function<Object()> make) : make_(std::move(make)) { idle_.push_back(make_()); }

  Object take() {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
      lock.unlock();
      return make_();
    }
    Object object = std::move(idle_.back());
    idle_.pop_back();
    return object;
  }

  void give_back(Object object) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(object));
  }

 private:
  std::function<Object()> make_;
  std::mutex mutex_;
  std::vector<Object> idle_;
};

}  // namespace astar::daemon
