#pragma once

#include <malloc.h>
#include <sys/resource.h>

namespace astar::daemon {

// The usual soft limit of 1024 is below the limit on connections.
inline void raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// By default the allocator hands large blocks back at once, and every large message then faults its pages in.
inline void keep_message_buffers() {
  constexpr int kLargestMessage = 4 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargestMessage);
  mallopt(M_TRIM_THRESHOLD, 4 * kLargestMessage);
}

}  // namespace astar::daemon
