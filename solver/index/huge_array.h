#pragma once

#include <memory>
#include <vector>

#include "solver/system.h"

namespace astar::indexing {

template <class T>
struct HugePageAllocator {
  using value_type = T;

  HugePageAllocator() = default;
  template <class Other>
  HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}
  bool operator==(const HugePageAllocator&) const = default;

  T* allocate(std::size_t count) {
    T* items = std::allocator<T>().allocate(count);
    prefer_huge_pages(items, count * sizeof(T));
    return items;
  }
  void deallocate(T* items, std::size_t count) { std::allocator<T>().deallocate(items, count); }
};

// An array that is read at random. On huge pages, a look-up misses the cache but not the TLB too.
template <class T>
using HugeArray = std::vector<T, HugePageAllocator<T>>;

}  // namespace astar::indexing
