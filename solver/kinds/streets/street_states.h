#pragma once

#include <vector>

#include "solver/kinds/streets/street_view.h"
#include "solver/method/state_graph.h"

namespace astar::streets {

// The turn graph's states under a view's weights, followed by *halts*: states at the spots of one query. Only
// a route that ends or stops at a spot enters its halts.
class StreetStates final : public StateGraph {
 public:
  explicit StreetStates(const StreetView& view)
      : StateGraph(view), streets_(view), segments_(view.segments()), turns_(view.turns()) {}

  void admit(std::span<const NodeId> ends) override;
  std::size_t state_count() const override { return turns_.size() + room_for_halts_; }
  NodeId node_of(StateId state) const override {
    return is_halt(state) ? halt(state).spot : turns_.node_of(state);
  }
  StateId start_at(NodeId place) const override;
  void states_at(NodeId place, std::vector<StateId>& states) const override;
  bool may_end_in(StateId state) const override { return is_halt(state) || turns_.may_end_in(state); }
  StateId after_stop(StateId state) const override;
  double worth_of_state() const override {
    return streets_.streets().plan().rules.turns_round_at_stops != 0 ? 0 : kInfinity;
  }

  void hops_from(StateId state, std::vector<Hop>& hops) override;
  void hops_into(StateId state, std::vector<Hop>& hops) override;
  bool is_symmetric() const override { return false; }
  double usual_hop_cost() const override { return streets_.streets().typical_weight() / 4; }
  void write_route(std::span<const StateId> states, Path& route) const override;
  std::vector<Stretch> stretches(const SettledField& field) const override;

  // Appends the hops that lead to a share of an arc, and would go on to the state `next`, or to any if that
  // is kAnyState.
  static constexpr StateId kAnyState = UINT32_MAX;
  void hops_to(ArcId arc, double share, StateId next, std::vector<Hop>& hops) const;

 private:
  // A traveller at a spot, facing along an arc whose head would put them in the state `next`.
  struct Halt {
    enum class Kind : std::uint8_t {
      standing,  // with no past, and facing no way yet
      arrived,
      leaving,  // numbered just after the halt that is like it but has arrived
    };

    NodeId spot;
    Kind kind;
    ArcId arc = kNoArc;
    StateId next = kAnyState;
  };

  bool is_halt(StateId state) const { return state >= turns_.size(); }
  const Halt& halt(StateId state) const { return halts_[state - turns_.size()]; }
  StateId state_of(const Halt& each) const {
    return turns_.size() + static_cast<StateId>(&each - halts_.data());
  }
  // Those of the spots from one up to another.
  std::span<const Halt> halts_between(NodeId first, NodeId end) const;
  std::span<const Halt> halts_on(ArcId arc) const;
  // Appends the hops from a share of an arc, which it has cost something to turn onto.
  void go_along(ArcId arc, double share, StateId next, double cost, std::vector<Hop>& hops) const;

  const StreetView& streets_;
  const Segments& segments_;
  const TurnGraph& turns_;
  std::vector<Halt> halts_;  // in order of spot
  std::size_t room_for_halts_ = 0;
  Avoided arcs_with_halts_;  // as a quick set
  std::vector<ArcId> arcs_in_;
};

// The search loop over those states, for one start.
std::unique_ptr<Engine> make_street_engine(const StreetView& view, const Engine::Parts& parts);

}  // namespace astar::streets
