#pragma once

#include <memory>
#include <optional>
#include <string>

#include "daemon/store/sql/database.h"

namespace astar::daemon {

inline constexpr const char* kStoreHelp =
    "Where maps are kept: an SQLite file, a postgresql:// URL, or 'memory' to keep nothing. By default "
    "~/.local/state/astard/maps.db";

// Opens what --store names, or without it the file in the user's state folder.
std::shared_ptr<Database> open_store(const std::optional<std::string>& location);

}  // namespace astar::daemon
