#include <algorithm>
#include <utility>

#include "solver/index/transit_node_routing.h"

namespace astar::indexing {
namespace {

// Below this many pairs of transit nodes, looking them all up is quicker than choosing.
constexpr std::size_t kManyPairs = 256;
// Where paths are longer than this many times their estimate, it rules out too few to pay for itself.
constexpr double kDetourForAccessNodes = 1.35;
// Far more than rounding can put between an estimate and a path that costs as much.
constexpr double kMargin = 1 + 1e-9;

}  // namespace

TransitNodeRouting::Query::Query(const TransitNodeRouting& routing, LowerBound lower_bound)
    : routing_(routing),
      lower_bound_(std::move(lower_bound)),
      ends_{End{.access = BestOffers<Offer>(routing.table_.size())},
            End{.access = BestOffers<Offer>(routing.table_.size())}} {}

double TransitNodeRouting::Query::find(std::span<const Terminal> starts, std::span<const Terminal> goals,
                                       double bound) {
  const double across = find_through_table(starts, goals, bound);
  const bool may_meet = (ends_[kForward].locality & ends_[kBackward].locality).any();
  const double best = may_meet ? search_locally(starts, goals, across) : across;
  met_locally_ = best < across;
  return best;
}

double TransitNodeRouting::Query::find_through_table(std::span<const Terminal> starts,
                                                     std::span<const Terminal> goals, double bound) {
  // The two sides take turns, so that their cache misses overlap.
  for (const Side side : {kForward, kBackward}) {
    const auto terminals = side == kForward ? starts : goals;
    const AccessNodes& lists = routing_.access_[side];
    End& end = ends_[side];
    end.locality.reset();
    for (const Terminal& terminal : terminals) {
      if (terminal.vertex < routing_.table_.size() || terminal.cost >= bound) continue;
      end.locality |= routing_.locality_[terminal.vertex];
    }
    end.access_search.run(routing_.up_[side], terminals, lists.listed(), bound);
  }
  gather_access_nodes(kForward, bound);
  gather_access_nodes(kBackward, bound);
  floor_ = 0;
  const bool many =
      ends_[kForward].access.offers.size() * ends_[kBackward].access.offers.size() >= kManyPairs;
  if (lower_bound_.detour <= kDetourForAccessNodes && many) prune_access_nodes(bound);
  return cross_table(bound);
}

void TransitNodeRouting::Query::gather_access_nodes(Side side, double bound) {
  const AccessNodes& lists = routing_.access_[side];
  End& end = ends_[side];
  end.access.clear();
  const auto visits = end.access_search.visits();
  for (std::uint32_t i = 0; i < visits.size(); ++i) {
    const Vertex rank = visits[i].rank;
    if (rank >= lists.listed()) continue;
    for (std::uint32_t entry = lists.first(rank), last = lists.first(rank + 1); entry < last; ++entry) {
      const double cost = visits[i].cost + lists[entry].cost;
      if (cost >= bound) break;
      end.access.add({cost, lists[entry].transit, entry, i});
    }
  }
}

// On open ground each end has access nodes all round it, and most lead away from the other end. This finds
// the cost through the most promising one, and drops those whose lower bound is higher.
void TransitNodeRouting::Query::prune_access_nodes(double bound) {
  for (const Side side : {kForward, kBackward}) {
    std::vector<Offer>& offers = ends_[side].access.offers;
    for (Offer& offer : offers)
      offer.least = offer.cost + lower_bound_.estimate(side, routing_.table_.rank_of(offer.transit));
    std::iter_swap(offers.begin(), std::ranges::min_element(offers, {}, &Offer::least));
    floor_ = std::max(floor_, offers.front().least);
  }
  const Offer& entry = ends_[kForward].access.offers.front();
  const double* costs = routing_.table_.costs_from(entry.transit);
  double rest = kInfinity;
  for (const Offer& exit : ends_[kBackward].access.offers)
    rest = std::min(rest, costs[exit.transit] + exit.cost);
  bound = std::min(bound, entry.cost + rest) * kMargin;
  for (End& end : ends_) {
    std::vector<Offer>& offers = end.access.offers;
    std::size_t kept = 0;
    for (const Offer& offer : offers) {
      const bool keep = offer.least <= bound;
      offers[kept] = offer;
      kept += static_cast<std::size_t>(keep);
    }
    offers.resize(kept);
  }
}

double TransitNodeRouting::Query::cross_table(double bound) {
  const std::span<const Offer> entries = ends_[kForward].access.offers;
  const std::span<const Offer> exits = ends_[kBackward].access.offers;
  const auto onward = [](const double* costs, const Offer& exit) { return costs[exit.transit] + exit.cost; };

  // Without branches, so that many look-ups are in flight at once.
  double best = bound;
  std::uint32_t chosen = kNone;
  for (std::uint32_t i = 0; i < entries.size(); ++i) {
    const double* costs = routing_.table_.costs_from(entries[i].transit);
    double rest = kInfinity;
    for (const Offer& exit : exits) rest = std::min(rest, onward(costs, exit));
    chosen = entries[i].cost + rest < best ? i : chosen;
    best = std::min(best, entries[i].cost + rest);
    if (best <= floor_ * kTie && chosen != kNone) break;
  }
  if (chosen == kNone) return bound;

  const double* costs = routing_.table_.costs_from(entries[chosen].transit);
  const auto exit =
      std::ranges::min_element(exits, {}, [&](const Offer& offer) { return onward(costs, offer); });
  ends_[kForward].chosen = chosen;
  ends_[kBackward].chosen = static_cast<std::uint32_t>(exit - exits.begin());
  return best;
}

double TransitNodeRouting::Query::cost_at_transit_node(Side side, TransitId transit) {
  double& cost = transit_costs_[transit];
  if (cost >= 0) return cost;
  cost = kInfinity;
  for (const Offer& offer : ends_[side].access.offers) {
    cost = std::min(cost, offer.cost + routing_.table_.cost(offer.transit, transit, side));
  }
  return cost;
}

// Whether a visit is reached as cheaply through a transit node. The table then covers every path beyond it.
bool TransitNodeRouting::Query::is_covered_by_table(Side side, const UpwardSearch::Visit& visit) {
  const AccessNodes& lists = routing_.access_[facing(side)];
  if (visit.rank >= lists.listed()) return false;
  for (std::uint32_t entry = lists.first(visit.rank); entry < lists.first(visit.rank + 1); ++entry) {
    if (lists[entry].cost > visit.cost) break;
    if (cost_at_transit_node(side, lists[entry].transit) + lists[entry].cost <= visit.cost * kTie)
      return true;
  }
  return false;
}

double TransitNodeRouting::Query::search_locally(std::span<const Terminal> starts,
                                                 std::span<const Terminal> goals, double bound) {
  auto& [forward, backward] = ends_;
  for (const Side side : {kForward, kBackward}) {
    transit_costs_.assign(routing_.table_.size(), -1);
    const auto is_pruned = [&](const UpwardSearch::Visit& visit) {
      if (lower_bound_.estimate && (visit.cost + lower_bound_.estimate(side, visit.rank)) * kTie >= bound)
        return true;
      return is_covered_by_table(side, visit);
    };
    ends_[side].local_search.run(routing_.up_[side], side == kForward ? starts : goals,
                                 routing_.table_.size(), bound, std::cref(is_pruned));
  }
  const auto visits = forward.local_search.visits();
  for (std::uint32_t i = 0; i < visits.size(); ++i) {
    const std::uint32_t other = backward.local_search.find(visits[i].rank);
    if (other == kNone) continue;
    if (const double cost = visits[i].cost + backward.local_search.visits()[other].cost; cost < bound) {
      bound = cost;
      forward.chosen = i;
      backward.chosen = other;
    }
  }
  return bound;
}

const TransitNodeRouting::Query::End& TransitNodeRouting::Query::search_from(
    Side side, std::span<const Terminal> terminals) {
  End& end = ends_[side];
  end.access_search.run(routing_.up_[side], terminals, routing_.access_[side].listed(), kInfinity);
  gather_access_nodes(side, kInfinity);
  keep_needed(end.access.offers, routing_.table_, side, needed_);
  end.access.offers = needed_;
  transit_costs_.assign(routing_.table_.size(), -1);
  end.local_search.run(routing_.up_[side], terminals, routing_.table_.size(), kInfinity,
                       [&](const UpwardSearch::Visit& visit) { return is_covered_by_table(side, visit); });
  return end;
}

// Appends one side's pieces in order from start to goal.
void TransitNodeRouting::Query::trace_end(Side side) {
  const End& end = ends_[side];
  const std::size_t begin = pieces_.size();
  const auto added = [&] { return std::span(pieces_).subspan(begin); };
  if (met_locally_) {
    path_.terminals[side] = end.local_search.trace(end.chosen, pieces_);
  } else {
    const Offer& offer = end.access.offers[end.chosen];
    routing_.access_[side].trace(offer.entry, pieces_);
    std::ranges::reverse(added());
    path_.terminals[side] = end.access_search.trace(offer.visit, pieces_);
  }
  if (side == kForward) std::ranges::reverse(added());
  for (PieceId& piece : added()) piece = routing_.up_.oriented(piece, side);
}

const TransitNodeRouting::Query::Path& TransitNodeRouting::Query::path() {
  pieces_.clear();
  trace_end(kForward);
  if (!met_locally_) {
    const auto transit = [&](Side side) { return ends_[side].access.offers[ends_[side].chosen].transit; };
    const std::size_t begin = pieces_.size();
    routing_.table_.trace_back(transit(kForward), transit(kBackward), pieces_);
    std::ranges::reverse(std::span(pieces_).subspan(begin));
  }
  trace_end(kBackward);
  routing_.paths_.unpack(pieces_, path_.runs);
  path_.steps = 0;
  for (const auto& run : path_.runs) path_.steps += run.size();
  return path_;
}

}  // namespace astar::indexing
