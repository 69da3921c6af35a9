#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/index/hub_labels.h"

namespace astar::indexing {

// Finds the costs between some terminals and the vertices of all the fronts above them, in one pass with no
// queue. Its `visits` have children before parents, and each must be crossed in its turn.
class UpwardSearch {
 public:
  struct Visit {
    FrontId front;
    std::uint32_t costs;  // where those of its members begin
    std::uint32_t slot;
    std::uint32_t first_row = 0;
    std::uint32_t last_row = 0;
  };

  UpwardSearch(const Hierarchy& hierarchy, Side side) : hierarchy_(hierarchy), side_(side) {}

  // With labels, it stops at the first fronts that have them, and leaves out the terminals there.
  void begin(std::span<const Terminal> terminals, const HubLabels* labels = nullptr);
  std::span<Visit> visits() { return visits_; }
  // Null for a front that is above no terminal.
  Visit* visit_to(FrontId front) {
    const Slot& slot = slots_[slot_for(front)];
    return slot.front == kNone ? nullptr : &visits_[slot.visit];
  }

  // By position, and without crossing the front itself.
  const double* costs_at(const Visit& visit) const { return &costs_[visit.costs]; }
  // Chooses the own vertices that cost less than the bound, each with its row of shortcuts.
  std::span<const Row> enter(Visit& visit, double bound);
  // Goes on from those to the boundary, and hands that to the parent.
  void cross(const Visit& visit);
  void enter_and_cross(Visit& visit, double bound) {
    enter(visit, bound);
    cross(visit);
  }
  // For a forward search: the costs of the own vertices, by way of each other too. They last until the next
  // call.
  std::span<const double> costs_within(const Visit& visit);
  // The row by which a cost was reached, if any. `column` counts from the first of the front's members.
  const Row* row_to(const Visit& visit, std::uint32_t column, double cost) const;

  // Appends the shortcuts from an own vertex down to a terminal, and returns which that is.
  std::uint32_t trace(const Visit& visit, std::uint32_t position, std::vector<Piece>& shortcuts) const;

 private:
  // Where a cost came from: a position in a child's visit or, if `visit` is kNone, a terminal.
  struct Source {
    std::uint32_t visit;
    std::uint32_t position;
  };

  struct Slot {
    FrontId front = kNone;
    std::uint32_t visit = 0;
  };

  std::size_t slot_for(FrontId front) const {
    std::size_t slot = (front * 0x9E3779B1U) >> shift_;
    while (slots_[slot].front != front && slots_[slot].front != kNone) slot = (slot + 1) & (kNone >> shift_);
    return slot;
  }
  bool try_begin(std::span<const Terminal> terminals, const HubLabels* labels);
  void offer(std::size_t place, double cost, Source source);

  const Hierarchy& hierarchy_;
  const MinPlus& loops_ = min_plus();
  Side side_;
  std::vector<Visit> visits_;
  // Open addressing. An array by front would miss the cache as often as all the rest of a search.
  unsigned shift_ = 24;
  std::vector<Slot> slots_ = std::vector<Slot>(256);
  std::vector<double> costs_;
  std::vector<Source> sources_;
  std::vector<Row> rows_;
  std::uint32_t row_count_ = 0;
  std::vector<double> within_;
};

}  // namespace astar::indexing
