#include <algorithm>
#include <utility>

#include "solver/index/router.h"

namespace astar::indexing {

Router::Query::Query(const Router& router, Estimate estimate)
    : router_(router),
      estimate_(std::move(estimate)),
      ends_{End{.hubs = BestOffers<Offer>(router.table_.size())},
            End{.hubs = BestOffers<Offer>(router.table_.size())}} {}

double Router::Query::find(std::span<const Terminal> starts, std::span<const Terminal> goals, double bound) {
  // The two sides take turns, so that their cache misses overlap.
  for (const Side side : {kForward, kBackward}) {
    const auto terminals = side == kForward ? starts : goals;
    const AccessLists& lists = router_.access_[side];
    End& end = ends_[side];
    end.summits.reset();
    for (const Terminal& terminal : terminals) {
      if (terminal.vertex < router_.table_.size()) continue;
      end.summits |= router_.summits_[terminal.vertex];
      if (terminal.vertex < lists.listed()) __builtin_prefetch(&lists[lists.first(terminal.vertex)]);
    }
    end.to_lists.run(router_.up_[side], terminals, lists.listed(), bound);
  }
  gather_hubs(kForward, bound);
  gather_hubs(kBackward, bound);
  const double across = cross_table(bound);
  const bool may_meet = (ends_[kForward].summits & ends_[kBackward].summits).any();
  const double best = may_meet ? meet_below_hubs(starts, goals, across) : across;
  met_below_ = best < across;
  return best;
}

void Router::Query::gather_hubs(Side side, double bound) {
  const AccessLists& lists = router_.access_[side];
  End& end = ends_[side];
  end.hubs.clear();
  const auto visits = end.to_lists.visits();
  for (std::uint32_t i = 0; i < visits.size(); ++i) {
    const Vertex rank = visits[i].rank;
    if (rank >= lists.listed()) continue;
    for (std::uint32_t entry = lists.first(rank), last = lists.first(rank + 1); entry < last; ++entry) {
      const double cost = visits[i].cost + lists[entry].cost;
      if (cost >= bound) break;
      end.hubs.add({cost, lists[entry].hub, entry, i});
    }
  }
}

double Router::Query::cross_table(double bound) {
  const std::span<const Offer> entries = ends_[kForward].hubs.offers;
  const std::span<const Offer> exits = ends_[kBackward].hubs.offers;
  const auto onward = [](const double* costs, const Offer& exit) { return costs[exit.hub] + exit.cost; };

  // Without branches, so that many look-ups are in flight at once.
  double best = bound;
  std::uint32_t chosen = kNone;
  for (std::uint32_t i = 0; i < entries.size(); ++i) {
    const double* costs = router_.table_.costs_from(entries[i].hub);
    double rest = kInfinity;
    for (const Offer& exit : exits) rest = std::min(rest, onward(costs, exit));
    chosen = entries[i].cost + rest < best ? i : chosen;
    best = std::min(best, entries[i].cost + rest);
  }
  if (chosen == kNone) return bound;

  const double* costs = router_.table_.costs_from(entries[chosen].hub);
  const auto exit =
      std::ranges::min_element(exits, {}, [&](const Offer& offer) { return onward(costs, offer); });
  ends_[kForward].chosen = chosen;
  ends_[kBackward].chosen = static_cast<std::uint32_t>(exit - exits.begin());
  return best;
}

double Router::Query::cost_at_hub(Side side, Hub hub) {
  double& cost = hub_costs_[hub];
  if (cost >= 0) return cost;
  cost = kInfinity;
  for (const Offer& offer : ends_[side].hubs.offers) {
    cost = std::min(cost, offer.cost + router_.table_.cost(offer.hub, hub, side));
  }
  return cost;
}

// If so, the table has already given a path as cheap as any that goes on from the visit.
bool Router::Query::is_matched_through_hubs(Side side, const Climb::Visit& visit) {
  const AccessLists& lists = router_.access_[facing(side)];
  if (visit.rank >= lists.listed()) return false;
  for (std::uint32_t entry = lists.first(visit.rank); entry < lists.first(visit.rank + 1); ++entry) {
    if (lists[entry].cost > visit.cost) break;
    if (cost_at_hub(side, lists[entry].hub) + lists[entry].cost <= visit.cost * kTie) return true;
  }
  return false;
}

double Router::Query::meet_below_hubs(std::span<const Terminal> starts, std::span<const Terminal> goals,
                                      double bound) {
  auto& [forward, backward] = ends_;
  for (const Side side : {kForward, kBackward}) {
    hub_costs_.assign(router_.table_.size(), -1);
    const auto is_futile = [&](const Climb::Visit& visit) {
      if (estimate_ && (visit.cost + estimate_(side, visit.rank)) * kTie >= bound) return true;
      return is_matched_through_hubs(side, visit);
    };
    ends_[side].to_hubs.run(router_.up_[side], side == kForward ? starts : goals, router_.table_.size(),
                            bound, std::cref(is_futile));
  }
  const auto visits = forward.to_hubs.visits();
  for (std::uint32_t i = 0; i < visits.size(); ++i) {
    const std::uint32_t other = backward.to_hubs.find(visits[i].rank);
    if (other == kNone) continue;
    if (const double cost = visits[i].cost + backward.to_hubs.visits()[other].cost; cost < bound) {
      bound = cost;
      forward.chosen = i;
      backward.chosen = other;
    }
  }
  return bound;
}

// Appends one side's pieces in order from start to goal.
void Router::Query::trace_end(Side side) {
  const End& end = ends_[side];
  const std::size_t begin = pieces_.size();
  const auto added = [&] { return std::span(pieces_).subspan(begin); };
  if (met_below_) {
    path_.terminals[side] = end.to_hubs.trace(end.chosen, pieces_);
  } else {
    const Offer& offer = end.hubs.offers[end.chosen];
    router_.access_[side].trace(offer.entry, pieces_);
    std::ranges::reverse(added());
    path_.terminals[side] = end.to_lists.trace(offer.visit, pieces_);
  }
  if (side == kForward) std::ranges::reverse(added());
  for (PieceId& piece : added()) piece = router_.up_.oriented(piece, side);
}

const Router::Query::Path& Router::Query::path() {
  pieces_.clear();
  trace_end(kForward);
  if (!met_below_) {
    const auto hub = [&](Side side) { return ends_[side].hubs.offers[ends_[side].chosen].hub; };
    const std::size_t begin = pieces_.size();
    router_.table_.trace_back(hub(kForward), hub(kBackward), pieces_);
    std::ranges::reverse(std::span(pieces_).subspan(begin));
  }
  trace_end(kBackward);
  router_.paths_.unpack(pieces_, path_.runs);
  path_.steps = 0;
  for (const auto& run : path_.runs) path_.steps += run.size();
  return path_;
}

}  // namespace astar::indexing
