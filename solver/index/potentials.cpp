#include "solver/index/potentials.h"

#include <algorithm>
#include <utility>

namespace astar::indexing {

void Potentials::aim_at(std::span<const Terminal> goals) {
  for (const FrontId id : known_) begins_[id] = kNone;
  begins_.resize(hierarchy_.front_count(), kNone);
  known_.clear();
  cost_count_ = 0;
  search_.begin(goals);
  for (UpwardSearch::Visit& visit : search_.visits()) search_.enter_and_cross(visit, kInfinity);
}

void Potentials::descend_to(FrontId id) {
  const std::size_t before = known_.size();
  for (; id != kNone && begins_[id] == kNone; id = hierarchy_.front(id).parent) known_.push_back(id);
  for (std::size_t i = known_.size(); i-- > before;) work_out(known_[i]);
}

// A path leaves the subtree by the boundary, or goes down to a goal from one of the own vertices.
void Potentials::work_out(FrontId id) {
  const Hierarchy::Front& front = hierarchy_.front(id);
  const FrontLayout layout = hierarchy_.layout_of(front);
  make_room(costs_, cost_count_ + front.size + kSpare);
  const std::span costs(&costs_[cost_count_], front.size);
  std::fill_n(costs.data() + front.size, kSpare, kInfinity);
  const std::uint16_t* positions = hierarchy_.positions_in_parent(front);
  for (std::uint32_t i = front.own; i < front.size; ++i)
    costs[i] = costs_[begins_[front.parent] + positions[i]];
  const UpwardSearch::Visit* visit = search_.visit_to(id);
  if (visit != nullptr) std::copy_n(search_.costs_at(*visit), front.own, costs.begin());
  const std::uint32_t first = visit != nullptr ? 0 : front.own;
  for (std::uint32_t own = 0; own < front.own; ++own)
    costs[own] = loops_.least_sum(hierarchy_.costs() + layout.outward(own, first), costs.subspan(first));
  begins_[id] = std::exchange(cost_count_, cost_count_ + front.size);
}

}  // namespace astar::indexing
