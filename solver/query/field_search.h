#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/method/query_context.h"
#include "solver/query/flood.h"
#include "solver/search/workspace.h"

namespace astar {

// What the two forms of field share: their ends, the kind's sweep, and Dijkstra's search for where there is
// none.
class FieldSearch {
 public:
  FieldSearch(const Solver& solver, Snapshot revision, const Travel& travel, const FieldQuery& query);

  const MapView& view() const { return *query_.view; }
  // kNoNode for one that is blocked.
  std::span<const NodeId> ends() const { return ends_; }
  bool steps_join_up() const { return graph().worth_of_state() == 0; }
  bool is_too_dear(double cost) const { return query_.rules.is_too_dear(cost); }

  // Null if there is none for this field.
  std::unique_ptr<FieldSweep> make_sweep(const FieldArrays& arrays) const;
  bool sweeps_by_index() const { return graph().sweeps_by(query_.revision->index(view().moves())); }

  // Searches on. Over all calls, each node within the limit is appended to `settled` once, with its cost in
  // the caller's units. Each call's are dearer than those before, but in no order. Returns true at the end.
  bool advance(std::uint64_t budget, std::vector<Reached>& settled);
  // For a settled node of a field with steps.
  struct Lead {
    std::int32_t source;
    NodeId step;  // kNoNode at an end
  };
  Lead lead_of(NodeId node) const;
  // For a field that is complete.
  std::vector<Stretch> stretches() const;

 private:
  StateGraph& graph() const { return *query_.state_graph; }
  void begin();
  void note(std::span<const NodeId> nodes, double* estimates);
  void settle_below(double passed, std::vector<Reached>& settled);

  const EstimateCallback listener_{[this](auto nodes, double* estimates) { note(nodes, estimates); },
                                   Promise::consistent};
  QueryContext query_;
  std::vector<NodeId> ends_;
  std::vector<std::int32_t> sources_;  // the position among the ends of each departure
  bool wants_steps_;
  const StateEngine* over_states_ = nullptr;

  // The search expands nodes only nearly in order, so they wait here until it has passed them.
  WorkspacePool::Lease marks_;  // a byte for each node, which is `mark_` once it has been opened
  std::uint8_t mark_ = 0;
  std::vector<NodeId> waiting_;
  std::vector<NodeId> opened_;  // all that ever waited, on a map with spots
  std::vector<double> costs_;   // of those
  std::size_t left_waiting_ = 0;
  double passed_ = 0;
};

}  // namespace astar
