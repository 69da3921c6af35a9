#include <cstddef>
#include <utility>

#include "capi/boundary.h"
#include "capi/convert.h"
#include "capi/stepped_search.h"
#include "solver/implicit/implicit_search.h"

using namespace astar;
using namespace astar::capi;

namespace {

static_assert(offsetof(astar_successor, cost) == offsetof(Successor, cost));

class CallbackGraph {
 public:
  explicit CallbackGraph(const astar_implicit& callbacks) : callbacks_(callbacks) {
    required(callbacks.successors, "graph.successors");
    required(callbacks.is_goal, "graph.is_goal");
  }

  std::span<const Successor> successors(State state) const {
    const astar_successor* found = nullptr;
    std::size_t count = 0;
    check_callback(callbacks_.successors(callbacks_.user, state, &found, &count), "successors");
    return array(same_layout<Successor>(found), count, "the successors callback's array");
  }

  double estimate(State state) const {
    double cost = 0;
    if (has_estimate()) check_callback(callbacks_.estimate(callbacks_.user, state, &cost), "estimate");
    return cost;
  }

  bool is_goal(State state) const {
    bool reached = false;
    check_callback(callbacks_.is_goal(callbacks_.user, state, &reached), "is_goal");
    return reached;
  }

  bool has_estimate() const { return callbacks_.estimate != nullptr; }

 private:
  astar_implicit callbacks_;
};

class CallbackSearch final : public astar_search {
 public:
  CallbackSearch(const astar_implicit& graph, State start)
      : graph_(graph),
        options_(to_options(graph)),
        search_(graph_, start, options_, graph.trace ? Tracing::on : Tracing::off) {}

 private:
  bool step(std::uint64_t budget) override {
    if (!drive(search_, budget)) return false;
    result_ = std::move(search_.result());
    return true;
  }

  const Path& find_best_path() override { reject("a search of an implicit graph keeps no best path"); }

  astar_result* copy_result() const override {
    return new_result(result_, options_.algorithm, graph_.has_estimate());
  }

  CallbackGraph graph_;
  ImplicitOptions options_;
  ImplicitSearch<CallbackGraph> search_;
  ImplicitResult result_;
};

}  // namespace

astar_status astar_search_implicit(const astar_implicit* graph, uint64_t start, astar_search** search,
                                   astar_error* error) {
  return guarded(error, [&] {
    auto& out = output(search, "search");
    out = new CallbackSearch(sized(&required(graph, "graph"), astar_default_implicit(), "graph"), start);
  });
}
