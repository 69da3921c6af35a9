/* astard's solver as a C library. Valid C99 and C++.
 *
 * Errors. A call that can fail returns a status, and on failure fills `error` unless that is NULL. It then
 * sets the handles that it would have made to NULL. No call throws or aborts. "No path" is an outcome under
 * ASTAR_OK.
 *
 * Ownership. What a call hands out through a pointer to a pointer is yours, to be freed once by its own
 * `_free`, which accepts NULL. Free things in any order: each keeps alive what it needs. The library copies
 * what you pass in, except a callback's `user`, which must last as long as the call or the search.
 *
 * Threads. Any number of threads may use one solver, map, result or field at once. A search may move between
 * threads, but its calls must not overlap, `astar_search_cancel` apart.
 *
 * Options. Get a struct from its `astar_default_*` function and change what you need, or pass NULL for the
 * defaults. Its `size` lets it grow: fields past a short struct take their defaults, and a longer struct than
 * the library knows is accepted if the rest of it is zero. Text is UTF-8, and spelled as on the command line;
 * NULL leaves it unset.
 *
 * Callbacks return 0 to go on. They must not throw or longjmp, or call into the search that called them. */
#ifndef ASTAR_H
#define ASTAR_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* No limit on a count. */
#define ASTAR_UNLIMITED UINT64_MAX
/* No node, or no goal. */
#define ASTAR_NONE UINT32_MAX

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(default)
#endif

/* Such as "0.2.0", in static storage. */
const char* astar_version(void);

/* ---- Errors ---- */

typedef enum astar_status {
  ASTAR_OK = 0,
  ASTAR_INVALID_INPUT = 1,   /* an argument, query, edit or file that cannot be right */
  ASTAR_NOT_FOUND = 2,       /* a file or heuristic that does not exist */
  ASTAR_OVER_LIMIT = 3,      /* input past a stated limit, or no memory left */
  ASTAR_CALLBACK_FAILED = 4, /* a callback or plugin failed, or broke its promise */
  ASTAR_CONFLICT = 5,        /* the map is not at the revision that an edit expected */
  ASTAR_CANCELLED = 6,
  ASTAR_SYSTEM_ERROR = 7 /* anything else, such as a file that cannot be written */
} astar_status;

typedef struct astar_error {
  char message[1024]; /* names the cause and the place */
} astar_error;

/* ---- Nodes and places ---- */

/* A square or a hex, which astar_x and astar_y take apart; a voxel, as (z * height + y) * width + x, which
 * astar_map_voxels takes apart; or the number of a graph's node, from 0. */
typedef uint32_t astar_node;

/* A cell as column and row from the top left, metres in the world, or longitude and latitude. */
typedef struct astar_point {
  double x;
  double y;
} astar_point;

enum astar_place_kind {
  ASTAR_PLACE_POINT = 0,
  ASTAR_PLACE_NAME = 1,
  ASTAR_PLACE_NODE = 2,
  ASTAR_PLACE_VOXEL = 3
};

typedef struct astar_voxel {
  int32_t x;
  int32_t y;
  int32_t z;
} astar_voxel;

/* A node as a query gives it. Make one with astar_at, astar_at_voxel, astar_named or astar_at_node. */
typedef struct astar_place {
  uint32_t kind;
  astar_node node; /* or a voxel's z */
  astar_point point;
  const char* name;
  size_t name_length;
} astar_place;

/* Called on the thread that made the call, about 20 times a second while it works. `fraction` runs from 0 to
 * 1; it stays 0 for one query or a distance field. Anything but 0 ends the call with ASTAR_CANCELLED. */
typedef int (*astar_progress_callback)(void* user, double fraction);

/* ---- Solvers: the heuristics, and a pool of working memory. One per program is enough. ---- */

typedef struct astar_solver astar_solver;

typedef struct astar_solver_options {
  size_t size;
  const char* const* plugins; /* libraries, or folders of them, to load beside the bundled heuristics */
  size_t plugin_count;
  size_t max_bytes; /* for all searches together; 0 for no limit */
} astar_solver_options;

typedef struct astar_solver_info {
  const char* const* heuristics; /* their names, in order */
  size_t heuristic_count;
  const char* const* warnings; /* one for each file in a folder that was skipped as no plugin */
  size_t warning_count;
} astar_solver_info;

astar_status astar_solver_new(const astar_solver_options* options, astar_solver** solver, astar_error* error);
/* Lasts until the solver is freed. NULL for NULL. */
const astar_solver_info* astar_solver_describe(const astar_solver* solver);
void astar_solver_free(astar_solver* solver);

/* ---- Maps ---- */

typedef struct astar_map astar_map;

typedef struct astar_grid_options {
  size_t size;
  /* "4" (the default), "8", "8-one-side", "8-any" or "any-angle". To make the cells hexes, "hex-odd-rows",
   * "hex-even-rows", "hex-odd-columns" or "hex-even-columns". For voxels, "26" (the default) or "6". */
  const char* moves;
  double resolution;  /* metres per cell, for queries with `world`; 0 for a grid with no place in the world */
  astar_point origin; /* metres: the lower-left corner */
  double yaw;         /* radians, anticlockwise about the origin */
  const char* overlay; /* classes, one-way cells and links, as astar_map_overlay writes them */
} astar_grid_options;

/* Cells come row by row from the top: (x, y) is at [y * width + x]. A byte that is not 0 is a wall. */
astar_status astar_map_from_walls(size_t width, size_t height, const uint8_t* walls,
                                  const astar_grid_options* options, astar_map** map, astar_error* error);
/* Likewise, but each cell has a cost of zero or more, or INFINITY for a wall. */
astar_status astar_map_from_costs(size_t width, size_t height, const double* costs,
                                  const astar_grid_options* options, astar_map** map, astar_error* error);

/* Likewise for voxels, layer by layer: (x, y, z) is at [(z * height + y) * width + x]. They have no place in
 * the world. */
astar_status astar_map_from_voxel_walls(size_t width, size_t height, size_t depth, const uint8_t* walls,
                                        const astar_grid_options* options, astar_map** map,
                                        astar_error* error);
astar_status astar_map_from_voxel_costs(size_t width, size_t height, size_t depth, const double* costs,
                                        const astar_grid_options* options, astar_map** map,
                                        astar_error* error);

typedef struct astar_arc {
  astar_node tail;
  astar_node head;
  double weight; /* zero or more; INFINITY closes the arc until an edit opens it */
} astar_arc;

typedef struct astar_graph_options {
  size_t size;
  const char* const* names;  /* one per node, or NULL to call them by consecutive numbers */
  const astar_point* points; /* one per node, or NULL */
  uint32_t first_number;     /* the first of those numbers; 0 by default */
  bool geographic;           /* points are longitude and latitude in degrees */
  const void* street_plan;   /* from astar_map_street_plan, to copy a street map; or NULL */
  size_t street_plan_bytes;
} astar_graph_options;

/* A directed graph. Results and edits call an arc by its place in `arcs`. */
astar_status astar_map_from_arcs(size_t node_count, const astar_arc* arcs, size_t arc_count,
                                 const astar_graph_options* options, astar_map** map, astar_error* error);

typedef struct astar_load_options {
  size_t size;
  const char* moves;
  const char* nodes;       /* the file of a graph's coordinates */
  const char* coordinates; /* "planar" or "geographic" */
  const char* cost_column;
  const char* wall;    /* the number or letter that marks a wall, or "none" */
  const char* terrain; /* costs of map letters or numbers, such as "S=3,W=8" */
  bool undirected;
  const char* format;  /* what a table is: "edges", "adjacency" or "matrix" */
  const char* columns; /* those that hold the ends of edges, such as "A,B" */
  const char* unknown; /* the cost of unknown, no-data and empty cells, such as "2.5" or "inf" */
  /* Such as "AB": floor in a text grid, where a letter that stands once names its cell. */
  const char* letters;
  const char* layer;   /* the layers of a Tiled map, or the band of a GeoTIFF */
  const char* links;   /* between a grid's cells: "FROM TO COST" for each, such as "0,0 9,4 2.5; 9,4 0,0 1" */
  const char* profile; /* for OpenStreetMap: "car" (the default), "bike", "foot", a file, or YAML in braces */
  const char* metric;  /* "time" (the default) or "distance" */
} astar_load_options;

/* Reads a file in any format that the command reads. One that was saved prepared comes back prepared. */
astar_status astar_map_load(const char* path, const astar_load_options* options, astar_map** map,
                            astar_error* error);
/* The same for a file's content. It opens no other file, so it cannot read a ROS map or use `nodes`. */
astar_status astar_map_parse(const void* bytes, size_t length, const astar_load_options* options,
                             astar_map** map, astar_error* error);
/* Writes the latest revision as a file that loads to the same map. A failure leaves an earlier file whole. */
astar_status astar_map_save(const astar_map* map, const char* path, astar_error* error);
void astar_map_free(astar_map* map);

typedef struct astar_map_info {
  size_t size; /* set this to sizeof(astar_map_info) before the call */
  uint64_t revision;
  size_t width; /* 0 for a graph, as is the height */
  size_t height;
  size_t node_count;
  size_t arc_count;   /* 0 for a grid */
  const char* moves;  /* in static storage; NULL for a graph */
  size_t index_bytes; /* of the indexes that are ready: 0 until it is prepared, and while one is rebuilt */
  double resolution;  /* a grid's place in the world, as in astar_grid_options */
  astar_point origin;
  double yaw;
  uint32_t first_number; /* as in astar_graph_options; ASTAR_NONE unless the nodes are called by number */
  bool has_positions;    /* whether astar_map_positions works */
  bool geographic;
  size_t removed_node_count; /* by edits; they keep their numbers, so node_count and arc_count include them */
  size_t removed_arc_count;
  size_t depth;                 /* 0 unless the map is of voxels */
  size_t street_plan_bytes;     /* 0 unless routes may begin and end between a graph's nodes */
  size_t way_count;             /* 0 unless it is from OpenStreetMap, as are the rest */
  size_t restriction_count;     /* turn restrictions that routes obey */
  size_t restrictions_left_out; /* those that were incomplete, or whose members did not meet */
  const char* credit;           /* to be shown with whatever is made from the map; "" if there is none */
} astar_map_info;

astar_status astar_map_describe(const astar_map* map, astar_map_info* info, astar_error* error);
/* Copies out the cost of each cell or voxel, in the order that maps are made from. `count` must be their
 * number. */
astar_status astar_map_costs(const astar_map* map, double* costs, size_t count, astar_error* error);
/* Writes a grid's classes, one-way cells and links as the lines that follow its cells in a saved file, in the
 * manner of astar_map_node_name. The text is empty if it has none. */
astar_status astar_map_overlay(const astar_map* map, char* text, size_t capacity, size_t* length,
                               astar_error* error);
/* Copies out the arcs of a graph. `count` must be their number. A removed arc's weight is INFINITY. */
astar_status astar_map_arcs(const astar_map* map, astar_arc* arcs, size_t count, astar_error* error);
/* Copies out the numbers of a graph's removed nodes and arcs, in order. The counts must be their numbers. */
astar_status astar_map_removed(const astar_map* map, astar_node* nodes, size_t node_count, uint32_t* arcs,
                               size_t arc_count, astar_error* error);
/* Copies out what a graph has beyond its nodes and arcs: shapes, ways, speeds and turn rules. `count` must be
 * street_plan_bytes. The bytes are only for astar_graph_options and for a daemon. */
astar_status astar_map_street_plan(const astar_map* map, void* bytes, size_t count, astar_error* error);
/* Writes each cell's centre in metres, or each graph node's coordinates. */
astar_status astar_map_positions(const astar_map* map, const astar_node* nodes, size_t count,
                                 astar_point* positions, astar_error* error);
/* Writes where each node of a map of voxels is. */
astar_status astar_map_voxels(const astar_map* map, const astar_node* nodes, size_t count,
                              astar_voxel* voxels, astar_error* error);
/* Writes a graph node's name, "x,y" or "x,y,z", as snprintf would: at most `capacity` bytes, ending in a NUL.
 * The name's whole length goes to `length`, unless that is NULL. */
astar_status astar_map_node_name(const astar_map* map, astar_node node, char* name, size_t capacity,
                                 size_t* length, astar_error* error);

/* ---- Edits and indexes. Searches go on meanwhile, each on the revision that it started with. ---- */

typedef struct astar_cell_change {
  int32_t x; /* a rectangle, from its top-left cell */
  int32_t y;
  int32_t width;
  int32_t height;
  double cost; /* INFINITY makes walls */
} astar_cell_change;

typedef struct astar_arc_change {
  uint32_t arc; /* or ASTAR_NONE, for every arc from `tail` to `head` */
  astar_place tail;
  astar_place head;
  double weight; /* INFINITY closes the arc */
} astar_arc_change;

typedef struct astar_patch {
  int32_t x; /* a rectangle, from its top-left cell */
  int32_t y;
  int32_t width;
  int32_t height;
  const double* costs; /* one for each of its cells, row by row; INFINITY is a wall */
} astar_patch;

typedef struct astar_voxel_change {
  astar_voxel corner; /* a box, from its voxel with the lowest x, y and z */
  int32_t width;
  int32_t height;
  int32_t depth;
  double cost;         /* INFINITY makes walls */
  const double* costs; /* unless NULL, one for each of its voxels in place of `cost`, layer by layer */
} astar_voxel_change;

typedef struct astar_arc_choice {
  uint32_t arc; /* or ASTAR_NONE, for every arc from `tail` to `head` */
  astar_place tail;
  astar_place head;
} astar_arc_choice;

/* A name that was removed gets its astar_node back, and any other takes the next one. */
typedef struct astar_new_node {
  astar_place name; /* from astar_named */
  astar_point point;
  bool has_point; /* which it must, if and only if the graph has coordinates */
} astar_new_node;

typedef struct astar_new_arc {
  astar_place tail; /* either end may be a node that the same edit adds */
  astar_place head;
  double weight;
} astar_new_arc;

typedef struct astar_named_area {
  int32_t x; /* a rectangle, from its top-left cell */
  int32_t y;
  int32_t width;
  int32_t height;
  const char* name;
} astar_named_area;

/* A new speed on a map from OpenStreetMap, by its ids. */
typedef struct astar_speed_change {
  int64_t way; /* all of it; or 0, for the street from one node straight to the next */
  int64_t from;
  int64_t to;
  double kmh; /* 0 closes the street, and -1 gives back the speed that it was read with */
} astar_speed_change;

/* The lists take effect in this order, except that `patches` and `all_weights` come first. */
typedef struct astar_edit {
  size_t size;
  const astar_cell_change* cells;
  size_t cell_count;
  const astar_arc_change* arcs;
  size_t arc_count;
  uint64_t expected_revision; /* 0 for any; revisions start at 1 */
  const astar_patch* patches;
  size_t patch_count;
  const double* all_weights; /* NULL, or one for every arc; those of removed arcs are ignored */
  size_t all_weight_count;
  const uint32_t* arc_ids; /* arcs by number, and a weight for each */
  const double* arc_weights;
  size_t arc_id_count;
  const astar_arc_choice* remove_arcs; /* their numbers are never used again, and no weight opens them */
  size_t remove_arc_count;
  const astar_place* remove_nodes; /* each takes its arcs with it, in both directions */
  size_t remove_node_count;
  const astar_new_node* add_nodes;
  size_t add_node_count;
  const astar_new_arc* add_arcs;
  size_t add_arc_count;
  uint32_t* first_added_arc;       /* unless NULL, gets the number of add_arcs[0]; the others follow it */
  const astar_named_area* classes; /* the cells take the class of that name, and its cost; these come first */
  size_t class_count;
  const astar_named_area* one_way; /* named "left", "right", "up", "down" or "none" */
  size_t one_way_count;
  const astar_new_arc* links; /* between cells; each replaces any with its ends, and INFINITY removes it */
  size_t link_count;
  const astar_voxel_change* voxels;
  size_t voxel_count;
  const astar_speed_change* speeds;
  size_t speed_count;
  bool skip_unknown_streets; /* among `speeds`, as long as the map has one of them */
} astar_edit;

/* Makes all of the changes, in order, or none. The new revision goes to `revision`, unless that is NULL. */
astar_status astar_map_edit(astar_map* map, const astar_edit* edit, uint64_t* revision, astar_error* error);

typedef struct astar_prepare_options {
  size_t size;
  const char* moves; /* the map's own by default */
  size_t max_bytes;  /* 0 for a budget that grows with the map */
  astar_progress_callback progress;
  void* progress_user;
  uint32_t threads; /* 0 for one per core */
} astar_prepare_options;

/* Builds an index, which queries and cost matrices then use. It follows later edits. */
astar_status astar_map_prepare(astar_map* map, const astar_prepare_options* options, astar_error* error);

/* ---- Queries ---- */

/* What a heuristic callback promises. A result is marked optimal on the strength of this, so be sure. */
enum astar_promise {
  ASTAR_PROMISES_NOTHING = 0,
  ASTAR_ADMISSIBLE = 1, /* no estimate exceeds the cost to the cheapest goal */
  ASTAR_CONSISTENT = 2  /* admissible, and no step lowers the estimate by more than it costs */
};

enum astar_path_form {
  ASTAR_PATH_FULL = 0,
  ASTAR_PATH_WAYPOINTS = 1, /* on a grid, only the ends and the turns */
  ASTAR_PATH_NONE = 2
};

/* Writes an estimate of the cost from each node to the cheapest goal. A batch calls it from all its threads.
 */
typedef int (*astar_estimate_callback)(void* user, const astar_node* nodes, size_t count, double* estimates);

typedef struct astar_options {
  size_t size;

  /* How the body travels, and how the call runs. Distance fields and cost matrices read only these. */
  const char* moves;        /* the map's own by default */
  const astar_place* avoid; /* blocked for this call only */
  size_t avoid_count;
  double radius;   /* a round body, placed by its centre */
  double snap;     /* how far a blocked start or goal may be moved */
  double max_cost; /* INFINITY by default; 0 is a limit */
  astar_progress_callback progress;
  void* progress_user;
  uint32_t threads;    /* for batches and cost matrices; 0 for one per core */
  uint32_t agent_size; /* a square of cells, placed by its top-left one; 1 by default */
  bool world;          /* points are world positions, and a grid's costs and distances are in metres */

  bool partial; /* when no goal can be reached, go as near as possible */
  bool smooth;  /* straight segments between cell centres */
  bool trace;   /* record events; for astar_search_start */
  uint32_t path_form;
  const char* algorithm;            /* "auto" (the default), "astar", "greedy", "jps" or "index" */
  const char* heuristic;            /* a plugin's name; by default the strongest cheap one that is safe */
  astar_estimate_callback estimate; /* instead of a plugin */
  void* estimate_user;
  double weight;           /* 1 by default */
  double within;           /* any node this near a goal, in a straight line, will do */
  uint64_t max_expansions; /* ASTAR_UNLIMITED by default; 0 is a limit */
  uint32_t promise;        /* of `estimate` */
  const astar_place* via;  /* stops on the way, in order */
  size_t via_count;
  const astar_place* more_starts; /* beside the query's own; the cheapest to set out from wins */
  size_t more_start_count;
  /* More of how the body travels, which distance fields and cost matrices read too. */
  const char* terrain;   /* costs for classes of cell, such as "12=5,W=inf" */
  double turn_cost;      /* for each right angle, in proportion */
  double clearance;      /* cells this near a wall cost more */
  double clearance_cost; /* by up to so much */
} astar_options;

typedef enum astar_outcome {
  ASTAR_FOUND = 0,
  ASTAR_PARTIAL = 1,
  ASTAR_UNREACHABLE = 2,
  ASTAR_START_BLOCKED = 3,
  ASTAR_GOAL_BLOCKED = 4,
  ASTAR_LIMIT_REACHED = 5
} astar_outcome;

/* Such as "found", in static storage. NULL for a number that is no outcome. */
const char* astar_outcome_name(uint32_t outcome);

/* The part of a path that follows one way of OpenStreetMap. */
typedef struct astar_street {
  int64_t way;
  const char* name; /* "" if it has none */
  double metres;
} astar_street;

/* What a path on a map from OpenStreetMap comes to, whichever measure is its cost. */
typedef struct astar_journey {
  double seconds;
  double metres;
  const astar_street* streets; /* in the order that they are taken */
  size_t street_count;
  const char* credit; /* to be shown with the route */
} astar_journey;

/* Only the library makes these, so fields may be added. What they point to lasts until the result is freed.
 */
typedef struct astar_result {
  astar_outcome outcome;
  bool optimal;           /* no path is cheaper, or there certainly is none */
  double cost;            /* INFINITY unless found or partial */
  const astar_node* path; /* from the start; NULL for an implicit graph */
  const uint64_t* states; /* the path in an implicit graph; otherwise NULL */
  size_t path_length;
  const uint32_t* arcs; /* in a graph, the arc of each step */
  size_t arc_count;
  uint32_t goal;            /* which of the goals was reached, or ASTAR_NONE */
  astar_node snapped_start; /* where `snap`, or `world` on a graph, put the start; or ASTAR_NONE */
  astar_node snapped_goal;  /* the same for the goal that was reached, or else for the only goal */
  const char* algorithm;    /* what ran */
  const char* heuristic;    /* "" when none was used */
  uint64_t expanded;
  uint64_t opened;
  uint64_t revision;
  double micros;                 /* time inside the solver */
  double snapped_start_distance; /* from the place that was asked for; 0 with ASTAR_NONE */
  double snapped_goal_distance;
  /* The whole shape of a path that has points between nodes, in the query's units. On a grid, `path` is then
   * empty. */
  const astar_point* line;
  size_t line_length;
  const double* legs; /* with `via`: the cost of each leg of the path */
  size_t leg_count;
  uint32_t start; /* with `more_starts`, which count from 1: where the path sets out; or ASTAR_NONE */
  const astar_journey* journey; /* NULL unless there is a path on a map from OpenStreetMap */
  /* Where on a street world positions were put, or NULL. The snapped distances are then to these. */
  const astar_point* start_spot;
  const astar_point* goal_spot;
  const double* stop_distances; /* how far each stop was moved, if any was snapped or matched */
  size_t stop_distance_count;
} astar_result;

/* The cheapest path to whichever goal is cheapest, on the map's latest revision. */
astar_status astar_solve(const astar_solver* solver, const astar_map* map, astar_place start,
                         const astar_place* goals, size_t goal_count, const astar_options* options,
                         astar_result** result, astar_error* error);
void astar_result_free(astar_result* result);
/* Writes a line of longitudes and latitudes as a GeoJSON geometry, in the manner of astar_map_node_name: a
 * LineString, a MultiLineString if it crosses the antimeridian, or "null" if it has no points. */
astar_status astar_line_geojson(const astar_point* line, size_t count, char* text, size_t capacity,
                                size_t* length, astar_error* error);

typedef struct astar_query {
  astar_place start;
  const astar_place* goals;
  size_t goal_count;
} astar_query;

/* Answers all of the queries on one revision, on several threads. `results` has room for `count`; free each.
 * One bad query fails the whole batch, and the message gives its index. */
astar_status astar_solve_batch(const astar_solver* solver, const astar_map* map, const astar_query* queries,
                               size_t count, const astar_options* options, astar_result** results,
                               astar_error* error);

typedef struct astar_reached {
  astar_node node;
  double cost;
} astar_reached;

/* Whether a field has the costs from its ends, or to them. */
enum astar_direction { ASTAR_FROM = 0, ASTAR_TO = 1 };

/* A length of street that lies within a field's `max_cost`. */
typedef struct astar_stretch {
  int64_t way;      /* 0 unless the map is from OpenStreetMap */
  const char* name; /* "" if it has none */
  double cost;      /* the lowest along it */
  const astar_point* line;
  size_t line_length;
} astar_stretch;

/* Only the library makes these. */
typedef struct astar_field {
  const astar_reached* reached; /* cheapest first */
  size_t count;
  uint64_t revision;
  /* From astar_reach_many, for each node: its cheapest end, by position among the ends; and the next node on
   * the way to that end, by position in `reached`, or -1 at an end. */
  const int32_t* sources;
  const int32_t* steps;
  /* Whether following the steps gives a cheapest path. Where turns cost or are barred it need not, since each
   * step is the best for an agent that sets out from its node. */
  bool steps_join_up;
  /* On a map with a street plan: its streets, cut where `max_cost` runs out. */
  const astar_stretch* stretches;
  size_t stretch_count;
} astar_field;

/* A distance field: everything that can be reached from the start within `max_cost`. */
astar_status astar_reach(const astar_solver* solver, const astar_map* map, astar_place start,
                         const astar_options* options, astar_field** field, astar_error* error);
/* The same from the cheapest of several starts, or to the cheapest of some goals, with sources and steps. */
astar_status astar_reach_many(const astar_solver* solver, const astar_map* map, const astar_place* ends,
                              size_t end_count, uint32_t direction, const astar_options* options,
                              astar_field** field, astar_error* error);
void astar_field_free(astar_field* field);

/* Your arrays, with an item for every node: row by row on a grid, and by number in a graph. */
typedef struct astar_field_arrays {
  size_t size;      /* set this to sizeof(astar_field_arrays) */
  size_t count;     /* must be the map's number of nodes */
  double* costs;    /* INFINITY where a node is not reached */
  int32_t* sources; /* as in astar_field, and -1 where a node is not reached; both may be NULL */
  int32_t* steps;
  uint64_t revision; /* the call sets these two */
  bool steps_join_up;
} astar_field_arrays;

/* The quickest way to a field of a whole map. */
astar_status astar_reach_dense(const astar_solver* solver, const astar_map* map, const astar_place* ends,
                               size_t end_count, uint32_t direction, const astar_options* options,
                               astar_field_arrays* arrays, astar_error* error);
/* Writes the sides of those arrays, the slowest first, and how many there are, which is at most 3. */
astar_status astar_map_array_shape(const astar_map* map, size_t* sides, size_t* count, astar_error* error);
/* Reads a path back from the steps of either form of field: the positions from `first`, which must be
 * reached, to its end. It writes at most `capacity` of them, and their whole number to `length`. */
astar_status astar_follow_steps(const int32_t* steps, size_t count, size_t first, int32_t* positions,
                                size_t capacity, size_t* length, astar_error* error);

/* Writes the cost from start i to goal j at costs[i * goal_count + j]: INFINITY where there is no path.
 * `revision` may be NULL. */
astar_status astar_matrix(const astar_solver* solver, const astar_map* map, const astar_place* starts,
                          size_t start_count, const astar_place* goals, size_t goal_count,
                          const astar_options* options, double* costs, uint64_t* revision,
                          astar_error* error);

/* ---- Fleets: many agents that must not collide. At each step, each moves to a neighbour or waits. ---- */

typedef struct astar_agent {
  astar_place start;
  astar_place goal;
  bool has_goal; /* without one, it stays where it is unless it is in the way */
  /* A place for each step, as nodes or else as places: its path in an earlier plan, which is kept if it still
   * fits, or in the plan to check. */
  const astar_node* path;
  const astar_place* path_places;
  size_t path_length;
} astar_agent;

typedef struct astar_fleet_path {
  const astar_node* nodes; /* one for each step, until the agent has arrived for good */
  size_t length;
} astar_fleet_path;

/* An agent comes to a node at a step. */
typedef struct astar_passage {
  astar_node node;
  uint32_t agent;
  uint32_t step;
} astar_passage;

/* Only the library makes these. What they point to lasts until the plan is freed. */
typedef struct astar_fleet_plan {
  astar_outcome
      outcome;   /* ASTAR_UNREACHABLE if no plan exists; ASTAR_LIMIT_REACHED if none was found in time */
  bool optimal;  /* it is proved that no plan is cheaper */
  uint64_t cost; /* the steps of all paths */
  uint64_t lower_bound;          /* the sum of the agents' distances */
  uint32_t makespan;             /* the steps of the longest path */
  const astar_fleet_path* paths; /* one for each agent, if a plan was found */
  size_t path_count;
  const astar_passage* order; /* at each node that more than one agent uses, by node and then by step */
  size_t order_count;
  const char* reason;     /* why there is no plan, or "" */
  const uint32_t* agents; /* those that it names */
  size_t agent_count;
  uint64_t iterations;
  uint64_t revision;
  double first_micros; /* until there was a plan */
  double micros;
} astar_fleet_plan;

/* Borrows the first plan, and then better ones, at most 20 times a second, on the thread that made the call.
 * Anything but 0 ends the planning, and the call gives the best plan so far. */
typedef int (*astar_plan_callback)(void* user, const astar_fleet_plan* plan);

typedef struct astar_fleet_options {
  size_t size;
  double seconds; /* NAN by default, which means 1, or 60 with `iterations` */
  uint64_t
      iterations; /* attempts to improve the first plan; with a limit, the plan is the same on every run */
  uint64_t seed;
  astar_plan_callback on_plan;
  void* on_plan_user;
  uint32_t elapsed; /* steps since the agents' earlier paths began */
  bool order;       /* give the last plan its order of passing */
} astar_fleet_options;

/* Finds a plan, and improves it until the time is up or it is proved cheapest. It reads those of `options`
 * that a distance field does, and `threads`. */
astar_status astar_plan_fleet(const astar_solver* solver, const astar_map* map, const astar_agent* agents,
                              size_t count, const astar_options* options,
                              const astar_fleet_options* fleet_options, astar_fleet_plan** plan,
                              astar_error* error);
void astar_fleet_plan_free(astar_fleet_plan* plan);

/* The earliest thing that is wrong with a plan. */
typedef struct astar_flaw {
  size_t agent_count; /* 0 if nothing is */
  uint32_t agents[2];
  uint32_t step;
  char reason[1024];
} astar_flaw;

/* Checks that each agent's path joins its start and its goal, keeps to the map, and meets no other. */
astar_status astar_check_fleet(const astar_map* map, const astar_agent* agents, size_t count,
                               const astar_options* options, astar_flaw* flaw, astar_error* error);

/* ---- Searches, a step at a time ---- */

typedef struct astar_search astar_search;

enum astar_event_kind { ASTAR_OPENED = 0, ASTAR_EXPANDED = 1 };

/* One step of a trace. Nodes are astar_nodes, or an implicit graph's states. The start is its own parent. */
typedef struct astar_event {
  uint64_t node;
  uint64_t parent;
  double g; /* the cost from the start */
  double f; /* what the queue is ordered by */
  uint32_t kind;
} astar_event;

/* Only the library makes these. */
typedef struct astar_progress {
  bool done;
  uint64_t expanded;
  uint64_t opened;
  uint64_t open;             /* entries in the queue */
  double bound;              /* the f that the search has got to */
  const astar_event* events; /* with `trace`: all that this advance did */
  size_t event_count;
} astar_progress;

/* Takes what astar_solve takes, but searches only when advanced. It calls `progress` only while it waits
 * for a heuristic to build its tables. */
astar_status astar_search_start(const astar_solver* solver, const astar_map* map, astar_place start,
                                const astar_place* goals, size_t goal_count, const astar_options* options,
                                astar_search** search, astar_error* error);
/* Works for about `budget` expansions, or to the end with ASTAR_UNLIMITED. `progress` may be NULL; it is
 * borrowed until the search is advanced again or freed. Once this has failed, it fails the same way again. */
astar_status astar_search_advance(astar_search* search, uint64_t budget, const astar_progress** progress,
                                  astar_error* error);
/* The way to the most promising node so far, borrowed until the next call on the search. Not for
 * implicit graphs. */
astar_status astar_search_best_path(astar_search* search, const astar_node** path, size_t* length,
                                    astar_error* error);
/* The same way as a line, where paths have one. */
astar_status astar_search_best_line(astar_search* search, const astar_point** line, size_t* length,
                                    astar_error* error);
/* The answer of a search that is done. */
astar_status astar_search_result(const astar_search* search, astar_result** result, astar_error* error);
/* From any thread: a search that is not done ends this or its next advance with ASTAR_CANCELLED. */
void astar_search_cancel(astar_search* search);
void astar_search_free(astar_search* search);

/* ---- Implicit graphs: puzzles and unbounded spaces, over 64-bit states ---- */

typedef struct astar_successor {
  uint64_t state;
  double cost; /* finite, and zero or more */
} astar_successor;

typedef struct astar_implicit {
  size_t size;
  void* user;
  /* Points `successors` at a state's neighbours and their costs, in your memory, until it is called again. */
  int (*successors)(void* user, uint64_t state, const astar_successor** successors, size_t* count);
  int (*is_goal)(void* user, uint64_t state, bool* is_goal);
  int (*estimate)(void* user, uint64_t state, double* estimate); /* NULL for Dijkstra's algorithm */
  const char* algorithm;                                         /* "astar" (the default) or "greedy" */
  double weight;
  double max_cost;
  uint64_t max_expansions;
  size_t max_bytes; /* 1 GiB by default; past it the outcome is ASTAR_LIMIT_REACHED */
  uint32_t promise; /* of `estimate` */
  bool trace;
} astar_implicit;

astar_status astar_search_implicit(const astar_implicit* graph, uint64_t start, astar_search** search,
                                   astar_error* error);

/* ---- The inline helpers below, exported for other languages ---- */

int32_t astar_node_x(astar_node cell);
int32_t astar_node_y(astar_node cell);
astar_place astar_place_at(double x, double y);
astar_place astar_place_at_voxel(int32_t x, int32_t y, int32_t z);
astar_place astar_place_named(const char* name);
astar_place astar_place_at_node(astar_node node);

/* Each fills a struct as its astar_default_* function does. `size` is that of the struct as the caller
 * declares it: exactly so many bytes are written, and any that this version does not know are zeros. */
astar_status astar_init_solver_options(astar_solver_options* options, size_t size, astar_error* error);
astar_status astar_init_grid_options(astar_grid_options* options, size_t size, astar_error* error);
astar_status astar_init_graph_options(astar_graph_options* options, size_t size, astar_error* error);
astar_status astar_init_load_options(astar_load_options* options, size_t size, astar_error* error);
astar_status astar_init_edit(astar_edit* edit, size_t size, astar_error* error);
astar_status astar_init_prepare_options(astar_prepare_options* options, size_t size, astar_error* error);
astar_status astar_init_options(astar_options* options, size_t size, astar_error* error);
astar_status astar_init_fleet_options(astar_fleet_options* options, size_t size, astar_error* error);
astar_status astar_init_implicit(astar_implicit* graph, size_t size, astar_error* error);

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif

/* ---- Inline helpers ---- */
/* NOLINTBEGIN(modernize-use-nullptr): this is C too */

static inline int32_t astar_x(astar_node cell) { return (int32_t)(cell & 0xFFFFU); }
static inline int32_t astar_y(astar_node cell) { return (int32_t)(cell >> 16U); }

/* A cell; or with `world`, a position, which in a graph means the nearest node. */
static inline astar_place astar_at(double x, double y) {
  const astar_place place = {ASTAR_PLACE_POINT, 0, {x, y}, NULL, 0};
  return place;
}

static inline astar_place astar_at_voxel(int32_t x, int32_t y, int32_t z) {
  const astar_place place = {ASTAR_PLACE_VOXEL, (astar_node)z, {(double)x, (double)y}, NULL, 0};
  return place;
}

/* A graph's node by name. The text must last until the call that takes the place returns. */
static inline astar_place astar_named(const char* name) {
  const astar_place place = {ASTAR_PLACE_NAME, 0, {0, 0}, name, name ? strlen(name) : 0};
  return place;
}

/* A node as a result gives it. */
static inline astar_place astar_at_node(astar_node node) {
  const astar_place place = {ASTAR_PLACE_NODE, node, {0, 0}, NULL, 0};
  return place;
}

/* The one way to zero a struct that neither C99 nor C++ warns about. */
#define ASTAR_BLANK(type, name)     \
  type name;                        \
  memset(&(name), 0, sizeof(name)); \
  (name).size = sizeof(name)

static inline astar_solver_options astar_default_solver_options(void) {
  ASTAR_BLANK(astar_solver_options, options);
  return options;
}

static inline astar_grid_options astar_default_grid_options(void) {
  ASTAR_BLANK(astar_grid_options, options);
  return options;
}

static inline astar_graph_options astar_default_graph_options(void) {
  ASTAR_BLANK(astar_graph_options, options);
  return options;
}

static inline astar_load_options astar_default_load_options(void) {
  ASTAR_BLANK(astar_load_options, options);
  return options;
}

static inline astar_edit astar_default_edit(void) {
  ASTAR_BLANK(astar_edit, edit);
  return edit;
}

static inline astar_prepare_options astar_default_prepare_options(void) {
  ASTAR_BLANK(astar_prepare_options, options);
  return options;
}

static inline astar_options astar_default_options(void) {
  ASTAR_BLANK(astar_options, options);
  options.max_cost = INFINITY;
  options.agent_size = 1;
  options.weight = 1;
  options.max_expansions = ASTAR_UNLIMITED;
  return options;
}

static inline astar_fleet_options astar_default_fleet_options(void) {
  ASTAR_BLANK(astar_fleet_options, options);
  options.seconds = NAN;
  options.iterations = ASTAR_UNLIMITED;
  return options;
}

static inline astar_implicit astar_default_implicit(void) {
  ASTAR_BLANK(astar_implicit, graph);
  graph.weight = 1;
  graph.max_cost = INFINITY;
  graph.max_expansions = ASTAR_UNLIMITED;
  graph.max_bytes = (size_t)1 << 30U;
  return graph;
}

#undef ASTAR_BLANK
/* NOLINTEND(modernize-use-nullptr) */

#ifdef __cplusplus
}
#endif

#endif
