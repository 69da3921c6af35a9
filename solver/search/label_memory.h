#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "solver/system.h"

namespace astar {

// Memory for a label per node. Pages cost nothing until they are touched, and a label carries the number of
// the search that wrote it, so nothing is cleared between searches.
class LabelMemory {
 public:
  explicit LabelMemory(std::size_t bytes) : pages_(bytes) {}

  template <class Label>
  Label* as() const {
    return static_cast<Label*>(pages_.data());
  }
  std::size_t bytes() const { return pages_.bytes(); }

  // For a search that touches the labels of neighbours, and not a few here and there. Its first queries then
  // take about a quarter less time.
  void expect_dense_use() {
    if (!std::exchange(is_dense_, true) && bytes() <= kMostForHugePages)
      prefer_huge_pages(pages_.data(), bytes());
  }

  // A number from 1 to `highest` that is above every one in the labels, which start as zeros.
  std::uint32_t next_epoch(std::uint32_t highest) {
    if (epoch_ >= highest) {
      epoch_ = UINT32_MAX;  // if clearing fails, the next search tries again
      pages_.clear();
      epoch_ = 0;
      if (std::exchange(is_dense_, false)) expect_dense_use();
    }
    return ++epoch_;
  }

 private:
  // A huge page costs about as much as a hundred small ones, and a search touches a page for each row that it
  // crosses. On a larger map, a huge page holds too few rows to pay.
  static constexpr std::size_t kMostForHugePages = std::size_t{32} << 20U;

  ZeroedPages pages_;
  std::uint32_t epoch_ = 0;
  bool is_dense_ = false;
};

}  // namespace astar
