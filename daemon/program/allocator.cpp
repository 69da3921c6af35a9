// The daemon allocates through jemalloc. The C library's allocator gives its threads up to eight arenas a
// core, and each keeps the most that it ever held, so under a steady load the process grows for hours.

#include "daemon/program/process.h"

#ifdef ASTAR_JEMALLOC
#include <jemalloc/jemalloc.h>

// A free page goes back to the system within two seconds. Until that time the next large message can have it
// without a fault.
const char* malloc_conf = "dirty_decay_ms:2000";

void astar::daemon::start_returning_memory() {
  bool on = true;
  mallctl("background_thread", nullptr, nullptr, &on, sizeof on);
}
#else
void astar::daemon::start_returning_memory() {}
#endif
