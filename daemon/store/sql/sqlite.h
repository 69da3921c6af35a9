#pragma once

#include <filesystem>
#include <memory>

#include "daemon/store/sql/database.h"

namespace astar::daemon {

// Makes the file if it is missing. Throws if another daemon has it open, or if it is another program's.
std::shared_ptr<Database> open_sqlite(const std::filesystem::path& file);
// Opens a file for reading, even while a daemon is using it, or on a disk that is full or read-only.
std::shared_ptr<Database> open_sqlite_for_copying(const std::filesystem::path& file);
// Opens an empty file for writing, and makes no lasting files beside it.
std::shared_ptr<Database> open_sqlite_as_backup(const std::filesystem::path& file);
// A database that ends with the process.
std::shared_ptr<Database> open_in_memory();

}  // namespace astar::daemon
