#pragma once

#include <functional>

#include "solver/kinds/grid/steps/uniform_labels.h"
#include "solver/search/pacer.h"

namespace astar {

// A square grid where every open cell costs 1.
class UniformSpace : public UniformLabels {
 public:
  UniformSpace(LabelMemory& memory, const Grid& grid, Moves moves, const Avoided& avoided)
      : UniformLabels(memory, grid, avoided, kDiagonal), moves_(moves), is_small_(is_small(grid)) {}

  void begin(NodeId start, Relink relink) {
    table_ = is_small_ ? &useful_moves(moves_) : &canonical_moves(moves_);
    if (relink != Relink::always) table_ = &all_moves(moves_);
    open_start(start, relink, table_ == &canonical_moves(moves_));
  }

  ASTAR_ALWAYS_INLINE bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    return expand_by(*table_, std::identity{}, cell, successors);
  }

  void route(NodeId cell, Path& route) const { trace_turns(*this, cell, route); }

  Pace pace() const {
    // Two costs less than 1/16 apart differ by twelve diagonals or more, so a short search keeps exact order.
    if (is_small_) return {.bucket_width = 1.0 / 16, .widest_bucket = 1.0 / 16};
    return {.bucket_width = 1.0 / 4, .widest_bucket = 8};
  }

 private:
  Moves moves_;
  bool is_small_;
  const MoveTable* table_ = nullptr;
};

}  // namespace astar
