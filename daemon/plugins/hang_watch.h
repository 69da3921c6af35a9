#pragma once

// Finds the threads of a worker that have called its plugin and not returned.

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "daemon/limits.h"
#include "solver/heuristic/plugin.h"

namespace astar::daemon {

// Loads a LibraryCopy's descriptor so that every entry into the plugin is recorded. A process may call it
// only once.
std::shared_ptr<const Plugin> load_watched(int descriptor, const std::filesystem::path& file);

// Call it at intervals, from one thread. Says where the plugin has been for longer than the limits allow.
std::optional<std::string> find_hang(std::chrono::milliseconds interval, const Limits& limits);

}  // namespace astar::daemon
