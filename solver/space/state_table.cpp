#include "solver/space/state_table.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <new>
#include <span>

namespace astar {
namespace {

// Fresh pages cost a search of thousands of states as much as all the rest of it. So the process keeps the
// start of the last table's mapping, whose content means nothing, for the next.
constexpr std::size_t kSpareBytes = std::size_t{4} << 20U;
std::atomic<void*> spare_mapping = nullptr;

void* checked(void* mapping) {
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  return mapping;
}

}  // namespace

StateTable::~StateTable() {
  if (nodes_ == nullptr) return;
  if (mapped_bytes_ > kSpareBytes)
    munmap(reinterpret_cast<char*>(nodes_) + kSpareBytes, mapped_bytes_ - kSpareBytes);
  if (void* displaced = spare_mapping.exchange(nodes_)) munmap(displaced, kSpareBytes);
}

void StateTable::map_at_least(std::size_t bytes) {
  if (nodes_ == nullptr) {
    void* mapping = spare_mapping.exchange(nullptr);
    if (mapping == nullptr) {
      mapping =
          checked(mmap(nullptr, kSpareBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    }
    nodes_ = static_cast<Node*>(mapping);
    mapped_bytes_ = kSpareBytes;
  }
  if (bytes <= mapped_bytes_) return;
  nodes_ = static_cast<Node*>(checked(mremap(nodes_, mapped_bytes_, bytes, MREMAP_MAYMOVE)));
  mapped_bytes_ = bytes;
  madvise(nodes_, bytes, MADV_HUGEPAGE);  // only a hint
}

void StateTable::reserve(std::size_t capacity) {
  map_at_least(bytes_for(capacity));
  // The old slots now lie where no node has come yet, clear of the new ones.
  static_assert(bytes_for(1) <= 2 * sizeof(Node));
  const std::span old(reinterpret_cast<Slot*>(nodes_ + capacity_), capacity_ * kSlotsPerNode);
  std::size_t used = 0;
  for (const Slot slot : old) {
    old[used] = slot;
    used += static_cast<std::size_t>(slot.node != 0);
  }

  const std::size_t slot_count = capacity * kSlotsPerNode;
  slots_ = reinterpret_cast<Slot*>(nodes_ + capacity);
  std::fill_n(slots_, slot_count, Slot{});
  capacity_ = capacity;
  last_slot_ = slot_count - 1;
  shift_ = 32 - std::countr_zero(slot_count);
  // They are nearly in order of hash, so this is one pass through memory.
  for (const Slot slot : old.first(used)) {
    std::size_t at = slot.hash >> shift_;
    while (slots_[at].node != 0) at = (at + 1) & last_slot_;
    slots_[at] = slot;
  }
}

}  // namespace astar
