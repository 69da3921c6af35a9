#include "solver/index/upward_search.h"

#include <algorithm>

namespace astar::indexing {

void UpwardSearch::run(const EdgeLists& up, std::span<const Terminal> terminals, Vertex floor, double bound,
                       const std::function<bool(const Visit&)>& is_pruned) {
  for (const Visit& visit : visits_) slots_[visit.slot] = kNone;
  visits_.clear();
  heap_.clear();
  for (std::uint32_t i = 0; i < terminals.size(); ++i) {
    if (terminals[i].cost < bound) reach({terminals[i].vertex, kNone, terminals[i].cost, i}, floor);
  }
  // Edges lead only upwards, so taking the lowest vertex first settles each one once.
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_);
    const auto parent = static_cast<std::uint32_t>(heap_.back());
    heap_.pop_back();
    const Visit from = visits_[parent];
    if (is_pruned && is_pruned(from)) continue;
    for (const Edge& edge : up[from.rank]) {
      if (from.cost + edge.cost >= bound) break;
      reach({edge.other, parent, from.cost + edge.cost, edge.piece}, floor);
    }
  }
}

inline void UpwardSearch::reach(Visit visit, Vertex floor) {
  visit.slot = slot_for(visit.rank);
  if (const std::uint32_t known = slots_[visit.slot]; known != kNone) {
    if (visit.cost < visits_[known].cost) visits_[known] = visit;
    return;
  }
  const auto place = static_cast<std::uint32_t>(visits_.size());
  slots_[visit.slot] = place;
  visits_.push_back(visit);
  if (visit.rank >= floor) {
    heap_.push_back((std::uint64_t{visit.rank} << 32U) | place);
    std::ranges::push_heap(heap_);
  }
  if (visits_.size() * 4 < slots_.size()) return;
  --shift_;
  slots_.assign(slots_.size() * 2, kNone);
  for (std::uint32_t i = 0; i < visits_.size(); ++i) slots_[visits_[i].slot = slot_for(visits_[i].rank)] = i;
}

std::uint32_t UpwardSearch::trace(std::uint32_t visit, std::vector<PieceId>& pieces) const {
  for (; visits_[visit].parent != kNone; visit = visits_[visit].parent)
    pieces.push_back(visits_[visit].piece);
  return visits_[visit].piece;
}

}  // namespace astar::indexing
