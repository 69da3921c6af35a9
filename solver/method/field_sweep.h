#pragma once

#include <cstdint>
#include <span>

#include "solver/map/node.h"

namespace astar {

class RevisionIndex;
class WorkspacePool;

// Whether a field has the costs from its ends, or to them.
enum class Direction : std::uint8_t { from, to };

// In a field, stands for no end and for no step.
inline constexpr std::int32_t kNowhere = -1;

// A way to work out a whole field that is quicker than Dijkstra's search, on the maps that allow it.
class FieldSweep {
 public:
  struct Task {
    std::span<const NodeId> ends;  // kNoNode for one that is blocked
    Direction direction;
    // It writes every item of these two, by index. Costs are in the map's own units, and need not be right
    // past the view's `max_cost`. A step is to a cheaper node on a cheapest path, or kNowhere if none is
    // seen.
    std::span<double> costs;
    std::span<std::int32_t> steps;  // empty if they are not wanted
    RevisionIndex& index;
    WorkspacePool& workspaces;
  };

  virtual ~FieldSweep() = default;
  // Returns true once it is done.
  virtual bool advance(std::uint64_t budget) = 0;
};

}  // namespace astar
