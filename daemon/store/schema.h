#pragma once

#include <string_view>

#include "daemon/store/sql/transaction.h"

namespace astar::daemon {

// Locked, before any map's name, by whoever adds a name or changes the tables. No map is called this.
inline constexpr std::string_view kCatalogueLock = "*";

// Makes the tables, or brings those of an earlier release up to date. Throws for those of a later one.
void set_up_tables(SessionPool& sessions);

}  // namespace astar::daemon
