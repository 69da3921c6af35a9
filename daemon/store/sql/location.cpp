#include "daemon/store/sql/location.h"

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "daemon/store/sql/postgres.h"
#include "daemon/store/sql/sqlite.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

std::filesystem::path path_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

std::filesystem::path default_file() {
  std::filesystem::path state = path_in("XDG_STATE_HOME");
  if (!state.is_absolute()) state = path_in("HOME") / ".local/state";
  if (!state.is_absolute()) reject("HOME is not set, so say where to keep maps with --store");
  const std::filesystem::path folder = state / "astard";
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    reject("cannot make {}: {}; say where to keep maps with --store", folder.string(), error.message());
  return folder / "maps.db";
}

// If it were taken for a file name, such text would have its password logged and written into a file's name.
bool is_meant_for_a_server(const std::string& location) {
  const auto has = [&](const char* text) { return location.find(text) != std::string::npos; };
  return has(":/") || has("password=") || (has(":") && has("@"));
}

}  // namespace

std::shared_ptr<Database> open_store(const std::optional<std::string>& location, StoreUse use) {
  // Past a limit on file size, a write must fail instead of ending the daemon.
  std::signal(SIGXFSZ, SIG_IGN);
  const auto open_file = use == StoreUse::back_up ? open_sqlite_for_copying : open_sqlite;
  if (!location) return open_file(default_file());
  if (*location == "memory" || *location == ":memory:") {
    if (use != StoreUse::serve) reject("a store in memory can be neither backed up nor restored to");
    return open_in_memory();
  }
  if (location->starts_with("postgresql://") || location->starts_with("postgres://")) {
    return open_postgres(*location);
  }
  if (location->empty() || is_meant_for_a_server(*location)) {
    reject("--store takes a file, 'memory', or a URL that begins with postgresql://");
  }
  return open_file(*location);
}

}  // namespace astar::daemon
