#pragma once

#include "solver/method/query_context.h"

namespace astar {

// A*, or greedy search, over the map's own arcs. It can answer any query. Other methods that run the search
// loop derive from it, and give it an engine of their own.
class AStar : public Method {
 public:
  explicit AStar(QueryContext& query) : query_(query) {}

  MethodInfo info() const override;
  void begin() override;
  std::optional<Outcome> advance(std::uint64_t budget) override;
  Progress progress() const override { return is_running_ ? query_.engine->progress() : Progress{}; }
  Path best_route() const override;

 protected:
  virtual std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const {
    if (query_.states.graph != nullptr) return StateEngine::make(parts, query_.states);
    return query_.view->make_engine(parts);
  }
  virtual Rules aim_at(std::span<const NodeId> goals) { return query_.aim_at(goals); }
  // How many of A*'s expansions take as long as one of this method's.
  virtual std::uint64_t expansion_cost() const { return 1; }

  void start_engine(Rules rules, Tracing tracing);
  void stop_engine();
  void take_route_to(NodeId end);

  QueryContext& query_;

 private:
  bool is_running_ = false;
};

}  // namespace astar
