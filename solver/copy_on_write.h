#pragma once

#include <memory>
#include <utility>

namespace astar {

// Whether nobody else holds the object, so that it may be written to. Nobody may be copying `pointer`.
template <class Value>
bool is_sole_holder(const std::shared_ptr<Value>& pointer) {
  if (pointer.use_count() != 1) return false;
  // use_count orders nothing. Releasing a reference does, after the reads of everyone who released before.
  std::shared_ptr<Value>(pointer).reset();
  return true;
}

// A value that copies share until one of them writes to it.
template <class Value>
class CopyOnWrite {
 public:
  explicit CopyOnWrite(Value value = {}) : value_(std::make_shared<Value>(std::move(value))) {}

  const Value& operator*() const { return *value_; }
  const Value* operator->() const { return value_.get(); }
  Value& own() {
    if (!is_sole_holder(value_)) value_ = std::make_shared<Value>(*value_);
    return *value_;
  }

 private:
  std::shared_ptr<Value> value_;
};

}  // namespace astar
