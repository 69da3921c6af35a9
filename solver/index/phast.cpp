#include "solver/index/phast.h"

#include <algorithm>

namespace astar::indexing {

Phast::Phast(const Hierarchy& hierarchy, Side side, std::span<const Terminal> terminals,
             std::span<double> costs)
    : hierarchy_(hierarchy), side_(side), search_(hierarchy, side), costs_(costs) {
  search_.begin(terminals);
}

bool Phast::advance(std::uint64_t vertices) {
  std::uint64_t done = 0;
  for (; crossed_ < search_.visits().size() && done < vertices; ++crossed_) {
    UpwardSearch::Visit& visit = search_.visits()[crossed_];
    search_.enter_and_cross(visit, kInfinity);
    done += hierarchy_.front(visit.front).size;
  }
  for (; next_ < hierarchy_.front_count() && done < vertices; ++next_) {
    work_out(next_);
    done += hierarchy_.front(next_).own;
  }
  return next_ == hierarchy_.front_count();
}

// A path joins an own vertex to the boundary, whose costs are known, or stays in the subtree.
void Phast::work_out(FrontId id) {
  const Hierarchy::Front& front = hierarchy_.front(id);
  const FrontLayout layout = hierarchy_.layout_of(front);
  make_room(members_, front.size + kSpare);
  const std::span members(members_.data(), front.size);
  for (std::uint32_t i = front.own; i < front.size; ++i) members[i] = costs_[hierarchy_.member(id, i)];
  std::fill_n(members.data() + front.size, kSpare, kInfinity);

  const UpwardSearch::Visit* visit = search_.visit_to(id);
  if (visit != nullptr) {
    const double* within = side_ == kForward ? search_.costs_within(*visit).data() : search_.costs_at(*visit);
    std::copy_n(within, front.own, members.begin());
  }
  // Backwards, the search's costs do not yet go by way of the other own vertices, so whole rows are taken.
  const std::uint32_t first = visit != nullptr && side_ == kBackward ? 0 : front.own;
  for (std::uint32_t own = 0; own < front.own; ++own) {
    const std::uint32_t row = side_ == kForward ? layout.inward(first, own) : layout.outward(own, first);
    const double cost = loops_.least_sum(hierarchy_.costs() + row, members.subspan(first));
    costs_[hierarchy_.member(id, own)] = visit != nullptr ? std::min(cost, members[own]) : cost;
  }
}

}  // namespace astar::indexing
