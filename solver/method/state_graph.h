#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "solver/map/path.h"
#include "solver/method/field_sweep.h"

namespace astar {

class MapView;
struct MapTarget;

// Where an agent is, with whatever of its past decides what it may do next, such as its heading. States are
// numbered from 0.
using StateId = std::uint32_t;

// A move to another state, or from one.
struct Hop {
  StateId state;
  ArcId arc;  // kNoArc on a map that does not number its arcs
  double cost;
};

// A field that is complete.
struct SettledField {
  Direction direction;
  double max_cost;
  std::span<const NodeId> nodes;  // where it has a state within the limit, and perhaps others
  std::function<double(StateId)> cost_of;
};

// Every move that a view allows, with none pruned. Fields, and searches from several starts or by way of
// stops, run on this. As it stands, a state is a node's index and the hops are the map's arcs. One thread
// uses it at a time, and the view must outlive it.
class StateGraph {
 public:
  explicit StateGraph(const MapView& view) : view_(view) {}
  StateGraph(const StateGraph&) = delete;
  StateGraph& operator=(const StateGraph&) = delete;
  virtual ~StateGraph() = default;

  // Comes first, with all the places that a query will begin, stop or end at.
  virtual void admit(std::span<const NodeId> /*ends*/) {}
  virtual std::size_t state_count() const;
  virtual NodeId node_of(StateId state) const;
  // The state of an agent that sets out from a usable node.
  virtual StateId start_at(NodeId node) const;
  // Appends every state that counts as being at a usable node, the one above included.
  virtual void states_at(NodeId node, std::vector<StateId>& states) const {
    states.push_back(start_at(node));
  }
  // Whether a state is one of those, and the one that the next leg sets out in after a stop there.
  virtual bool may_end_in(StateId /*state*/) const { return true; }
  virtual StateId after_stop(StateId state) const { return state; }
  // The most that the way on from a node can cost more in one of its states than in another. It is 0 where
  // states are nodes.
  virtual double worth_of_state() const { return 0; }

  // These two append hops of finite cost, between usable states. Where the graph is not symmetric, the first
  // call of the second lists all the hops there are, unless a kind knows better.
  virtual void hops_from(StateId state, std::vector<Hop>& hops);
  virtual void hops_into(StateId state, std::vector<Hop>& hops);
  // Whether every hop has a reverse that costs the same. False is always safe.
  virtual bool is_symmetric() const;
  // Paces the queue, and had better be too low than too high. It is 0 where many hops may be free.
  virtual double usual_hop_cost() const { return 1; }

  // Writes the target's estimate at each state's node. A view that has moves which its heuristics do not know
  // of lowers them here.
  virtual void estimate(const MapTarget& target, std::span<const StateId> states, double* estimates);
  // Null unless the kind has one that suits the task.
  virtual std::unique_ptr<FieldSweep> make_sweep(const FieldSweep::Task& /*task*/) const { return nullptr; }
  // Whether that would be a pass over this index, which pays even for a field that must then be sorted.
  virtual bool sweeps_by(const RevisionIndex& /*index*/) const { return false; }

  // Completes a route that has only the hops' arcs so far, as the view's `write_path` takes it.
  virtual void write_route(std::span<const StateId> states, Path& route) const;
  // On a map with spots: the streets that lie within a field.
  virtual std::vector<Stretch> stretches(const SettledField& /*field*/) const { return {}; }

 protected:
  const MapView& view_;

 private:
  void reverse_hops();

  std::vector<std::size_t> reversed_begins_;  // by state
  std::vector<Hop> reversed_;
  std::vector<NodeId> estimated_;
};

}  // namespace astar
