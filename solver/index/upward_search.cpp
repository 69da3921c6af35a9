#include "solver/index/upward_search.h"

#include <algorithm>

#include "solver/portable/compiler.h"

namespace astar::indexing {
namespace {

// Small fronts are seldom in the cache, so their first shortcuts are asked for ahead.
ASTAR_ALWAYS_INLINE inline void prefetch(const Hierarchy& hierarchy, const Hierarchy::Front& front,
                                         Side side) {
  constexpr std::uint32_t kShortcuts = 64;
  const FrontLayout layout = hierarchy.layout_of(front);
  const std::uint32_t first = side == kForward ? layout.outward(0, front.own) : layout.inward(front.own, 0);
  const std::uint32_t last = side == kForward ? layout.outward(front.own, 0) : layout.end();
  ASTAR_PREFETCH(hierarchy.positions_in_parent(front) + front.own);
  for (std::uint32_t i = 0; i < kShortcuts; i += 8)
    ASTAR_PREFETCH(hierarchy.costs() + std::min(first + i, last));
}

}  // namespace

void UpwardSearch::begin(std::span<const Terminal> terminals, const HubLabels* labels) {
  while (!try_begin(terminals, labels)) slots_.assign(std::size_t{1} << (32 - --shift_), {});
}

// Returns false if the slots get too full.
bool UpwardSearch::try_begin(std::span<const Terminal> terminals, const HubLabels* labels) {
  const auto has_labels = [&](FrontId id) { return labels != nullptr && labels->has_labels(id); };
  for (const Visit& visit : visits_) slots_[visit.slot].front = kNone;
  visits_.clear();
  row_count_ = 0;
  std::uint32_t cost_count = 0;
  for (const Terminal& terminal : terminals) {
    if (has_labels(hierarchy_.home_of(terminal.vertex).front)) continue;
    const std::size_t first = visits_.size();
    for (FrontId id = hierarchy_.home_of(terminal.vertex).front; id != kNone;) {
      const std::size_t slot = slot_for(id);
      if (slots_[slot].front == id) break;
      if (4 * visits_.size() >= slots_.size()) return false;
      const Hierarchy::Front& front = hierarchy_.front(id);
      prefetch(hierarchy_, front, side_);
      visits_.push_back({id, cost_count, static_cast<std::uint32_t>(slot)});
      slots_[slot].front = id;
      cost_count += front.size + kSmall;
      id = has_labels(id) ? kNone : front.parent;
    }
    std::reverse(visits_.begin() + static_cast<std::ptrdiff_t>(first), visits_.end());
  }
  // Each chain hangs from an earlier one.
  std::ranges::reverse(visits_);
  for (std::uint32_t i = 0; i < visits_.size(); ++i) slots_[visits_[i].slot].visit = i;

  make_room(costs_, cost_count);
  make_room(sources_, cost_count);
  make_room(rows_, cost_count);
  std::fill_n(costs_.begin(), cost_count, kInfinity);
  for (std::uint32_t i = 0; i < terminals.size(); ++i) {
    const auto [front, position] = hierarchy_.home_of(terminals[i].vertex);
    if (!has_labels(front)) offer(visit_to(front)->costs + position, terminals[i].cost, {kNone, i});
  }
  return true;
}

inline void UpwardSearch::offer(std::size_t place, double cost, Source source) {
  sources_[place] = choose(cost < costs_[place], source, sources_[place]);
  costs_[place] = std::min(costs_[place], cost);
}

// A row begins where the shortcut to the first of the members would be, if it had one.
std::span<const Row> UpwardSearch::enter(Visit& visit, double bound) {
  const FrontLayout layout = hierarchy_.layout_of(hierarchy_.front(visit.front));
  const bool outward = side_ == kForward || layout.symmetric;
  const std::uint32_t stride = outward ? layout.size : layout.boundary();
  const double* costs = costs_at(visit);
  Row* rows = rows_.data();
  std::uint32_t count = visit.first_row = row_count_;
  for (std::uint32_t own = 0, begin = outward ? layout.begin : layout.inward(0, 0); own < layout.own;
       ++own, begin += stride) {
    rows[count] = {costs[own], begin, own};
    count += static_cast<std::uint32_t>(costs[own] < bound);
  }
  row_count_ = visit.last_row = count;
  return {rows + visit.first_row, rows + count};
}

void UpwardSearch::cross(const Visit& visit) {
  const Hierarchy::Front& front = hierarchy_.front(visit.front);
  const std::uint32_t size = front.size;
  if (size == front.own) return;
  double* costs = &costs_[visit.costs];
  loops_.relax({rows_.data() + visit.first_row, rows_.data() + visit.last_row},
               hierarchy_.costs() + front.own, {costs + front.own, costs + size});
  const std::uint16_t* positions = hierarchy_.positions_in_parent(front);
  const std::uint32_t parent = visit_to(front.parent)->costs;
  const auto self = static_cast<std::uint32_t>(&visit - visits_.data());
  for (std::uint32_t i = front.own; i < size; ++i) offer(parent + positions[i], costs[i], {self, i});
}

std::span<const double> UpwardSearch::costs_within(const Visit& visit) {
  const std::uint32_t own = hierarchy_.front(visit.front).own;
  within_.assign(own + kSpare, kInfinity);
  loops_.relax({rows_.data() + visit.first_row, rows_.data() + visit.last_row}, hierarchy_.costs(),
               {within_.data(), own});
  return {within_.data(), own};
}

const Row* UpwardSearch::row_to(const Visit& visit, std::uint32_t column, double cost) const {
  const double* entries = hierarchy_.costs() + column;
  for (std::uint32_t i = visit.first_row; i < visit.last_row; ++i) {
    if (entries[rows_[i].begin] + rows_[i].cost == cost) return &rows_[i];
  }
  return nullptr;
}

std::uint32_t UpwardSearch::trace(const Visit& visit, std::uint32_t position,
                                  std::vector<Piece>& shortcuts) const {
  for (Source source = sources_[visit.costs + position];;
       source = sources_[visits_[source.visit].costs + position]) {
    if (source.visit == kNone) return source.position;
    const Visit& child = visits_[source.visit];
    position = source.position;
    const Row* row = row_to(child, position, costs_at(child)[position]);
    if (row == nullptr) continue;
    const FrontLayout layout = hierarchy_.layout_of(hierarchy_.front(child.front));
    shortcuts.push_back(side_ == kForward ? Piece::shortcut(layout.outward(row->position, position))
                                          : layout.to_own(position, row->position));
    position = row->position;
  }
}

}  // namespace astar::indexing
