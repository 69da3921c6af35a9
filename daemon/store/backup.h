#pragma once

#include <cstdint>
#include <filesystem>

#include "daemon/store/sql/database.h"

namespace astar::daemon {

// Both return the number of maps that they copied, and change nothing if they throw.

// Copies one moment of a store, which may be in use, to a new SQLite file that only its owner can read.
std::uint64_t back_up(Database& store, const std::filesystem::path& file);
// Copies such a file into a store that holds no maps.
std::uint64_t restore(const std::filesystem::path& file, Database& store);

}  // namespace astar::daemon
