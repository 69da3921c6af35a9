#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "daemon/store/sql/database.h"

namespace astar::daemon {

inline constexpr const char* kStoreHelp =
    "Where maps are kept: an SQLite file, a postgresql:// URL, or 'memory' to keep nothing. By default "
    "~/.local/state/astard/maps.db";

// A backup reads a store that a daemon may be using, and a restore takes it as a daemon does.
enum class StoreUse : std::uint8_t { serve, back_up, restore };

// Opens what --store names, or without it the file in the user's state folder.
std::shared_ptr<Database> open_store(const std::optional<std::string>& location,
                                     StoreUse use = StoreUse::serve);

}  // namespace astar::daemon
