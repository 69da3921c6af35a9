#include "daemon/store/schema.h"

#include <array>

#include "solver/fail.h"

namespace astar::daemon {
namespace {

struct Step {
  std::uint64_t version;
  const char* sql;
};

// docs/storage.md explains the columns. A new format adds steps, and a fixture to tests/store; it changes
// none.
constexpr std::array kSteps = {
    Step{1, "CREATE TABLE astar_store (version BIGINT NOT NULL, forgotten BIGINT NOT NULL)"},
    Step{1, "INSERT INTO astar_store VALUES (0, 0)"},
    Step{1,
         "CREATE TABLE astar_maps (name TEXT PRIMARY KEY, origin BIGINT NOT NULL, base BIGINT NOT NULL,"
         " revision BIGINT NOT NULL, content BIGINT NOT NULL, backlog BIGINT NOT NULL, shape BYTEA NOT NULL,"
         " bytes BIGINT NOT NULL, used BIGINT NOT NULL)"},
    Step{1,
         "CREATE TABLE astar_parts (content BIGINT NOT NULL, number BIGINT NOT NULL, size BIGINT NOT NULL,"
         " body BYTEA NOT NULL, PRIMARY KEY (content, number))"},
    Step{1,
         "CREATE TABLE astar_edits (name TEXT NOT NULL, revision BIGINT NOT NULL, weight BIGINT NOT NULL,"
         " digest BIGINT NOT NULL, body BYTEA NOT NULL, PRIMARY KEY (name, revision))"},
    Step{1,
         "CREATE TABLE astar_indexes (name TEXT NOT NULL, moves TEXT NOT NULL, max_bytes BIGINT NOT NULL,"
         " PRIMARY KEY (name, moves))"},
    Step{1, "CREATE TABLE astar_removed (name TEXT PRIMARY KEY, revision BIGINT NOT NULL)"},
    Step{1,
         "CREATE TABLE astar_keys (name TEXT NOT NULL, request BYTEA NOT NULL, digest BIGINT NOT NULL,"
         " revision BIGINT NOT NULL, made BIGINT NOT NULL, PRIMARY KEY (name, request))"},
    Step{1, "CREATE INDEX astar_keys_by_age ON astar_keys (made)"},
    Step{2, "ALTER TABLE astar_keys ADD COLUMN first_arc BIGINT NOT NULL DEFAULT 0"},
    Step{2,
         "CREATE TABLE astar_orders (name TEXT NOT NULL, moves TEXT NOT NULL, number BIGINT NOT NULL,"
         " body BYTEA NOT NULL, PRIMARY KEY (name, moves, number))"},
};
constexpr std::uint64_t kVersion = kSteps.back().version;

}  // namespace

std::uint64_t stored_version(Transaction& transaction) {
  if (!transaction->has_table("astar_store")) return 0;
  const std::uint64_t found = transaction->run("SELECT version FROM astar_store").at(0).at(0).number;
  if (found > kVersion) {
    reject("it has format version {}, from a newer astard, and this one reads up to version {}", found,
           kVersion);
  }
  return found;
}

void upgrade_tables(Transaction& transaction, std::uint64_t from, std::uint64_t to) {
  for (const Step& step : kSteps) {
    if (step.version > from && step.version <= to) transaction->run(step.sql);
  }
  transaction->run("UPDATE astar_store SET version = $1", {to});
}

std::vector<std::string> table_names(std::uint64_t version) {
  constexpr std::string_view kCreation = "CREATE TABLE ";
  std::vector<std::string> names;
  for (const Step& step : kSteps) {
    std::string_view sql = step.sql;
    if (step.version > version || !sql.starts_with(kCreation)) continue;
    sql.remove_prefix(kCreation.size());
    names.emplace_back(sql.substr(0, sql.find(' ')));
  }
  return names;
}

void set_up_tables(SessionPool& sessions) {
  Transaction transaction(sessions, Access::write);
  transaction->lock(kCatalogueLock);
  const std::uint64_t found = stored_version(transaction);
  if (found == kVersion) return;
  upgrade_tables(transaction, found, kVersion);
  transaction.commit();
}

}  // namespace astar::daemon
