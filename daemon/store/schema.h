#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/store/sql/transaction.h"

namespace astar::daemon {

// Locked, before any map's name, by whoever adds a name or changes the tables. No map is called this.
inline constexpr std::string_view kCatalogueLock = "*";

// Makes the tables, or brings those of an earlier release up to date. Throws for those of a later one.
void set_up_tables(SessionPool& sessions);

// The format version, or 0 if there are no tables. Throws for one from a newer release.
std::uint64_t stored_version(Transaction& transaction);
void upgrade_tables(Transaction& transaction, std::uint64_t from, std::uint64_t to);
std::vector<std::string> table_names(std::uint64_t version);

}  // namespace astar::daemon
