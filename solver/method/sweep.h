#pragma once

#include <cstdint>
#include <span>

#include "solver/map/node.h"

namespace astar {

class RevisionIndex;
class WorkspacePool;

// Whether a field has the costs from its ends, or to them.
enum class Direction : std::uint8_t { from, to };

// Stands for no end, and for no step.
inline constexpr std::int32_t kNowhere = -1;

// A field with an item for every node, by index. Sources and steps are both there or both empty.
struct FieldArrays {
  std::span<double> costs;          // kInfinity where a node is not reached
  std::span<std::int32_t> sources;  // the cheapest end, by its position among the ends
  std::span<std::int32_t> steps;    // the index of the next node on the way to that end
};

// A way to work out a whole field that is quicker than Dijkstra's search, on the maps that allow it.
class Sweep {
 public:
  struct Task {
    std::span<const NodeId> ends;  // kNoNode for one that is blocked
    Direction direction;
    FieldArrays arrays;  // with nothing reached; costs go there in the map's own units, and with no limit
    RevisionIndex& index;
    WorkspacePool& workspaces;
  };

  // It gives up on costs that it cannot tell apart, and may leave anything in the arrays.
  enum class Status : std::uint8_t { running, done, gave_up };

  virtual ~Sweep() = default;
  virtual Status advance(std::uint64_t budget) = 0;
};

}  // namespace astar
