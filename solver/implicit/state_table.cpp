#include "solver/implicit/state_table.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <new>
#include <utility>

#include "solver/system.h"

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
  if (bytes != kLeastBytes) prefer_huge_pages(block, bytes);
}

void StateTable::reserve(std::size_t capacity) {
  allocate_at_least(bytes_for(capacity));
  const std::size_t slot_count = capacity * kSlotsPerNode;
  slots_ = reinterpret_cast<Slot*>(nodes_ + capacity);
  std::fill_n(slots_, slot_count, 0);
  capacity_ = capacity;
  last_slot_ = slot_count - 1;
  tag_bits_ = ~static_cast<Slot>(capacity - 1);
  shift_ = 64 - std::countr_zero(slot_count);
  constexpr NodeId kAhead = 16;
  for (const NodeId count = std::exchange(size_, 1); size_ < count;) {
    ASTAR_PREFETCH(&slots_[hash(nodes_[std::min(size_ + kAhead, count - 1)].state) >> shift_]);
    add(nodes_[size_].state);
  }
}

}  // namespace astar
