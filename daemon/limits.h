#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <limits>
#include <thread>

#include "solver/query/solver.h"
#include "solver/system.h"

namespace astar::daemon {

// Every bound on what clients can make the daemon spend. docs/limits.md lists them.
struct Limits {
  // The machine's memory, or the cgroup's limit, divided and rounded down to whole MiB.
  static std::size_t fraction_of_memory(std::size_t divisor) {
    static const std::size_t memory = usable_memory();
    return std::max<std::size_t>((memory / divisor) >> 20U, 1) << 20U;
  }

  // Searches that advance at the same moment.
  unsigned search_threads = std::max(1U, std::thread::hardware_concurrency());
  // Calls that are running, waiting for a turn or streaming. Each extra thread of a batch counts as one.
  std::size_t calls = 1024;
  // Open gRPC connections.
  std::size_t connections = 4096;
  // Open Health.Watch and reflection streams, which do not count as calls.
  std::size_t health_watchers = 1024;
  // Indexes that clients are having built at once. As many again may be rebuilt in the background.
  std::size_t preparations = 4;
  // How long a search keeps its thread before it looks for a cancel and lets others have a turn.
  std::chrono::microseconds turn{1000};
  // Computing for one query, distance field or row of a matrix. Waiting for a turn or a client does not
  // count.
  std::chrono::milliseconds search_time = std::chrono::minutes(1);
  // How long a client may leave a reply unread, or an upload unfinished and silent.
  std::chrono::milliseconds stall = std::chrono::minutes(1);
  // A silent connection is pinged this often, and closed if it takes as long again to answer.
  std::chrono::milliseconds keepalive = std::chrono::seconds(20);
  // For a new connection to get through TLS and begin HTTP/2.
  std::chrono::milliseconds handshake = std::chrono::seconds(10);

  // On stopping: how long to go on serving while unready, so that a load balancer notices.
  std::chrono::milliseconds drain_notice{};
  // And then, how long calls in flight may take to finish.
  std::chrono::milliseconds shutdown_grace = std::chrono::seconds(5);

  int request_bytes = 16 << 20;
  MemoryBudget search_memory = {.leased_bytes = fraction_of_memory(4), .idle_bytes = fraction_of_memory(16)};

  // Named and unnamed maps together.
  std::size_t maps = 10'000;
  // Maps in memory with their indexes and tables, and uploads in progress.
  std::size_t map_bytes = fraction_of_memory(2);
  std::chrono::milliseconds unnamed_map_idle = std::chrono::minutes(10);

  // For each contained plugin: all the memory of its process.
  std::size_t plugin_bytes = fraction_of_memory(4);
  // One call into the plugin, or loading it.
  std::chrono::milliseconds plugin_call = std::chrono::seconds(10);
  // Its open_map, which may build tables.
  std::chrono::milliseconds plugin_setup = std::chrono::minutes(5);

  // For a program that serves itself: it may pause for as long as it likes, and nothing waits for it to exit.
  static Limits for_one_user() {
    constexpr std::chrono::hours kYear(24 * 365);
    return {.search_time = kYear,
            .stall = kYear,
            .shutdown_grace = {},
            .request_bytes = std::numeric_limits<int>::max(),
            .search_memory = {},
            .map_bytes = std::numeric_limits<std::size_t>::max(),
            .unnamed_map_idle = kYear};
  }
};

}  // namespace astar::daemon
