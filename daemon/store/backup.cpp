#include "daemon/store/backup.h"

#include <fcntl.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <vector>

#include "daemon/descriptor.h"
#include "daemon/store/errors.h"
#include "daemon/store/schema.h"
#include "daemon/store/sql/sqlite.h"
#include "daemon/store/stored_form.h"
#include "daemon/store/tables.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

std::uint64_t count_maps(Transaction& transaction) {
  return transaction->run("SELECT COUNT(*) FROM astar_maps WHERE name NOT LIKE '~%'")[0][0].number;
}

std::set<std::string> damaged_maps(Transaction& transaction) {
  std::set<std::string> names;
  transaction->execute("SELECT name, size, body FROM astar_maps JOIN astar_parts USING (content)", {},
                       [&](Row row) {
                         if (!is_intact({row[1].number, std::move(row[2].bytes)})) names.insert(row[0].bytes);
                       });
  transaction->execute(
      "SELECT name, digest, body FROM astar_maps JOIN astar_edits USING (name) WHERE astar_edits.revision > "
      "base",
      {}, [&](const Row& row) {
        if (row[1].number != tables::digest_of(row[2].bytes)) names.insert(row[0].bytes);
      });
  return names;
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
StoreCopy copy_store(Database& source, const std::function<std::shared_ptr<Database>()>& open_target) {
  SessionPool source_sessions(source);
  Transaction from(source_sessions, Access::read);
  const std::uint64_t version = stored_version(from);
  if (version == 0) reject("it is not a store of astard's");

  const std::shared_ptr<Database> target = open_target();
  SessionPool target_sessions(*target);
  Transaction to(target_sessions, Access::write);
  to->lock(kCatalogueLock);
  if (const std::uint64_t earlier = stored_version(to); earlier != 0) {
    if (count_maps(to) != 0) {
      reject("{} already holds maps; restore into a new file or an empty database", target->description());
    }
    for (const std::string& table : table_names(earlier)) to->run(("DROP TABLE " + table).c_str());
  }
  upgrade_tables(to, 0, version);
  for (const std::string& table : table_names(version)) copy_table(table, from, to);
  StoreCopy copy{target->description(), count_maps(to), damaged_maps(to)};
  to.commit();
  return copy;
}

}  // namespace

StoreCopy back_up(Database& store, const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  // The copy gets its name only once it is whole. mkstemp gives it mode 0600 whatever the umask.
  std::string partial = fs::absolute(file).string() + ".partial-XXXXXX";
  try {
    if (file == "-") reject("a backup cannot go to standard output; give the name of a new file");
    if (fs::exists(fs::symlink_status(file))) reject("that exists already; give the name of a new file");
    if (!Descriptor(mkstemp(partial.data()))) reject("{}", system_reason());
    StoreCopy copy = copy_store(store, [&] { return open_sqlite_as_backup(partial); });
    fs::rename(partial, file);
    fsync(Descriptor(open(fs::path(partial).parent_path().c_str(), O_RDONLY | O_CLOEXEC)).get());
    copy.target = file;
    return copy;
  } catch (const std::runtime_error& error) {
    unlink(partial.c_str());
    const bool is_full = dynamic_cast<const DiskFull*>(&error) != nullptr;
    reject("cannot back up {} to {}: {}", store.description(), file.string(),
           is_full ? "there is no room for the copy on that disk" : error.what());
  }
}

StoreCopy restore(const std::filesystem::path& file,
                  const std::function<std::shared_ptr<Database>()>& open_target) try {
  return copy_store(*open_sqlite_for_copying(file), open_target);
} catch (const std::runtime_error& error) {
  reject("cannot restore {}: {}", file.string(), error.what());
}

}  // namespace astar::daemon
