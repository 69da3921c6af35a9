/* A heuristic that misbehaves on request: the start's column, or the map's width, says how. Otherwise it
 * estimates its version number everywhere, which orders a search as Dijkstra does and shows in a trace.
 * Whatever would go on for ever gives up by itself, in case the daemon fails to stop it. */

#define _POSIX_C_SOURCE 200809L

#include <astar_plugin.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Searches that start in row 0 choose by their column. harness.py has the same numbers. */
enum { SEGFAULT = 1, ABORT, LOOP, ALLOCATE, EXIT, DAWDLE, NOT_A_NUMBER, GARBLE };
enum { WIDTH_THAT_CRASHES = 13, WIDTH_THAT_HANGS };
enum { BACKSTOP_SECONDS = 30, BACKSTOP_MEBIBYTES = 1024, BACKSTOP_STATUS = 99 };

/* Tests make other plugins by writing over these in the file. */
static const char name[] = "unruly-name-goes-here";
static const volatile char version[] = "version=0000";
static const volatile char on_load[] = "on_load=fine";

static int* volatile nowhere;
static void* volatile hoard;

static void loop(void) {
  const time_t began = time(NULL);
  while (time(NULL) < began + BACKSTOP_SECONDS) {
  }
  _exit(BACKSTOP_STATUS);
}

static void allocate(void) {
  for (int i = 0; i < BACKSTOP_MEBIBYTES; ++i) hoard = memset(malloc(1 << 20), 1, 1 << 20);
  sleep(2);
  _exit(BACKSTOP_STATUS);
}

__attribute__((constructor)) static void load(void) {
  if (on_load[8] == 's') *nowhere = 1;
  if (on_load[8] == 'l') loop();
}

static const char* open_map(const astar_plugin_map* map, uint32_t* promise, void** map_state) {
  (void)map_state;
  if (map->width == WIDTH_THAT_CRASHES) *nowhere = 1;
  if (map->width == WIDTH_THAT_HANGS) loop();
  *promise = ASTAR_PLUGIN_PROMISES_NOTHING;
  return NULL;
}

static const char* begin_search(astar_plugin_search* search) {
  return search->start == GARBLE && search->map->kind == ASTAR_PLUGIN_GRID ? "K\xF6ln" : NULL;
}

static void estimate(const astar_plugin_search* search, const astar_plugin_node* nodes, size_t count,
                     double* estimates) {
  const uint32_t order = search->map->kind == ASTAR_PLUGIN_GRID ? search->start : 0;
  const struct timespec moment = {.tv_nsec = 500000};
  double number = 0;
  (void)nodes;
  if (order == SEGFAULT) *nowhere = 1;
  if (order == ABORT) abort();
  if (order == LOOP) loop();
  if (order == ALLOCATE) allocate();
  if (order == EXIT) _exit(3);
  if (order == DAWDLE) nanosleep(&moment, NULL);
  for (int digit = 8; digit < 12; ++digit) number = (10 * number) + (version[digit] - '0');
  for (size_t i = 0; i < count; ++i) estimates[i] = order == NOT_A_NUMBER ? NAN : number;
}

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin = {.abi_version = ASTAR_PLUGIN_ABI_VERSION,
                                                                  .size = sizeof(astar_plugin_descriptor),
                                                                  .name = name,
                                                                  .description = "Not UTF-8: K\xF6ln",
                                                                  .open_map = open_map,
                                                                  .begin_search = begin_search,
                                                                  .estimate = estimate};
