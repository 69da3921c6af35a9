#pragma once

#include <astar_plugin.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <span>
#include <vector>

namespace astar::landmarks {

// A node as astar_plugin_index numbers it.
using Index = std::uint32_t;

// A cost in whole units. Arcs are rounded down once and then summed exactly, so differences between costs are
// exactly consistent, which those of rounded sums would not be.
using Cost = std::int32_t;
// Stands for any higher cost too, and for no path. Capping costs keeps the triangle inequality.
inline constexpr Cost kFar = (1 << 30) - 1;

struct Cancelled : std::exception {};

// For each step of a long loop. Every few thousand steps it asks the host, and may throw Cancelled.
inline void check_cancelled(const astar_plugin_map& map, std::size_t step) {
  if (step % 8192 == 0 && astar_plugin_cancelled(&map) != 0) throw Cancelled();
}

inline Cost in_units(double cost, double unit) {
  return static_cast<Cost>(std::min<double>(cost / unit, kFar));
}

// The arcs that leave a node, in `room`, which grows if it must.
std::span<astar_plugin_arc> list_arcs(const astar_plugin_map& map, astar_plugin_node tail,
                                      std::vector<astar_plugin_arc>& room);

// A copy of a map's arcs that is quick to search many times.
class ArcLists {
 public:
  struct Arc {
    Index head;
    Cost cost;
    auto operator<=>(const Arc&) const = default;
  };

  explicit ArcLists(const astar_plugin_map& map);

  // What a Cost of 1 is on the map: a power of two.
  double unit() const { return unit_; }
  Index node_count() const { return static_cast<Index>(first_.size() - 1); }
  std::size_t arc_count() const { return arcs_.size(); }
  std::span<const Arc> arcs_from(Index tail) const {
    return {arcs_.data() + first_[tail], arcs_.data() + first_[tail + 1]};
  }

  ArcLists reversed() const;
  // Whether every arc has a reverse that costs the same.
  bool is_symmetric() const;
  // For each node, the lowest one that arcs join it to, whichever way they point.
  std::vector<Index> components() const;
  // The cost to each node from the source in its component.
  std::vector<Cost> costs_from(std::span<const Index> sources) const;

 private:
  ArcLists(const astar_plugin_map& map, double unit) : map_(&map), unit_(unit) {}

  const astar_plugin_map* map_;
  double unit_;
  std::vector<std::uint32_t> first_ = {0};
  std::vector<Arc> arcs_;
};

}  // namespace astar::landmarks
