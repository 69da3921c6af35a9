#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "solver/method/state_graph.h"
#include "solver/search/engine.h"

namespace astar {

// A state that a search sets out from, and what it has cost to get there.
struct Departure {
  StateId state;
  double cost;
};

// What a search over states has in place of a start.
struct StateQuery {
  StateGraph* graph = nullptr;
  Direction direction = Direction::from;
  std::vector<Departure> departures;
  // The goal's states, if the way to each is wanted. The search then goes on until none that it lacks could
  // make up for its cost afterwards.
  std::vector<StateId> awaited;
};

// The search loop over a StateGraph. It speaks of nodes as any engine does, and ignores the start that
// `begin` is given. A node stands for its cheapest state or, in a search backwards, for the one that sets out
// from it.
class StateEngine : public Engine {
 public:
  struct Way {
    std::uint32_t departure;  // its position in the query
    double cost;              // from there
    Path route;
  };
  struct Lead {
    std::uint32_t departure;
    NodeId step;  // the next of the map's nodes on the way there, or kNoNode
  };

  // The query must outlive it.
  static std::unique_ptr<StateEngine> make(const Parts& parts, const StateQuery& query);

  virtual StateId state_of(NodeId node) const = 0;
  virtual double cost_to(StateId state) const = 0;
  // These two are for a state that has been reached. The first is for a search forwards.
  virtual Way way_to(StateId state) const = 0;
  virtual Lead lead_of(StateId state) const = 0;
};

}  // namespace astar
