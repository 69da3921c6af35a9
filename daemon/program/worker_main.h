#pragma once

#include <filesystem>

namespace astar::daemon {

// The life of a worker process: it serves the daemon that started it, until that closes its socket or dies.
[[noreturn]] void run_worker(const std::filesystem::path& file);

}  // namespace astar::daemon
