#pragma once

#include "solver/system.h"

namespace astar::indexing {

// A zeroed array that is read at random. On huge pages, a look-up misses the cache but not the TLB too.
template <class T>
class HugeArray {
 public:
  HugeArray() = default;
  explicit HugeArray(std::size_t size) : pages_(size * sizeof(T)) {
    prefer_huge_pages(pages_.data(), bytes());
  }

  T& operator[](std::size_t i) const { return static_cast<T*>(pages_.data())[i]; }
  std::size_t bytes() const { return pages_.bytes(); }

 private:
  ZeroedPages pages_;
};

}  // namespace astar::indexing
