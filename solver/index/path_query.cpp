#include "solver/index/path_query.h"

#include <algorithm>

#include "solver/portable/compiler.h"

namespace astar::indexing {

namespace {

// An access comes from a terminal or, with this bit, from a position in a visit.
constexpr std::uint32_t kFromVisit = 1U << 31U;

}  // namespace

double PathQuery::find(std::span<const Terminal> starts, std::span<const Terminal> goals, double bound,
                       const HubLabels* labels) {
  labels_ = labels;
  const auto has_labels = [&](FrontId id) { return labels != nullptr && labels->has_labels(id); };
  // So that the two ends' first cache misses overlap.
  for (const auto ends : {starts, goals}) {
    if (!ends.empty()) ASTAR_PREFETCH(&hierarchy_.front(hierarchy_.home_of(ends[0].vertex).front));
  }
  forward_.begin(starts, labels);
  backward_.begin(goals, labels);
  for (UpwardSearch::Visit& visit : backward_.visits()) {
    if (forward_.visit_to(visit.front) == nullptr && !has_labels(visit.front))
      backward_.enter_and_cross(visit, bound);
  }
  for (UpwardSearch::Visit& visit : forward_.visits()) {
    if (has_labels(visit.front)) continue;
    const bool entered = !forward_.enter(visit, bound).empty();
    if (UpwardSearch::Visit* other = backward_.visit_to(visit.front)) {
      const std::span<const Row> exits = backward_.enter(*other, bound);
      if (entered && !exits.empty()) {
        const std::span<const double> costs = forward_.costs_within(visit);
        for (const Row& exit : exits) {
          if (costs[exit.position] + exit.cost >= bound) continue;
          bound = costs[exit.position] + exit.cost;
          meeting_ = {visit.front, exit.position, costs[exit.position]};
        }
      }
      backward_.cross(*other);
    }
    forward_.cross(visit);
  }
  label_meeting_ = {bound};
  if (labels == nullptr) return bound;
  gather_accesses(kForward, starts, bound);
  gather_accesses(kBackward, goals, bound);
  labels->meet(accesses_[kForward], accesses_[kBackward], label_meeting_, label_scratch_);
  return label_meeting_.cost;
}

void PathQuery::gather_accesses(Side side, std::span<const Terminal> terminals, double bound) {
  std::vector<HubLabels::Access>& accesses = accesses_[side];
  accesses.clear();
  const auto add = [&](Vertex vertex, double cost, std::uint32_t origin) {
    const Hierarchy::Home home = hierarchy_.home_of(vertex);
    if (labels_->has_labels(home.front)) accesses.push_back(labels_->access_to(home, vertex, cost, origin));
  };
  for (std::uint32_t i = 0; i < terminals.size(); ++i) add(terminals[i].vertex, terminals[i].cost, i);
  UpwardSearch& search = side == kForward ? forward_ : backward_;
  for (std::uint32_t i = 0; i < search.visits().size(); ++i) {
    const UpwardSearch::Visit& visit = search.visits()[i];
    if (!labels_->has_labels(visit.front)) continue;
    const double* costs = search.costs_at(visit);
    for (std::uint32_t position = 0; position < hierarchy_.front(visit.front).size; ++position) {
      if (costs[position] < bound)
        add(hierarchy_.member(visit.front, position), costs[position],
            kFromVisit | ((i * kMaxFront) + position));
    }
  }
}

std::uint32_t PathQuery::trace_labels(Side side) {
  const std::uint32_t origin =
      labels_->trace(hierarchy_, side, accesses_[side], label_meeting_, shortcuts_).origin;
  if (origin < kFromVisit) return origin;
  UpwardSearch& search = side == kForward ? forward_ : backward_;
  return search.trace(search.visits()[(origin - kFromVisit) / kMaxFront], origin % kMaxFront, shortcuts_);
}

std::uint32_t PathQuery::trace() {
  shortcuts_.clear();
  if (label_meeting_.front != kNone) {
    const std::uint32_t start = trace_labels(kForward);
    std::ranges::reverse(shortcuts_);
    trace_labels(kBackward);
    return start;
  }
  const UpwardSearch::Visit& visit = *forward_.visit_to(meeting_.front);
  const Row& entry = *forward_.row_to(visit, meeting_.position, meeting_.forward_cost);
  if (entry.position != meeting_.position)
    shortcuts_.push_back(Piece::shortcut(entry.begin + meeting_.position));
  const std::uint32_t start = forward_.trace(visit, entry.position, shortcuts_);
  std::ranges::reverse(shortcuts_);
  backward_.trace(*backward_.visit_to(meeting_.front), meeting_.position, shortcuts_);
  return start;
}

// Breadth first and without branches, so that many cache misses are under way at once.
void PathQuery::split_shortcuts() {
  const Halves* all_halves = hierarchy_.halves();
  const auto count = static_cast<std::uint32_t>(shortcuts_.size());
  make_room(slots_, count);
  make_room(queue_, count);
  for (std::uint32_t i = 0; i < count; ++i) {
    slots_[i] = {shortcuts_[i], i + 1 < count ? i + 1 : kNone};
    queue_[i] = i;
    ASTAR_PREFETCH(all_halves + shortcuts_[i].place());
  }
  for (std::uint32_t begin = 0, end = count; begin < end;) {
    make_room(slots_, count + end);
    make_room(queue_, end + (2 * (end - begin)) + 1);
    Slot* slots = slots_.data();
    std::uint32_t* queue = queue_.data();
    const auto put = [&](std::uint32_t slot, Piece piece, std::uint32_t next) {
      slots[slot] = {piece, next};
      queue[end] = slot;
      end += static_cast<std::uint32_t>(piece.is_shortcut());
      ASTAR_PREFETCH(hierarchy_.address_of(piece));
    };
    for (const std::uint32_t level_end = end; begin < level_end; ++begin) {
      const std::uint32_t slot = queue[begin];
      const auto [shortcut, next] = slots[slot];
      const Piece* halves = &all_halves[shortcut.place()].first;
      const bool backwards = shortcut.is_backwards();
      put(slot, halves[backwards].reversed_if(backwards), count + begin);
      put(count + begin, halves[!backwards].reversed_if(backwards), next);
    }
  }
}

std::span<const Step> PathQuery::unpack() {
  if (shortcuts_.empty()) return {};
  split_shortcuts();
  std::size_t count = 0;
  for (std::uint32_t slot = 0; slot != kNone; slot = slots_[slot].next) {
    make_room(steps_, count + Piece::kMaxRun);
    const Piece piece = slots_[slot].piece;
    if (!piece.is_run()) {
      steps_[count++] = hierarchy_.step_of(piece);
      continue;
    }
    const std::span run(hierarchy_.steps_of(piece), piece.run_length());
    if (piece.is_backwards()) {
      std::transform(run.rbegin(), run.rend(), &steps_[count],
                     [](Step step) { return Step{step.link.reversed_if(true), step.ends}; });
    } else {
      std::ranges::copy(run, &steps_[count]);
    }
    count += run.size();
  }
  return {steps_.data(), count};
}

}  // namespace astar::indexing
