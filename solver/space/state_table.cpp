#include "solver/space/state_table.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <new>
#include <span>

namespace astar {
namespace {

// Fresh pages cost a search of thousands of states as much as all the rest of it. When small searches all ask
// for one size, the allocator hands the same warm block from each to the next.
constexpr std::size_t kLeastBytes = std::size_t{4} << 20U;

}  // namespace

StateTable::~StateTable() { std::free(nodes_); }

void StateTable::allocate_at_least(std::size_t bytes) {
  bytes = std::max(bytes, kLeastBytes);
  if (bytes <= allocated_bytes_) return;
  void* block = std::realloc(nodes_, bytes);
  if (block == nullptr) throw std::bad_alloc();
  nodes_ = static_cast<Node*>(block);
  allocated_bytes_ = bytes;
  if (bytes == kLeastBytes) return;
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(block) % getpagesize();
  madvise(static_cast<char*>(block) - into_page, bytes + into_page, MADV_HUGEPAGE);  // only a hint
}

void StateTable::reserve(std::size_t capacity) {
  allocate_at_least(bytes_for(capacity));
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
