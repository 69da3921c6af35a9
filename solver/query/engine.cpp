#include "solver/query/engine.h"

#include "solver/search/best_first.h"
#include "solver/search/workspace.h"
#include "solver/space/graph_space.h"
#include "solver/space/jump_space.h"
#include "solver/space/uniform_space.h"
#include "solver/space/weighted_space.h"

namespace astar {
namespace {

template <class Space, Tracing tracing>
class EngineFor final : public Engine {
 public:
  template <class... Arguments>
  EngineFor(WorkspacePool::Lease workspace, MapTarget& target, std::vector<Event>& events,
            const Arguments&... arguments)
      : workspace_(std::move(workspace)),
        space_(workspace_->labels, arguments...),
        loop_(space_, target, workspace_->frontier, workspace_->successors, events) {}

  void begin(NodeId start, const Rules& rules) override { loop_.begin(start, rules); }
  Status advance(std::uint64_t budget) override { return loop_.advance(budget); }
  Progress progress() const override { return loop_.progress(); }
  Skipped skipped() const override { return loop_.skipped(); }
  NodeId latest() const override { return loop_.latest(); }
  double cost_to(NodeId node) const override { return space_.cost_to(node); }
  void route(NodeId node, Route& route) const override { space_.route(node, route); }

 private:
  WorkspacePool::Lease workspace_;
  Space space_;
  BestFirst<Space, MapTarget, tracing> loop_;
};

struct Builder {
  template <class Space, class... Arguments>
  std::unique_ptr<Engine> build(const Arguments&... arguments) const {
    WorkspacePool::Lease workspace = solver.workspaces().lease(sizeof(typename Space::Label), label_count);
    if (stride == Stride::steps) workspace->labels.expect_dense_use();
    if (tracing == Tracing::on) {
      return std::make_unique<EngineFor<Space, Tracing::on>>(std::move(workspace), target, events,
                                                             arguments...);
    }
    return std::make_unique<EngineFor<Space, Tracing::off>>(std::move(workspace), target, events,
                                                            arguments...);
  }

  const Solver& solver;
  MapTarget& target;
  Stride stride;
  Tracing tracing;
  std::vector<Event>& events;
  std::size_t label_count;
};

}  // namespace

std::unique_ptr<Engine> make_engine(const Solver& solver, const Setting& setting, MapTarget& target,
                                    Stride stride, Tracing tracing, std::vector<Event>& events) {
  const Grid* grid = setting.grid();
  if (grid == nullptr) {
    const auto& graph = std::get<Graph>(setting.map());
    return Builder{solver, target, stride, tracing, events, graph.node_count()}.build<GraphSpace>(
        graph, setting.avoided());
  }
  const Builder builder{
      solver,  target, stride,
      tracing, events, stride == Stride::jumps ? SparseLabels::label_count(*grid) : grid->slot_count()};
  if (stride == Stride::jumps) {
    const JumpRows& jumps = setting.ground().jumps();
    return setting.moves() == Moves::four
               ? builder.build<JumpSpace<Moves::four>>(*grid, jumps, target.goals.nodes())
               : builder.build<JumpSpace<Moves::eight>>(*grid, jumps, target.goals.nodes());
  }
  return grid->is_uniform() ? builder.build<UniformSpace>(*grid, setting.moves(), setting.avoided())
                            : builder.build<WeightedSpace>(*grid, setting.moves(), setting.avoided());
}

}  // namespace astar
