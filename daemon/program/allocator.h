#pragma once

namespace astar::daemon {

// Starts the allocator's thread, which gives free pages back to the system even if the process is idle.
void start_returning_memory();

}  // namespace astar::daemon
