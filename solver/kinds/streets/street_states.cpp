#include "solver/kinds/streets/street_states.h"

#include <algorithm>
#include <bit>

#include "solver/index/network.h"
#include "solver/method/state_engine.h"

namespace astar::streets {
namespace {

class StreetEngine final : public Engine {
 public:
  StreetEngine(const StreetView& view, const Parts& parts) : view_(view), parts_(parts), states_(view) {}

  void begin(NodeId start, const Rules& rules) override {
    std::vector<NodeId> ends = parts_.target.goals.nodes();
    ends.push_back(start);
    const std::size_t count = states_.state_count();
    states_.admit(ends);
    query_.departures = {{states_.start_at(start), 0}};
    if (states_.state_count() != count) engine_.reset();
    if (!engine_) engine_ = StateEngine::make(parts_, query_);
    engine_->begin(start, rules);
  }

  Status advance(std::uint64_t budget) override { return engine_->advance(budget); }
  Progress progress() const override { return engine_->progress(); }
  Skipped skipped() const override { return engine_->skipped(); }
  NodeId latest() const override { return engine_->latest(); }
  void route(NodeId place, Path& route) const override { engine_->route(place, route); }

  // A matrix asks for spots that the search was not told of.
  void costs_to(std::span<const NodeId> places, double* costs) const override {
    for (const NodeId& place : places) {
      double& least = *costs++ = kInfinity;
      if (!is_spot(place)) {
        engine_->costs_to({&place, 1}, &least);
        continue;
      }
      hops_.clear();
      view_.segments().for_each_side(place, [&](ArcId arc, double share) {
        states_.hops_to(arc, share, StreetStates::kAnyState, hops_);
      });
      for (const Hop& hop : hops_) least = std::min(least, engine_->cost_to(hop.state) + hop.cost);
    }
  }

 private:
  const StreetView& view_;
  Parts parts_;
  StreetStates states_;
  StateQuery query_{&states_};
  std::unique_ptr<StateEngine> engine_;
  mutable std::vector<Hop> hops_;
};

}  // namespace

std::unique_ptr<Engine> make_street_engine(const StreetView& view, const Engine::Parts& parts) {
  return std::make_unique<StreetEngine>(view, parts);
}

void StreetStates::admit(std::span<const NodeId> ends) {
  std::vector<NodeId> spots(ends.begin(), ends.end());
  std::erase_if(spots, [](NodeId place) { return !is_spot(place) || place == kNoNode; });
  indexing::drop_repeats(spots);
  halts_.clear();
  arcs_with_halts_ = {};
  for (const NodeId spot : spots) {
    halts_.push_back({spot, Halt::Kind::standing});
    segments_.for_each_side(spot, [&](ArcId arc, double /*share*/) {
      arcs_with_halts_.add(arc);
      for (const StateId next : turns_.states_at(segments_[arc].head)) {
        if (turns_.arc_of(next) != arc && next != turns_.first_after(arc)) continue;
        for (const auto kind : {Halt::Kind::arrived, Halt::Kind::leaving})
          halts_.push_back({spot, kind, arc, next});
      }
    });
  }
  // Rounded up, so that one query after another uses the same memory.
  room_for_halts_ = std::bit_ceil(std::max<std::size_t>(halts_.size(), 256));
}

std::span<const StreetStates::Halt> StreetStates::halts_between(NodeId first, NodeId end) const {
  return {std::ranges::lower_bound(halts_, first, {}, &Halt::spot),
          std::ranges::lower_bound(halts_, end, {}, &Halt::spot)};
}

std::span<const StreetStates::Halt> StreetStates::halts_on(ArcId arc) const {
  if (!arcs_with_halts_.contains(arc)) return {};
  return halts_between(segments_.spots_of(arc).first, segments_.spots_of(arc).second);
}

StateId StreetStates::start_at(NodeId place) const {
  return is_spot(place) ? state_of(halts_between(place, place + 1).front()) : turns_.standing_at(place);
}

void StreetStates::states_at(NodeId place, std::vector<StateId>& states) const {
  if (!is_spot(place)) {
    for (const StateId state : turns_.states_at(place)) {
      if (turns_.may_end_in(state)) states.push_back(state);
    }
    return;
  }
  for (const Halt& each : halts_between(place, place + 1)) {
    if (each.kind != Halt::Kind::leaving) states.push_back(state_of(each));
  }
}

StateId StreetStates::after_stop(StateId state) const {
  if (!is_halt(state)) return turns_.after_stop(state);
  if (halt(state).kind == Halt::Kind::standing) return state;
  // Halts are in the order of their next states, so those of a route that may still leave come just before.
  return turns_.after_stop(halt(state).next) == halt(state).next ? state + 1 : state - 1;
}

void StreetStates::go_along(ArcId arc, double share, StateId next, double cost,
                            std::vector<Hop>& hops) const {
  const double weight = streets_.weight(arc);
  if (weight == kInfinity) return;
  if (!streets_.avoids(turns_.node_of(next))) hops.push_back({next, arc, cost + ((1 - share) * weight)});
  for (const Halt& each : halts_on(arc)) {
    if (each.kind != Halt::Kind::arrived || each.arc != arc || each.next != next) continue;
    const double ahead = segments_.share_of(arc, each.spot) - share;
    if (ahead >= 0) hops.push_back({state_of(each), ahead > 0 ? arc : kNoArc, cost + (ahead * weight)});
  }
}

void StreetStates::hops_from(StateId state, std::vector<Hop>& hops) {
  if (!is_halt(state)) {
    for (const Turn& turn : turns_.from(state)) go_along(turn.arc, 0, turn.next, turns_.cost_of(turn), hops);
  } else if (const Halt& here = halt(state); here.kind == Halt::Kind::leaving) {
    go_along(here.arc, segments_.share_of(here.arc, here.spot), here.next, 0, hops);
  } else if (here.kind == Halt::Kind::standing) {
    segments_.for_each_side(
        here.spot, [&](ArcId arc, double share) { go_along(arc, share, turns_.first_after(arc), 0, hops); });
  }
}

void StreetStates::hops_to(ArcId arc, double share, StateId next, std::vector<Hop>& hops) const {
  const double weight = streets_.weight(arc);
  if (weight == kInfinity) return;
  const auto fits = [next](StateId state) { return next == kAnyState || state == next; };
  if (const NodeId tail = segments_[arc].tail; !streets_.avoids(tail)) {
    turns_.for_each_onto(arc, tail, [&](StateId state, const Turn& turn) {
      if (fits(turn.next)) hops.push_back({state, arc, turns_.cost_of(turn) + (share * weight)});
    });
  }
  for (const Halt& each : halts_on(arc)) {
    const bool sets_out = each.kind == Halt::Kind::standing
                              ? fits(turns_.first_after(arc))
                              : each.kind == Halt::Kind::leaving && each.arc == arc && fits(each.next);
    const double ahead = share - segments_.share_of(arc, each.spot);
    if (sets_out && ahead >= 0) hops.push_back({state_of(each), ahead > 0 ? arc : kNoArc, ahead * weight});
  }
}

void StreetStates::hops_into(StateId state, std::vector<Hop>& hops) {
  if (is_halt(state)) {
    const Halt& here = halt(state);
    if (here.kind == Halt::Kind::arrived)
      hops_to(here.arc, segments_.share_of(here.arc, here.spot), here.next, hops);
  } else if (turns_.arc_of(state) != kNoArc) {
    hops_to(turns_.arc_of(state), 1, state, hops);
  } else if (!turns_.is_only_a_start(state)) {
    arcs_in_.clear();
    streets_.streets().arc_table().list_into(turns_.node_of(state), arcs_in_);
    for (const ArcId arc : arcs_in_) hops_to(arc, 1, state, hops);
  }
}

void StreetStates::write_route(std::span<const StateId> states, Path& route) const {
  route.nodes = {node_of(states.front()), node_of(states.back())};
}

}  // namespace astar::streets
