#pragma once

#include <memory>
#include <utility>

#include "solver/search/best_first.h"
#include "solver/search/engine.h"
#include "solver/search/workspace.h"

namespace astar {

template <class Space, Tracing tracing>
class EngineFor final : public Engine {
 public:
  EngineFor(const Parts& parts, std::size_t label_count, const auto&... arguments)
      : workspace_(parts.workspaces.lease(sizeof(typename Space::Label), label_count)),
        space_(workspace_->labels, arguments...),
        loop_(space_, parts.target, workspace_->frontier, workspace_->successors, parts.events) {}

  void begin(NodeId start, const Rules& rules) override { loop_.begin(start, rules); }
  Status advance(std::uint64_t budget) override { return loop_.advance(budget); }
  Progress progress() const override { return loop_.progress(); }
  Skipped skipped() const override { return loop_.skipped(); }
  NodeId latest() const override { return loop_.latest(); }
  void costs_to(std::span<const NodeId> nodes, double* costs) const override {
    for (const NodeId node : nodes) *costs++ = space_.cost_to(node);
  }
  void route(NodeId node, Path& route) const override { space_.route(node, route); }

 private:
  WorkspacePool::Lease workspace_;
  Space space_;
  BestFirst<Space, MapTarget, tracing> loop_;
};

// Beyond what BestFirst asks for, the Space names its `Label` type, has `route(node, path)`, and is
// constructed from memory for `label_count` labels and then the arguments.
template <class Space>
std::unique_ptr<Engine> make_engine(const Engine::Parts& parts, std::size_t label_count,
                                    const auto&... arguments) {
  if (parts.tracing == Tracing::on)
    return std::make_unique<EngineFor<Space, Tracing::on>>(parts, label_count, arguments...);
  return std::make_unique<EngineFor<Space, Tracing::off>>(parts, label_count, arguments...);
}

}  // namespace astar
