#pragma once

#include <cstddef>

#include "solver/map/node.h"

namespace astar {

// The least of a changing set of numbers. Counting its copies means that an edit seldom forces a rescan.
class Lowest {
 public:
  void add(double value, std::size_t copies = 1) {
    if (value < value_) {
      value_ = value;
      copies_ = 0;
    }
    copies_ += value == value_ ? copies : 0;
  }

  void remove(double value) { copies_ -= static_cast<std::size_t>(value == value_); }

  // A lower bound at all times, and the least unless `needs_rescan`.
  double value() const { return value_; }
  bool needs_rescan() const { return copies_ == 0 && value_ != kInfinity; }

 private:
  double value_ = kInfinity;
  std::size_t copies_ = 0;
};

}  // namespace astar
