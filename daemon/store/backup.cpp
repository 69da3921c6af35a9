#include "daemon/store/backup.h"

#include <fcntl.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <vector>

#include "daemon/descriptor.h"
#include "daemon/store/schema.h"
#include "daemon/store/sql/sqlite.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

std::uint64_t count_maps(Transaction& transaction) {
  return transaction->run("SELECT COUNT(*) FROM astar_maps WHERE name NOT LIKE '~%'")[0][0].number;
}

// Only one row is in memory at a time.
void copy_table(const std::string& table, Transaction& from, Transaction& to) {
  to->run(("DELETE FROM " + table).c_str());
  from->execute(("SELECT * FROM " + table).c_str(), {}, [&](const Row& row) {
    std::vector<Parameter> values;
    std::vector<std::string> places;
    for (const Field& field : row) {
      values.push_back(field.as_parameter());
      places.push_back(fmt::format("${}", values.size()));
    }
    to->execute(fmt::format("INSERT INTO {} VALUES ({})", table, fmt::join(places, ", ")).c_str(), values,
                {});
  });
}

// The copy keeps the source's format version. A daemon upgrades it when it opens it.
std::uint64_t copy_store(Database& source, Database& target) {
  SessionPool source_sessions(source);
  SessionPool target_sessions(target);
  Transaction from(source_sessions, Access::read);
  const std::uint64_t version = stored_version(from);
  if (version == 0) reject("it is not a store of astard's");

  Transaction to(target_sessions, Access::write);
  to->lock(kCatalogueLock);
  if (const std::uint64_t earlier = stored_version(to); earlier != 0) {
    if (count_maps(to) != 0) reject("it already holds maps; restore into a new file or an empty database");
    for (const std::string& table : table_names(earlier)) to->run(("DROP TABLE " + table).c_str());
  }
  upgrade_tables(to, 0, version);
  for (const std::string& table : table_names(version)) copy_table(table, from, to);
  const std::uint64_t maps = count_maps(to);
  to.commit();
  return maps;
}

}  // namespace

std::uint64_t back_up(Database& store, const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  // The copy gets its name only once it is whole. mkstemp gives it mode 0600 whatever the umask.
  std::string partial = fs::absolute(file).string() + ".partial-XXXXXX";
  try {
    if (fs::exists(fs::symlink_status(file))) reject("that exists already; give the name of a new file");
    if (!Descriptor(mkstemp(partial.data()))) reject("{}", system_reason());
    const std::uint64_t maps = copy_store(store, *open_sqlite_for_copying(partial));
    fs::rename(partial, file);
    fsync(Descriptor(open(fs::path(partial).parent_path().c_str(), O_RDONLY | O_CLOEXEC)).get());
    return maps;
  } catch (const std::runtime_error& error) {
    unlink(partial.c_str());
    reject("cannot back up {} to {}: {}", store.description(), file.string(), error.what());
  }
}

std::uint64_t restore(const std::filesystem::path& file, Database& store) try {
  return copy_store(*open_sqlite_for_copying(file), store);
} catch (const std::runtime_error& error) {
  reject("cannot restore {} to {}: {}", file.string(), store.description(), error.what());
}

}  // namespace astar::daemon
