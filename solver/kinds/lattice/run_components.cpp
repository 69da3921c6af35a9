#include "solver/kinds/lattice/run_components.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace astar {
namespace {

constexpr std::size_t kMostRunsAtFirst = std::size_t{1} << 21U;
constexpr std::uint64_t kCellsScannedPerExpansion = 32;

// Calls visit(place, edges) for each word of a row, whose bits mark the places where a run begins or ends.
template <class Visit>
void for_each_word_of_edges(const RunComponents::Layout& layout, int row, Visit visit) {
  std::uint64_t carry = 0;
  for (int place = 0; place <= layout.row_length; place += 64) {
    const std::uint64_t open = BitRows::word_at(layout.open.row(row) + (place / 8));
    visit(place, open ^ ((open << 1U) | std::exchange(carry, open >> 63U)));
  }
}

}  // namespace

std::size_t RunComponents::count_runs(const Layout& layout) {
  std::size_t count = 0;
  for (int row = 0; row < layout.row_count; ++row)
    for_each_word_of_edges(layout, row, [&](int, std::uint64_t edges) { count += std::popcount(edges); });
  return count / 2;
}

RunComponents::RunComponents(const Layout& layout) : first_runs_(1) {
  for (int row = 0; row < layout.row_count; ++row) {
    for_each_word_of_edges(layout, row, [this](int place, std::uint64_t edges) {
      for (; edges != 0; edges &= edges - 1) edges_.push_back(place + std::countr_zero(edges));
    });
    while (labels_.size() < edges_.size() / 2) labels_.push_back(labels_.size());
    first_runs_.push_back(labels_.size());
    for (const Contact& contact : layout.contacts_of(row)) {
      if (contact.row >= 0) join_rows(row, contact);
    }
  }
  sizes_.resize(labels_.size());
  for (std::size_t run = 0; run < labels_.size(); ++run) {
    labels_[run] = labels_[labels_[run]];
    sizes_[labels_[run]] += edges_[(2 * run) + 1] - edges_[2 * run];
  }
}

std::uint32_t RunComponents::root(std::uint32_t run) {
  while (labels_[run] != run) run = labels_[run] = labels_[labels_[run]];
  return run;
}

void RunComponents::join_rows(int row, const Contact& contact) {
  std::size_t other = first_runs_[contact.row];
  for (std::size_t own = first_runs_[row];
       own < first_runs_[row + 1] && other < first_runs_[contact.row + 1];) {
    const int begin = edges_[2 * own] - contact.before;
    const int end = edges_[(2 * own) + 1] + contact.after;
    const int other_end = edges_[(2 * other) + 1];
    if (begin < other_end && edges_[2 * other] < end) {
      const auto [first, second] = std::minmax({root(own), root(other)});
      labels_[second] = first;
    }
    ++(other_end < end ? other : own);
  }
}

std::uint32_t RunComponents::component(Spot spot) const {
  const auto edges_of = [this](int row) { return edges_.data() + (std::size_t{2} * first_runs_[row]); };
  return labels_[(std::upper_bound(edges_of(spot.row), edges_of(spot.row + 1), spot.place) - edges_.data()) /
                 2];
}

ComponentCache::State ComponentCache::state() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

void ComponentCache::find(const RunComponents::Layout& layout) {
  auto fresh = std::make_shared<const RunComponents>(layout);
  const std::scoped_lock lock(mutex_);
  bytes_ = fresh->bytes();
  state_ = {.components = std::move(fresh), .is_new = false, .is_exact = true};
}

void ComponentCache::find_first(const RunComponents::Layout& layout) {
  if (const std::scoped_lock lock(mutex_); !std::exchange(state_.is_new, false)) return;
  if (RunComponents::count_runs(layout) <= kMostRunsAtFirst) find(layout);
}

void ComponentCache::note_futile_search(const RunComponents::Layout& layout, std::uint64_t expansions) {
  {
    const std::scoped_lock lock(mutex_);
    if (state_.is_exact) return;
    state_.futile_expansions += expansions;
    const auto cells = static_cast<std::uint64_t>(layout.row_count) * layout.row_length;
    if (state_.futile_expansions * kCellsScannedPerExpansion < cells) return;
    state_.futile_expansions = 0;
  }
  find(layout);
}

// New walls leave apart what was apart.
void ComponentCache::note_edit(bool opens_cells) {
  state_.is_exact = false;
  if (!opens_cells) return;
  state_.components.reset();
  bytes_ = 0;
}

}  // namespace astar
