#include "solver/search/label_memory.h"

#include <sys/mman.h>

#include <cstring>
#include <new>
#include <utility>

namespace astar {

LabelMemory::LabelMemory(std::size_t bytes)
    : bytes_(bytes),
      data_(
          mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
  if (data_ == MAP_FAILED) throw std::bad_alloc();
}

LabelMemory::~LabelMemory() { munmap(data_, bytes_); }

void LabelMemory::expect_dense_use() {
  // A huge page costs about as much as a hundred small ones, and a search touches one for each row
  // that it crosses. On a larger map, a huge page holds too few rows to pay.
  constexpr std::size_t kMostForHugePages = std::size_t{32} << 20U;
  if (!std::exchange(is_dense_, true) && bytes_ <= kMostForHugePages)
    madvise(data_, bytes_, MADV_HUGEPAGE);  // only a hint
}

void LabelMemory::wipe() {
  // Dropping the pages costs only as much as was touched, but is refused where memory is locked.
  if (madvise(data_, bytes_, MADV_DONTNEED) != 0) std::memset(data_, 0, bytes_);
  epoch_ = 0;
}

}  // namespace astar
