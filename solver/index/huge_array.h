#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>

namespace astar::indexing {

// A zeroed array that is read at random. On huge pages, a look-up misses the cache but not the TLB too.
// Pages that are never written take no memory.
template <class T>
class HugeArray {
 public:
  HugeArray() = default;
  explicit HugeArray(std::size_t size) {
    if (size == 0) return;
    const std::size_t bytes = size * sizeof(T);
    void* memory =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, bytes, MADV_HUGEPAGE);
    items_ = {static_cast<T*>(memory), Unmap{bytes}};
  }

  T* data() { return items_.get(); }
  const T* data() const { return items_.get(); }
  T& operator[](std::size_t i) { return data()[i]; }
  const T& operator[](std::size_t i) const { return data()[i]; }
  std::size_t bytes() const { return items_ ? items_.get_deleter().bytes : 0; }

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(T* items) const { munmap(items, bytes); }
  };

  std::unique_ptr<T, Unmap> items_{nullptr, Unmap{0}};
};

}  // namespace astar::indexing
