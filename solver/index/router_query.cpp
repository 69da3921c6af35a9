#include <algorithm>
#include <utility>

#include "solver/index/router.h"

namespace astar::indexing {
namespace {

// Below this many pairs of hubs, looking them all up is quicker than choosing.
constexpr std::size_t kManyPairs = 256;
constexpr std::size_t kManyTerminalPairs = 16;
// Past these detours, the estimate rules out too few to pay for itself.
constexpr double kDetourForTerminals = 1.05;
constexpr double kDetourForHubs = 1.35;
// Far more than rounding can put between an estimate and a path that costs as much.
constexpr double kMargin = 1 + 1e-9;

}  // namespace

Router::Query::Query(const Router& router, Guide guide)
    : router_(router),
      guide_(std::move(guide)),
      ends_{End{.hubs = BestOffers<Offer>(router.table_.size())},
            End{.hubs = BestOffers<Offer>(router.table_.size())}} {}

double Router::Query::find(std::span<const Terminal> starts, std::span<const Terminal> goals, double bound) {
  met_below_ = false;
  if (guide_.detour <= kDetourForTerminals && starts.size() * goals.size() >= kManyTerminalPairs) {
    // The likeliest terminals often give a path that none can beat, and otherwise one that rules most out.
    const double least = std::max(single_out(kForward, starts), single_out(kBackward, goals));
    const double likely = find_across(ends_[kForward].terminals, ends_[kBackward].terminals, bound);
    if (likely <= least * kTie) return likely;
    starts = keep_within(kForward, starts, likely * kMargin);
    goals = keep_within(kBackward, goals, likely * kMargin);
  }
  const double across = find_across(starts, goals, bound);
  const bool may_meet = (ends_[kForward].summits & ends_[kBackward].summits).any();
  const double best = may_meet ? meet_below_hubs(starts, goals, across) : across;
  met_below_ = best < across;
  return best;
}

// Leaves an end only the terminal with the lowest estimate, and returns that.
double Router::Query::single_out(Side side, std::span<const Terminal> terminals) {
  End& end = ends_[side];
  end.estimates.clear();
  end.terminals.clear();
  for (const Terminal& terminal : terminals) {
    end.estimates.push_back(terminal.cost + guide_.estimate(side, terminal.vertex));
    end.terminals.push_back({terminal.vertex, kInfinity});
  }
  const auto least = std::ranges::min_element(end.estimates);
  end.terminals[least - end.estimates.begin()] = terminals[least - end.estimates.begin()];
  return *least;
}

std::span<const Terminal> Router::Query::keep_within(Side side, std::span<const Terminal> terminals,
                                                     double most) {
  End& end = ends_[side];
  for (std::size_t i = 0; i < terminals.size(); ++i)
    end.terminals[i].cost = end.estimates[i] <= most ? terminals[i].cost : kInfinity;
  return end.terminals;
}

double Router::Query::find_across(std::span<const Terminal> starts, std::span<const Terminal> goals,
                                  double bound) {
  // The two sides take turns, so that their cache misses overlap.
  for (const Side side : {kForward, kBackward}) {
    const auto terminals = side == kForward ? starts : goals;
    const AccessLists& lists = router_.access_[side];
    End& end = ends_[side];
    end.summits.reset();
    for (const Terminal& terminal : terminals) {
      if (terminal.vertex < router_.table_.size() || terminal.cost >= bound) continue;
      end.summits |= router_.summits_[terminal.vertex];
      if (terminal.vertex < lists.listed()) __builtin_prefetch(&lists[lists.first(terminal.vertex)]);
    }
    end.to_lists.run(router_.up_[side], terminals, lists.listed(), bound);
  }
  gather_hubs(kForward, bound);
  gather_hubs(kBackward, bound);
  floor_ = 0;
  const bool many = ends_[kForward].hubs.offers.size() * ends_[kBackward].hubs.offers.size() >= kManyPairs;
  if (guide_.detour <= kDetourForHubs && many) narrow(bound);
  return cross_table(bound);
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

// In open country each end has hubs all round it, and most lead away from the other. This drops those that
// cannot match a path through the likeliest entry.
void Router::Query::narrow(double bound) {
  for (const Side side : {kForward, kBackward}) {
    std::vector<Offer>& offers = ends_[side].hubs.offers;
    for (Offer& offer : offers)
      offer.least = offer.cost + guide_.estimate(side, router_.table_.rank_of(offer.hub));
    std::iter_swap(offers.begin(), std::ranges::min_element(offers, {}, &Offer::least));
    floor_ = std::max(floor_, offers.front().least);
  }
  const Offer& entry = ends_[kForward].hubs.offers.front();
  const double* costs = router_.table_.costs_from(entry.hub);
  double rest = kInfinity;
  for (const Offer& exit : ends_[kBackward].hubs.offers) rest = std::min(rest, costs[exit.hub] + exit.cost);
  bound = std::min(bound, entry.cost + rest) * kMargin;
  for (End& end : ends_) {
    std::vector<Offer>& offers = end.hubs.offers;
    std::size_t kept = 0;
    for (const Offer& offer : offers) {
      const bool keep = offer.least <= bound;
      offers[kept] = offer;
      kept += static_cast<std::size_t>(keep);
    }
    offers.resize(kept);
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
    if (best <= floor_ * kTie && chosen != kNone) break;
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
      if (guide_.estimate && (visit.cost + guide_.estimate(side, visit.rank)) * kTie >= bound) return true;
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

const Router::Query::End& Router::Query::survey(Side side, std::span<const Terminal> terminals) {
  End& end = ends_[side];
  end.to_lists.run(router_.up_[side], terminals, router_.access_[side].listed(), kInfinity);
  gather_hubs(side, kInfinity);
  keep_needed(end.hubs.offers, router_.table_, side, needed_);
  end.hubs.offers = needed_;
  hub_costs_.assign(router_.table_.size(), -1);
  end.to_hubs.run(router_.up_[side], terminals, router_.table_.size(), kInfinity,
                  [&](const Climb::Visit& visit) { return is_matched_through_hubs(side, visit); });
  return end;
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
