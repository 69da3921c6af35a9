#pragma once

#include <cstddef>
#include <cstdint>

namespace astar {

// Memory for a label per node. Pages cost nothing until they are touched, and a label carries the number of
// the search that wrote it, so nothing is cleared between searches.
class LabelMemory {
 public:
  explicit LabelMemory(std::size_t bytes);
  LabelMemory(const LabelMemory&) = delete;
  LabelMemory& operator=(const LabelMemory&) = delete;
  ~LabelMemory();

  template <class Label>
  Label* as() const {
    return static_cast<Label*>(data_);
  }
  std::size_t bytes() const { return bytes_; }

  // For a search that touches the labels of neighbours, and not a few here and there.
  void expect_dense_use();

  // A number from 1 to `highest` that is above every one in the labels, which start as zeros.
  std::uint32_t next_epoch(std::uint32_t highest) {
    if (epoch_ >= highest) wipe();
    return ++epoch_;
  }

 private:
  void wipe();

  std::size_t bytes_;
  void* data_;
  std::uint32_t epoch_ = 0;
  bool is_dense_ = false;
};

}  // namespace astar
