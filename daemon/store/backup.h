#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <string>

#include "daemon/store/sql/database.h"

namespace astar::daemon {

struct StoreCopy {
  std::string target;  // where the maps went
  std::uint64_t maps = 0;
  // The maps that fail their checksums. They are copied as they are, so as not to strand the others.
  std::set<std::string> damaged;
};

// Both change nothing if they throw.

// Copies one moment of a store, which may be in use, to a new SQLite file that only its owner can read.
StoreCopy back_up(Database& store, const std::filesystem::path& file);
// Copies such a file into a store that holds no maps. Since opening a store makes its files, that waits until
// the file is known to be a backup.
StoreCopy restore(const std::filesystem::path& file,
                  const std::function<std::shared_ptr<Database>()>& open_target);

}  // namespace astar::daemon
