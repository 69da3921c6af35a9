#pragma once

#include <algorithm>
#include <cstddef>

namespace astar {

// Makes room for `count` more items. Unlike `reserve`, it grows by strides, so that repeating it is cheap.
template <class Vector>
void reserve_more(Vector& items, std::size_t count) {
  if (items.size() + count > items.capacity())
    items.reserve(items.size() + std::max(count, items.size() / 2));
}

}  // namespace astar
