#pragma once

namespace astar::daemon {

bool is_started_by_systemd();

// Tells systemd, if it started this process, that the daemon is serving. Until then `systemctl start` waits,
// so a bad setting makes that command fail.
void report_ready_to_systemd();

}  // namespace astar::daemon
