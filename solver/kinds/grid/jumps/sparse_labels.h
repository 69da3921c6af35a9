#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/kinds/grid/grid.h"
#include "solver/portable/compiler.h"
#include "solver/search/label_memory.h"
#include "solver/search/labels.h"

namespace astar {

// Labels for a search that touches few cells, far apart. In a table by cell, each would need a page to
// itself, and faulting those in makes a program's first queries three times as slow. So a label goes into a
// small hash table, and into the table by cell only when both of its places there are taken. Corners
// that have numbers need neither: their labels stand in a row.
class SparseLabels {
 public:
#pragma pack(push, 2)
  struct Link {
    NodeId cell;
    // With the label's place in the small table, this tells whose it is. A corner's is the caller's to use.
    std::uint16_t tag;
  };
#pragma pack(pop)
  using Label = astar::Label<Link>;

  struct Key {
    std::uint32_t corner;  // or 0
    std::uint32_t slot;
  };

  static std::size_t label_count(const Grid& grid, std::size_t corners) {
    return corners + kSmall + grid.slot_count();
  }

  SparseLabels(LabelMemory& memory, std::size_t corners)
      : memory_(memory), corners_(memory.as<Label>()), labels_(corners_ + corners) {}

  void begin(Relink relink) { labeller_.begin(memory_.next_epoch(Labeller<Link>::kEpochs), relink); }
  const Labeller<Link>& labeller() const { return labeller_; }

  ASTAR_ALWAYS_INLINE Label& operator[](Key key) const { return *find(key).label; }

  ASTAR_ALWAYS_INLINE bool relax(Key key, double g, NodeId parent, unsigned corner_tag) {
    const Place place = find(key);
    return labeller_.relax(*place.label, g,
                           {parent, key.corner != 0 ? static_cast<std::uint16_t>(corner_tag) : place.tag});
  }

 private:
  static constexpr unsigned kSlotBits = 29;
  static constexpr unsigned kTagBits = 15;
  static constexpr unsigned kSecondChoice = 1U << kTagBits;
  static constexpr std::size_t kSmall = std::size_t{1} << (kSlotBits - kTagBits);
  static_assert(kMaxGridCells + (32 * kMaxGridSide) < std::int64_t{1} << kSlotBits);

  struct Place {
    Label* label;
    std::uint16_t tag;
  };

  ASTAR_ALWAYS_INLINE Place find(Key key) const {
    if (key.corner != 0) [[likely]]
      return {corners_ + key.corner, 0};
    const std::size_t slot = key.slot;
    // One to one, since the factor is odd.
    const std::size_t scrambled = (slot * 0x13C6EF37U) & ((1U << kSlotBits) - 1);
    const std::size_t index = scrambled >> kTagBits;
    const Place first{labels_ + index, static_cast<std::uint16_t>(scrambled & (kSecondChoice - 1))};
    if (is_free_or_own(first)) [[likely]]
      return first;
    const Place second{labels_ + (index ^ 1U), static_cast<std::uint16_t>(first.tag | kSecondChoice)};
    return is_free_or_own(second) ? second : Place{labels_ + kSmall + slot, 0};
  }

  bool is_free_or_own(Place place) const {
    return !labeller_.is_seen(*place.label) | (place.label->parent.tag == place.tag);
  }

  LabelMemory& memory_;
  Label* corners_;
  Label* labels_;
  Labeller<Link> labeller_;
};

}  // namespace astar
