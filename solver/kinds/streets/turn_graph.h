#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

#include "solver/kinds/streets/segments.h"
#include "solver/method/state_graph.h"

namespace astar::streets {

// Going on from a state along an arc, to its head.
struct Turn {
  ArcId arc;
  StateId next;
  float seconds;  // without those of the arc
  bool operator==(const Turn&) const = default;
};

// What a traveller may do next, wherever they are (Caldwell, 1961). Whatever the rules forbid has no turn
// here, so no search or index needs to know of them. It does not depend on the weights.
//
// A state is a node, the arc that led there, as much of the route before it as a ban could turn on, and
// whether the route has left the public streets for local ones, from which it may not return. Each node also
// has a *standing* state, for a traveller with no past. Where the past makes no difference, that is its only
// one.
class TurnGraph {
 public:
  TurnGraph(const Graph& graph, const StreetPlan& plan, const Segments& segments);

  StateId size() const { return static_cast<StateId>(states_.size()); }
  NodeId node_of(StateId state) const { return states_[state].node; }
  // The arc that led there, or kNoArc for a standing state.
  ArcId arc_of(StateId state) const { return states_[state].arc; }
  StateId standing_at(NodeId node) const { return first_states_[node]; }
  auto states_at(NodeId node) const { return std::views::iota(first_states_[node], first_states_[node + 1]); }
  // The state at the head of an arc that a route has begun on.
  StateId first_after(ArcId arc) const { return first_after_[arc]; }
  // Whether a route can be in this state only as it begins.
  bool is_only_a_start(StateId state) const {
    return arc_of(state) == kNoArc && states_at(node_of(state)).size() > 1;
  }
  // False where local streets have led to a public one, since they would then have been a short cut.
  bool may_end_in(StateId state) const { return (traits_[state] & kShortCut) == 0; }
  // A stop on a local street is a reason to be there, so the route may leave it again.
  StateId after_stop(StateId state) const { return (traits_[state] & kArriving) != 0 ? state - 1 : state; }

  std::span<const Turn> from(StateId state) const {
    const StateId next = (traits_[state] & kSharesTurns) != 0 ? first_states_[node_of(state) + 1] : state + 1;
    return {turns_.data() + first_turns_[state], turns_.data() + first_turns_[next]};
  }
  // Calls visit(state, turn) for each turn onto an arc that leaves `tail`.
  void for_each_onto(ArcId arc, NodeId tail, const auto& visit) const {
    for (const StateId state : states_at(tail)) {
      for (const Turn& turn : from(state)) {
        if (turn.arc == arc) visit(state, turn);
      }
    }
  }
  double cost_of(const Turn& turn) const { return turn.seconds * cost_per_second_; }
  double seconds_between(ArcId in, ArcId out) const;

  std::size_t bytes() const;

 private:
  class Builder;

  struct Whereabouts {
    NodeId node;
    ArcId arc;
  };

  // Bits of `traits_`. An arriving state is numbered just after the one that is like it but may still leave.
  static constexpr std::uint8_t kArriving = 1;
  static constexpr std::uint8_t kShortCut = 2;
  // Most nodes are bends in a street. There the standing state has just the turns of the others, together.
  static constexpr std::uint8_t kSharesTurns = 4;

  double cost_per_second_;
  std::vector<StateId> first_states_;  // by node, and one more
  std::vector<StateId> first_after_;   // by arc
  std::vector<Whereabouts> states_;
  std::vector<std::uint8_t> traits_;        // by state
  std::vector<std::uint32_t> first_turns_;  // by state, and one more
  std::vector<Turn> turns_;
};

}  // namespace astar::streets
