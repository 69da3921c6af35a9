#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/map/grid.h"
#include "solver/search/label_memory.h"
#include "solver/space/labels.h"

namespace astar {

// Labels for a search that touches few cells, far apart. Each would have a cache line and often a page to
// itself, so they go into a small table by hash, and to the cell's own slot only when that place is taken.
class SparseLabels {
 public:
#pragma pack(push, 2)
  struct Link {
    NodeId cell;
    std::uint16_t tag;  // with the label's place in the small table, this tells whose it is
  };
#pragma pack(pop)
  using Label = astar::Label<Link>;

  static std::size_t label_count(const Grid& grid) { return kSmall + grid.slot_count(); }

  SparseLabels(LabelMemory& memory, const Grid& grid)
      : memory_(memory), labels_(memory.as<Label>()), row_correction_(grid.stride() - cell_at(0, 1)) {}

  void begin(Relink relink) { labeller_.begin(memory_.next_epoch(Labeller<Link>::kEpochs), relink); }
  const Labeller<Link>& labeller() const { return labeller_; }

  [[gnu::always_inline]] Label& operator[](NodeId cell) const {
    const std::size_t slot = slot_of(cell);
    Label& label = labels_[scrambled(slot) >> kTagBits];
    if (!labeller_.is_seen(label) | (label.parent.tag == tag(slot))) [[likely]]
      return label;
    return labels_[kSmall + slot];
  }

  [[gnu::always_inline]] bool relax(NodeId cell, double g, NodeId parent) {
    return labeller_.relax((*this)[cell], g, {parent, tag(slot_of(cell))});
  }

 private:
  static constexpr unsigned kSlotBits = 29;
  static constexpr unsigned kTagBits = 15;
  static constexpr std::size_t kSmall = std::size_t{1} << (kSlotBits - kTagBits);
  static_assert(kMaxGridCells + (32 * kMaxGridSide) < std::int64_t{1} << kSlotBits);

  std::size_t slot_of(NodeId cell) const { return ((cell >> 16U) * row_correction_) + cell; }
  // One to one, since the factor is odd.
  static std::size_t scrambled(std::size_t slot) { return (slot * 0x13C6EF37U) & ((1U << kSlotBits) - 1); }
  static std::uint16_t tag(std::size_t slot) { return scrambled(slot) & ((1U << kTagBits) - 1); }

  LabelMemory& memory_;
  Label* labels_;
  std::ptrdiff_t row_correction_;
  Labeller<Link> labeller_;
};

}  // namespace astar
