/* The interface between the solver and a heuristic in a shared library. Valid C99 and C++.
 *
 * A plugin exports one symbol, `astar_plugin`, and links against nothing of astard's:
 *
 *     ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin = {
 *         ASTAR_PLUGIN_ABI_VERSION, sizeof(astar_plugin_descriptor), "name", ...};
 *
 * No function may throw, unwind or longjmp into its caller. */
#ifndef ASTAR_PLUGIN_H
#define ASTAR_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#define ASTAR_PLUGIN_ABI_VERSION 1

#if defined(ASTAR_PLUGIN_LINKED) /* a bundled heuristic inside libastar, which must not export it */
#define ASTAR_PLUGIN_VISIBLE
#elif defined(_WIN32)
#define ASTAR_PLUGIN_VISIBLE __declspec(dllexport)
#else
#define ASTAR_PLUGIN_VISIBLE __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define ASTAR_PLUGIN_EXPORT extern "C" ASTAR_PLUGIN_VISIBLE
extern "C" {
#else
#define ASTAR_PLUGIN_EXPORT ASTAR_PLUGIN_VISIBLE
#endif

/* A square or a hex, as y << 16 | x; a voxel, as (z * height + y) * width + x; or the number of a graph's
 * node, from 0. */
typedef uint32_t astar_plugin_node;

/* What a heuristic promises. A reply is marked optimal on the strength of this, so be sure. */
enum {
  ASTAR_PLUGIN_PROMISES_NOTHING = 0,
  /* No estimate exceeds the cost to the cheapest goal. */
  ASTAR_PLUGIN_ADMISSIBLE = 1,
  /* Admissible, and no arc lowers the estimate by more than it costs. */
  ASTAR_PLUGIN_CONSISTENT = 2
};

enum {
  ASTAR_PLUGIN_GRID = 0,
  ASTAR_PLUGIN_GRAPH = 1,            /* no coordinates */
  ASTAR_PLUGIN_PLANAR_GRAPH = 2,     /* `points` holds x, y */
  ASTAR_PLUGIN_GEOGRAPHIC_GRAPH = 3, /* `points` holds longitude, latitude in degrees */
  /* A plugin meets these only if its `knows` says so. */
  ASTAR_PLUGIN_HEXES = 4, /* the centres of neighbours are 1 apart */
  ASTAR_PLUGIN_VOXELS = 5
};

enum {
  ASTAR_PLUGIN_KNOWS_HEXES = 1 << ASTAR_PLUGIN_HEXES,
  ASTAR_PLUGIN_KNOWS_VOXELS = 1 << ASTAR_PLUGIN_VOXELS
};

/* Which lines of hexes are shoved right, or down, by half a cell. */
enum {
  ASTAR_PLUGIN_ODD_ROWS = 0,
  ASTAR_PLUGIN_EVEN_ROWS = 1,
  ASTAR_PLUGIN_ODD_COLUMNS = 2,
  ASTAR_PLUGIN_EVEN_COLUMNS = 3
};

/* Metres. Great-circle lengths are measured on a sphere of this radius. */
#define ASTAR_PLUGIN_EARTH_RADIUS 6371008.8

typedef struct astar_plugin_arc {
  astar_plugin_node head;
  double cost;
} astar_plugin_arc;

/* One revision of a map under one move rule. It and all it points to last until `close_map`, unless the
 * plugin has `still_holds`. A node that an edit has removed keeps its number and its point, and has no arcs.
 */
typedef struct astar_plugin_map {
  uint32_t size; /* of this struct */
  uint32_t kind;
  uint32_t node_count; /* walls included */
  uint32_t width;      /* not for graphs, nor are the next two */
  uint32_t height;
  uint32_t has_diagonals;
  /* No arc costs less than this times the straight line (or great circle) between its ends. */
  double cost_per_length;
  const double* points;       /* two per node, for graphs with coordinates; otherwise NULL */
  const double* unit_vectors; /* three per node, from the Earth's centre, for geographic graphs */
  /* Writes up to `capacity` of the arcs that leave `node`, and returns how many there are. Any thread. */
  size_t (*arcs)(const struct astar_plugin_map* map, astar_plugin_node node, astar_plugin_arc* arcs,
                 size_t capacity);
  const void* host; /* for the functions here alone */
  /* Says how much memory the map's state takes, so that a daemon can count it. Only in `open_map`. */
  void (*count_memory)(const struct astar_plugin_map* map, size_t bytes);
  /* Older hosts lack this, so call it through `astar_plugin_cancelled`. */
  int (*cancelled)(const struct astar_plugin_map* map);
  /* Every host that has these kinds has their fields. */
  uint32_t layout; /* hexes only */
  uint32_t depth;  /* voxels only */
} astar_plugin_map;

/* Whether the call that is waiting for `open_map` has been cancelled. An `open_map` that can take long should
 * ask every millisecond or so on its own thread, and when the answer is yes, free what it has made and return
 * any reason. */
static inline int astar_plugin_cancelled(const astar_plugin_map* map) {
  return map->size >= offsetof(astar_plugin_map, cancelled) + sizeof map->cancelled && map->cancelled(map);
}

/* One search. It and its goals last until `end_search`. */
typedef struct astar_plugin_search {
  const astar_plugin_map* map;
  void* map_state;
  astar_plugin_node start;
  /* At least one, and possibly thousands: the search ends at whichever is cheapest. When a partial path is
   * wanted, a goal can be a wall or out of reach. */
  const astar_plugin_node* goals;
  size_t goal_count;
  void* state; /* NULL until `begin_search` sets it */
} astar_plugin_search;

/* Functions that return text return NULL for success, and otherwise a reason in static storage. */
typedef struct astar_plugin_descriptor {
  uint32_t abi_version;
  uint32_t size;    /* of this struct */
  const char* name; /* lower-case letters, digits, '-' and '_' */
  const char* description;

  /* Declares the promise for this map, and may build state that searches then share and only read.
   * Any thread, for several maps at once. */
  const char* (*open_map)(const astar_plugin_map* map, uint32_t* promise, void** map_state);
  /* Optional. Any thread, after the last search on the map. */
  void (*close_map)(void* map_state);

  /* Optional. Calls for one search never overlap, but may come from different threads. */
  const char* (*begin_search)(astar_plugin_search* search);
  /* Writes an estimate for each node. NaN or a negative number fails the search; infinity says that no goal
   * can be reached from the node. */
  void (*estimate)(const astar_plugin_search* search, const astar_plugin_node* nodes, size_t count,
                   double* estimates);
  /* Optional. Follows every `begin_search` that succeeded. */
  void (*end_search)(astar_plugin_search* search);

  /* Optional. Lets one state serve several revisions of a map. It is asked in place of `open_map`, and
   * returns whether the state and its promise are right for `map` too; if not, `open_map` follows. The state
   * was right for a revision that differs from this one only in its number of nodes, in `cost_per_length`,
   * and at the nodes in `changed`: in their points, or in the arcs that leave them. Nodes may repeat. NULL
   * stands for all.
   *
   * Searches on other revisions may be using the state, so only read it. It must not point into any map: each
   * lasts only for the call or the search that is given it. Any thread. It can be cancelled as `open_map`
   * can. */
  int (*still_holds)(const astar_plugin_map* map, const void* map_state, const astar_plugin_node* changed,
                     size_t changed_count);

  /* Optional: a sum of the ASTAR_PLUGIN_KNOWS_ flags. A plugin that does not know voxels is shown them as an
   * ASTAR_PLUGIN_GRAPH, and one that does not know hexes is refused on them. */
  uint32_t knows;
} astar_plugin_descriptor;

static inline int32_t astar_plugin_x(astar_plugin_node cell) { return (int32_t)(cell & 0xFFFFU); }
static inline int32_t astar_plugin_y(astar_plugin_node cell) { return (int32_t)(cell >> 16U); }

typedef struct astar_plugin_voxel {
  int32_t x;
  int32_t y;
  int32_t z;
} astar_plugin_voxel;

static inline astar_plugin_voxel astar_plugin_voxel_of(const astar_plugin_map* map, astar_plugin_node node) {
  const uint32_t row = node / map->width;
  const astar_plugin_voxel voxel = {(int32_t)(node % map->width), (int32_t)(row % map->height),
                                    (int32_t)(row / map->height)};
  return voxel;
}

/* Whether astar_plugin_x and astar_plugin_y take its nodes apart. */
static inline int astar_plugin_is_flat_grid(const astar_plugin_map* map) {
  return map->kind == ASTAR_PLUGIN_GRID || map->kind == ASTAR_PLUGIN_HEXES;
}

/* Numbers the nodes of any map from 0 to node_count - 1, for a plugin's own tables. */
static inline uint32_t astar_plugin_index(const astar_plugin_map* map, astar_plugin_node node) {
  return astar_plugin_is_flat_grid(map) != 0 ? ((node >> 16U) * map->width) + (node & 0xFFFFU) : node;
}

/* The inverse of astar_plugin_index. */
static inline astar_plugin_node astar_plugin_node_at(const astar_plugin_map* map, uint32_t index) {
  return astar_plugin_is_flat_grid(map) != 0 ? (index / map->width) << 16U | index % map->width : index;
}

#ifdef __cplusplus
}
#endif

#endif
