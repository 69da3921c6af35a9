#pragma once

#include <algorithm>

#include "solver/method/method.h"

namespace astar {

// Gives a plain search as long as the index would take, and only then turns to the index. So a query between
// near places does not pay for the size of the index, and one that must go a long way round takes twice the
// index's time at most.
class HeadStart final : public CompoundMethod {
 public:
  Method& between(Method& plain, Method& indexed, std::uint64_t effort) {
    indexed_ = &indexed;
    slices_ = (effort / kSlice) + 1;
    return around(plain);
  }

  void begin() override {
    slices_left_ = slices_;
    switch_to(*first_);
  }

  std::optional<Outcome> advance(std::uint64_t budget) override {
    if (current_ == indexed_) return current_->advance(budget);
    for (; slices_left_ > 0 && budget > 0; --slices_left_, budget -= std::min(budget, kSlice)) {
      if (const std::optional<Outcome> outcome = current_->advance(kSlice)) return outcome;
    }
    if (slices_left_ == 0) switch_to(*indexed_);
    return std::nullopt;
  }

 private:
  // Always whole, so that which method answers does not depend on the caller's budgets.
  static constexpr std::uint64_t kSlice = 64;

  Method* indexed_ = nullptr;
  std::uint64_t slices_ = 0;
  std::uint64_t slices_left_ = 0;
};

}  // namespace astar
