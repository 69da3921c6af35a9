// ALT (Goldberg and Harrelson, 2005): bounds the cost to a goal by the triangle inequality, over precomputed
// costs from and to a few landmarks.

#include <astar_plugin.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <new>
#include <span>
#include <vector>

#include "plugins/landmarks/table.h"
#include "solver/portable/compiler.h"

namespace astar::landmarks {
namespace {

constexpr std::uint32_t kMaxNodes = 1U << 26U;
// More goals than this share bounds.
constexpr std::size_t kMaxGroups = 8;

// The goals that share the start's component. Costs in another one count from other landmarks.
struct Aim {
  Index component = 0;
  bool has_all_goals = true;
  std::vector<Goals> groups;

  void add(const Table& table, Index goal) {
    if (groups.size() < kMaxGroups) {
      groups.emplace_back(table, goal);
    } else {
      std::ranges::min_element(groups, {}, [&](const Goals& group) {
        return group.bound_from(table.costs(goal));
      })->add(table.costs(goal));
    }
  }
};

const Table& table_of(const astar_plugin_search& search) {
  return *static_cast<const Table*>(search.map_state);
}

const char* open_map(const astar_plugin_map* map, std::uint32_t* promise, void** map_state) try {
  if (map->node_count > kMaxNodes) return "it takes at most 67,108,864 cells or nodes";
  // It copies the arcs, of which a voxel has up to 26.
  if (map->kind == ASTAR_PLUGIN_VOXELS && map->node_count > kMaxNodes / 8)
    return "it takes at most 8,388,608 voxels";
  auto* table = new Table(*map);
  map->count_memory(map, table->bytes());
  *map_state = table;
  *promise = ASTAR_PLUGIN_CONSISTENT;
  return nullptr;
} catch (const Cancelled&) {
  return "cancelled";
} catch (const std::bad_alloc&) {
  return "out of memory";
}

void close_map(void* map_state) { delete static_cast<Table*>(map_state); }

// The tables are lower bounds for as long as no arc is a short cut. One that has become dearer never is, nor
// one that has gone back to what it cost when they were built.
int still_holds(const astar_plugin_map* map, const void* map_state, const astar_plugin_node* changed,
                std::size_t changed_count) try {
  const Table& table = *static_cast<const Table*>(map_state);
  if (map->node_count > table.node_count()) return 0;
  std::vector<astar_plugin_arc> room;
  for (Index i = 0; i < (changed == nullptr ? map->node_count : changed_count); ++i) {
    check_cancelled(*map, i);
    const astar_plugin_node tail = changed == nullptr ? astar_plugin_node_at(map, i) : changed[i];
    for (const astar_plugin_arc& arc : list_arcs(*map, tail, room)) {
      if (!table.allows(astar_plugin_index(map, tail), astar_plugin_index(map, arc.head), arc.cost)) return 0;
    }
  }
  return 1;
} catch (const std::exception&) {
  return 0;
}

const char* begin_search(astar_plugin_search* search) try {
  const Table& table = table_of(*search);
  auto aim = std::make_unique<Aim>();
  aim->component = table.component(astar_plugin_index(search->map, search->start));
  std::vector<Index> goals;
  for (const astar_plugin_node goal : std::span(search->goals, search->goal_count)) {
    const Index index = astar_plugin_index(search->map, goal);
    if (table.component(index) == aim->component) goals.push_back(index);
  }
  aim->has_all_goals = goals.size() == search->goal_count;
  // Goals from all along the list found the groups, since neighbours in it tend to be neighbours on the map.
  for (std::size_t i = 1; i < kMaxGroups && goals.size() > kMaxGroups; ++i) {
    std::swap(goals[i], goals[i * goals.size() / kMaxGroups]);
  }
  for (const Index goal : goals) aim->add(table, goal);
  search->state = aim.release();
  return nullptr;
} catch (const std::bad_alloc&) {
  return "out of memory";
}

// With no goal in reach, any consistent estimate is true. This one leads a partial path towards a goal.
double straight_line(const astar_plugin_search& search, astar_plugin_node node) {
  const astar_plugin_map& map = *search.map;
  const astar_plugin_node goal = search.goals[0];
  const auto axis = [&](const double* points, std::size_t axes, std::size_t which) {
    return points[(axes * node) + which] - points[(axes * goal) + which];
  };
  double length = 0;
  if (map.kind == ASTAR_PLUGIN_GRID) {
    length =
        std::hypot(astar_plugin_x(node) - astar_plugin_x(goal), astar_plugin_y(node) - astar_plugin_y(goal));
  } else if (map.kind == ASTAR_PLUGIN_PLANAR_GRAPH) {
    length = std::hypot(axis(map.points, 2, 0), axis(map.points, 2, 1));
  } else if (const double* ends = map.unit_vectors) {
    length = ASTAR_PLUGIN_EARTH_RADIUS * std::hypot(axis(ends, 3, 0), axis(ends, 3, 1), axis(ends, 3, 2));
  }
  return length * map.cost_per_length;
}

ASTAR_ALWAYS_INLINE inline void estimate_each(const astar_plugin_search* search,
                                              const astar_plugin_node* nodes, std::size_t count,
                                              double* estimates) {
  const Table& table = table_of(*search);
  const Aim& aim = *static_cast<const Aim*>(search->state);
  for (std::size_t i = 0; i < count; ++i) table.prefetch(astar_plugin_index(search->map, nodes[i]));
  for (std::size_t i = 0; i < count; ++i) {
    const Index index = astar_plugin_index(search->map, nodes[i]);
    Cost bound = kFar;
    for (const Goals& group : aim.groups) bound = std::min(bound, group.bound_from(table.costs(index)));
    estimates[i] = bound * table.unit();
    table.prefetch_successors(index);
    if (aim.has_all_goals) [[likely]]
      continue;
    if (table.component(index) != aim.component) {
      estimates[i] = 0;
    } else if (aim.groups.empty()) {
      estimates[i] = straight_line(*search, nodes[i]);
    }
  }
}

// Not on Windows, where GCC does not align the stack for AVX.
#if defined(__x86_64__) && defined(__linux__)
[[gnu::target("avx2")]] void estimate_with_avx2(const astar_plugin_search* search,
                                                const astar_plugin_node* nodes, std::size_t count,
                                                double* estimates) {
  estimate_each(search, nodes, count, estimates);
}
#endif

// Chosen here, since with `target_clones` Clang 22 leaves constructors that the clones call undefined.
void estimate(const astar_plugin_search* search, const astar_plugin_node* nodes, std::size_t count,
              double* estimates) {
#if defined(__x86_64__) && defined(__linux__)
  if (__builtin_cpu_supports("avx2")) return estimate_with_avx2(search, nodes, count, estimates);
#endif
  estimate_each(search, nodes, count, estimates);
}

void end_search(astar_plugin_search* search) { delete static_cast<Aim*>(search->state); }

}  // namespace
}  // namespace astar::landmarks

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin = {
    ASTAR_PLUGIN_ABI_VERSION,
    sizeof(astar_plugin_descriptor),
    "landmarks",
    "the triangle inequality over precomputed costs; exact on every map",
    astar::landmarks::open_map,
    astar::landmarks::close_map,
    astar::landmarks::begin_search,
    astar::landmarks::estimate,
    astar::landmarks::end_search,
    astar::landmarks::still_holds,
    ASTAR_PLUGIN_KNOWS_HEXES | ASTAR_PLUGIN_KNOWS_VOXELS};
