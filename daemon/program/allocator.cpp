// The daemon allocates through jemalloc. The C library's allocator gives its threads up to eight arenas a
// core, and each keeps the most that it ever held, so under a steady load the process grows for hours.

#include <jemalloc/jemalloc.h>

// A free page goes back to the system within two seconds, even if the daemon is idle by then. Until that
// time the next large message can have it without a fault.
const char* malloc_conf = "background_thread:true,dirty_decay_ms:2000";
