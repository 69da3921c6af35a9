#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <optional>

#include "solver/map/map.h"

namespace astar {

class Plugin;

namespace indexing {
struct KeptOrder;
}  // namespace indexing

// The memory that a server has for an index, whatever budget its client asked for.
struct IndexAllowance {
  std::size_t bytes = std::numeric_limits<std::size_t>::max();
  // Optional. It is told the size of the finished index, and throws if there is no longer room for it.
  std::function<void(std::size_t bytes)> claim;
};

struct PrepareOptions {
  std::optional<Moves> moves;  // grids only; the map's own by default
  unsigned threads = 0;        // 0 for one per core
  std::size_t max_bytes = 0;   // the index's memory budget; 0 for a default that grows with the map
  // Called with a fraction from 0 to 1, one call at a time. Returning false cancels: Fault::cancelled.
  std::function<bool(double)> progress;
  IndexAllowance allowance;
  indexing::KeptOrder* order = nullptr;  // optional; a LiveMap uses its own
};

// The map's own index, or else the tables of the `landmarks` plugin, or else an empty one. Throws
// Fault::over_limit in place of the last if `max_bytes` or the allowance is what left no room.
std::unique_ptr<Index> build_index(const Map& map, Moves moves, const PrepareOptions& options,
                                   const std::shared_ptr<const Plugin>& landmarks = nullptr);

}  // namespace astar
