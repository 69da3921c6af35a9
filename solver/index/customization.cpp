// Working out the costs of a hierarchy's shortcuts, where they may have changed.

#include <algorithm>
#include <array>
#include <utility>

#include "solver/index/hierarchy.h"

namespace astar::indexing {

class Hierarchy::Customization {
 public:
  explicit Customization(Hierarchy& hierarchy) : hierarchy_(hierarchy) {}

  double effort() const { return effort_; }

  // For a front that keeps its clique.
  void redo(FrontId id) {
    const FrontalMatrix fresh = eliminate(id, 0);
    const FrontalMatrix kept = kept_clique(id);
    for (std::size_t row = 0; row < kept.stride; ++row) {
      std::copy_n(fresh.costs + (row * fresh.stride), kept.stride, kept.costs + (row * kept.stride));
      std::copy_n(fresh.halves + (row * fresh.stride), kept.stride, kept.halves + (row * kept.stride));
    }
  }

 private:
  template <class T>
  struct alignas(kSmall * sizeof(T)) Line {
    std::array<T, kSmall> items;
  };

  struct Scratch {
    std::vector<Line<double>> costs;
    std::vector<Line<Halves>> halves;
  };

  FrontalMatrix kept_clique(FrontId id) const {
    const FrontLayout layout = hierarchy_.layout_of(hierarchy_.fronts_[id]);
    return {hierarchy_.costs_.data() + layout.end(), hierarchy_.halves_.data() + layout.end(),
            layout.boundary()};
  }

  // Stores the front's shortcuts, and returns its clique, which lasts until the next call at this depth.
  FrontalMatrix eliminate(FrontId id, std::size_t depth) {  // NOLINT(misc-no-recursion): kept cliques end it
    const Front& front = hierarchy_.fronts_[id];
    const Upkeep& upkeep = hierarchy_.upkeep_[id];
    const FrontLayout layout = hierarchy_.layout_of(front);
    const FrontalMatrix matrix = empty_matrix(layout.size, depth);
    add_links(matrix, hierarchy_.links_of(id));
    for (FrontId child = upkeep.first_child; child != kNone; child = hierarchy_.upkeep_[child].next_sibling) {
      const FrontalMatrix clique =
          hierarchy_.upkeep_[child].keeps_clique ? kept_clique(child) : eliminate(child, depth + 1);
      if (layout.symmetric) {
        add_clique<true>(matrix, hierarchy_.fronts_[child], clique);
      } else {
        add_clique<false>(matrix, hierarchy_.fronts_[child], clique);
      }
    }
    if (layout.symmetric) mirror_own_rows(matrix, layout);
    loops_.eliminate(matrix, layout);
    store(matrix, layout);
    effort_ += layout.effort_to_eliminate();
    const std::size_t corner = layout.own * (matrix.stride + 1);
    return {matrix.costs + corner, matrix.halves + corner, matrix.stride};
  }

  FrontalMatrix empty_matrix(std::size_t size, std::size_t depth) {
    if (depth == scratch_.size()) scratch_.emplace_back();
    auto& [costs, halves] = scratch_[depth];
    const std::size_t lines = std::max<std::size_t>((size + kSmall - 1) / kSmall, 1);
    const std::size_t stride = lines * kSmall;
    if (costs.size() < lines * (stride + 1)) {
      costs.resize(lines * (stride + 1));
      halves.resize(costs.size());
    }
    const FrontalMatrix matrix{costs[0].items.data(), halves[0].items.data(), stride};
    for (std::size_t i = 0; i < stride * stride; i += kSmall * kSmall)
      std::fill_n(matrix.costs + i, kSmall * kSmall, kInfinity);
    for (std::size_t i = 0; i < stride; ++i) matrix.costs[i * (stride + 1)] = 0;
    return matrix;
  }

  // Which is cheaper is hard to predict, so this has no branch.
  static void offer(const FrontalMatrix& matrix, std::size_t place, double cost, Halves halves) {
    const double known = matrix.costs[place];
    matrix.halves[place] = choose(cost < known, halves, matrix.halves[place]);
    matrix.costs[place] = std::min(known, cost);
  }

  void add_links(const FrontalMatrix& matrix, std::span<const PlacedLink> links) const {
    const bool symmetric = hierarchy_.symmetric_;
    for (const PlacedLink link : links) {
      const bool flip = symmetric && link.tail > link.head;
      offer(matrix, flip ? (link.head * matrix.stride) + link.tail : (link.tail * matrix.stride) + link.head,
            link.cost, {Piece::link(link.id).reversed_if(flip), Piece::nothing()});
    }
  }

  template <bool kSymmetric>
  void add_clique(const FrontalMatrix matrix, const Front& child, const FrontalMatrix clique) const {
    const std::uint16_t* positions = hierarchy_.positions_in_parent(child) + child.own;
    const std::size_t size = child.size - child.own;
    for (std::size_t from = 0; from < size; ++from) {
      const std::size_t row = positions[from];
      for (std::size_t to = kSymmetric ? from + 1 : 0; to < size; ++to) {
        const std::size_t column = positions[to];
        const double cost = clique.costs[(from * clique.stride) + to];
        const Halves halves = clique.halves[(from * clique.stride) + to];
        if constexpr (kSymmetric) {
          const Halves reversed{halves.second.reversed_if(true), halves.first.reversed_if(true)};
          offer(matrix, (std::min(row, column) * matrix.stride) + std::max(row, column), cost,
                choose(row < column, halves, reversed));
        } else {
          offer(matrix, (row * matrix.stride) + column, cost, halves);
        }
      }
    }
  }

  // A symmetric matrix is gathered above its diagonal, and its clique stays there.
  static void mirror_own_rows(const FrontalMatrix matrix, const FrontLayout layout) {
    for (std::size_t to = 1; to < layout.size; ++to) {
      for (std::size_t own = 0; own < std::min<std::size_t>(to, layout.own); ++own) {
        matrix.costs[(to * matrix.stride) + own] = matrix.costs[(own * matrix.stride) + to];
        matrix.halves[(to * matrix.stride) + own] = matrix.halves[(own * matrix.stride) + to].reversed();
      }
    }
  }

  void store(const FrontalMatrix matrix, const FrontLayout layout) const {
    double* costs = hierarchy_.costs_.data();
    Halves* halves = hierarchy_.halves_.data();
    const auto copy = [&](std::uint32_t place, std::size_t from, std::size_t to) {
      costs[place] = matrix.costs[(from * matrix.stride) + to];
      halves[place] = matrix.halves[(from * matrix.stride) + to];
    };
    for (std::uint32_t own = 0; own < layout.own; ++own) {
      for (std::uint32_t to = 0; to < layout.size; ++to) copy(layout.outward(own, to), own, to);
      if (layout.symmetric) continue;
      for (std::uint32_t from = layout.own; from < layout.size; ++from)
        copy(layout.inward(from, own), from, own);
    }
  }

  Hierarchy& hierarchy_;
  const MinPlus& loops_ = min_plus();
  std::vector<Scratch> scratch_;  // by depth
  double effort_ = 0;
};

void Hierarchy::mark_stale(FrontId id) {
  while (!upkeep_[id].keeps_clique) id = fronts_[id].parent;
  if (std::exchange(upkeep_[id].is_stale, true)) return;
  stale_.push_back(id);
  std::ranges::push_heap(stale_);
}

void Hierarchy::set_cost(LinkId id, const Link& link) {
  PlacedLink& placed = *std::ranges::find(links_of(front_of(link)), id, &PlacedLink::id);
  if (std::exchange(placed.cost, link.cost) != link.cost) mark_stale(front_of(link));
}

void Hierarchy::set_costs(std::span<const double> by_link) {
  for (PlacedLink& link : links_) link.cost = by_link[link.id];
  for (FrontId id = 0; id < fronts_.size(); ++id) {
    if (upkeep_[id].keeps_clique) mark_stale(id);
  }
}

double Hierarchy::customize(const Checkpoint& checkpoint) {
  costs_.resize(shortcut_count_ + kSpare);
  halves_.resize(shortcut_count_);
  Customization customization(*this);
  while (!stale_.empty()) {
    if (checkpoint) checkpoint();
    std::ranges::pop_heap(stale_);
    const FrontId id = stale_.back();
    stale_.pop_back();
    upkeep_[id].is_stale = false;
    customization.redo(id);
    if (fronts_[id].size > fronts_[id].own) mark_stale(fronts_[id].parent);
  }
  return customization.effort();
}

}  // namespace astar::indexing
