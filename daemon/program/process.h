#pragma once

// What the daemon's process arranges with the system around it.

#include <chrono>
#include <csignal>
#include <functional>

#include "daemon/log.h"

namespace astar::daemon {

// Starts the allocator's thread, which gives free pages back to the system even if the process is idle.
void start_returning_memory();

bool is_started_by_systemd();

// Tells systemd, if it started this process, that the daemon is serving. Until then `systemctl start` waits,
// so a bad setting makes that command fail.
void report_ready_to_systemd();

// Takes the process's signals. Make it before any thread starts: gRPC cannot shut down inside a handler, so
// every thread must leave them blocked.
class Signals {
 public:
  Signals();

  // Runs `on_hang_up` for each SIGHUP, on another thread, until SIGTERM or SIGINT. Then it runs `on_stop` and
  // returns, and the process has `deadline` to live, or until it is asked a second time.
  void wait_for_stop(const std::function<void()>& on_hang_up, const std::function<void()>& on_stop,
                     std::chrono::milliseconds deadline, const Log& log) const;

 private:
  sigset_t stop_{};
  sigset_t hang_up_{};
};

}  // namespace astar::daemon
