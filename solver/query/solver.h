#pragma once

#include <cstddef>
#include <limits>
#include <memory>

#include "solver/heuristic/plugin_set.h"

namespace astar {

class WorkspacePool;

struct MemoryBudget {
  // Search memory that may be leased at once. A search that would pass it fails with Fault::over_limit. Each
  // counts as if it touched every node, so only a server, whose clients choose how many run, should set this.
  std::size_t leased_bytes = std::numeric_limits<std::size_t>::max();
  // Search memory that is kept for reuse.
  std::size_t idle_bytes = std::size_t{1} << 30U;
};

// What searches share: the heuristics and a pool of working memory. Any thread may use it, and it must
// outlive its searches.
class Solver {
 public:
  explicit Solver(PluginSet plugins, MemoryBudget budget = {});
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  const PluginSet& plugins() const { return plugins_; }
  // What live searches hold now.
  std::size_t leased_bytes() const;
  WorkspacePool& workspaces() const { return *workspaces_; }

 private:
  PluginSet plugins_;
  std::unique_ptr<WorkspacePool> workspaces_;
};

}  // namespace astar
