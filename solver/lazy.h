#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "solver/checkpoint.h"

namespace astar {

// A value that is built when it is first needed. Any thread may use it. A copy starts empty, so the value may
// refer to the object that holds it.
template <class Value>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy& /*other*/) noexcept {}
  Lazy& operator=(const Lazy& /*other*/) noexcept {  // NOLINT(*-unhandled-self-assignment)
    built_ = nullptr;
    value_.reset();
    return *this;
  }
  ~Lazy() = default;

  // One thread calls `make` for a shared pointer while the others wait. If that throws, the next one tries.
  template <class Make>
  Value& get(Make make, const Checkpoint& checkpoint = {}) const {
    if (Value* value = if_built()) return *value;
    mutex_.lock(checkpoint);
    const std::scoped_lock lock(std::adopt_lock, mutex_);
    if (!value_) value_ = make();
    built_ = value_.get();
    return *value_;
  }
  Value* if_built() const { return built_; }

 private:
  mutable InterruptibleMutex mutex_;
  mutable std::shared_ptr<Value> value_;
  mutable std::atomic<Value*> built_ = nullptr;
};

}  // namespace astar
