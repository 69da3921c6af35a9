#include "solver/query/solver.h"

#include <utility>

#include "solver/search/workspace.h"

namespace astar {

Solver::Solver(PluginSet plugins, MemoryBudget budget)
    : plugins_(std::move(plugins)),
      workspaces_(std::make_unique<WorkspacePool>(budget.leased_bytes, budget.idle_bytes)) {}

Solver::~Solver() = default;

std::size_t Solver::leased_bytes() const { return workspaces_->leased_bytes(); }

}  // namespace astar
