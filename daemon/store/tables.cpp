#include "daemon/store/tables.h"

#include <zlib.h>

#include <random>

#include "solver/fail.h"

namespace astar::daemon::tables {

std::optional<Head> head(Transaction& transaction, std::string_view name) {
  const Rows rows = transaction->run(
      "SELECT origin, revision, base, content, backlog, bytes FROM astar_maps WHERE name = $1", {name});
  if (rows.empty()) return std::nullopt;
  const std::vector<Field>& row = rows.front();
  return Head{{row[0].number, row[1].number}, row[2].number, row[3].number, row[4].number, row[5].number};
}

std::optional<Head> locked_head(Transaction& transaction, std::string_view name, std::uint64_t origin) {
  transaction->lock(name);
  const std::optional<Head> found = head(transaction, name);
  return found && found->version.origin == origin ? found : std::nullopt;
}

std::uint64_t add_parts(Transaction& transaction, const std::vector<Part>& parts) {
  thread_local std::random_device random;  // constructing one runs cpuid, which is slow
  const std::uint64_t content = std::uniform_int_distribution<std::int64_t>()(random);
  for (std::uint64_t number = 0; number < parts.size(); ++number) {
    transaction->run("INSERT INTO astar_parts (content, number, size, body) VALUES ($1, $2, $3, $4)",
                     {content, number, parts[number].size, Blob{parts[number].body}});
  }
  return content;
}

void drop_parts(Transaction& transaction, std::uint64_t content) {
  transaction->run("DELETE FROM astar_parts WHERE content = $1", {content});
}

void drop_head(Transaction& transaction, std::string_view name) {
  transaction->run("DELETE FROM astar_indexes WHERE name = $1", {name});
  transaction->run("DELETE FROM astar_maps WHERE name = $1", {name});
}

void drop_content(Transaction& transaction, std::string_view name, const Head& head) {
  drop_parts(transaction, head.content);
  transaction->run("DELETE FROM astar_edits WHERE name = $1", {name});
}

Preparations preparations(Transaction& transaction, std::string_view name) {
  Preparations all;
  for (const auto& row :
       transaction->run("SELECT moves, max_bytes FROM astar_indexes WHERE name = $1", {name}))
    all[parse_moves(row[0].bytes)] = row[1].number;
  return all;
}

void add_preparation(Transaction& transaction, std::string_view name, Moves moves, std::uint64_t max_bytes) {
  transaction->run(
      "INSERT INTO astar_indexes (name, moves, max_bytes) VALUES ($1, $2, $3)"
      " ON CONFLICT (name, moves) DO UPDATE SET max_bytes = $3",
      {name, name_of(moves), max_bytes});
}

void drop_unused_orders(Transaction& transaction, std::string_view name) {
  transaction->run(
      "DELETE FROM astar_orders WHERE name = $1 AND moves NOT IN (SELECT moves FROM astar_indexes WHERE name "
      "= $1)",
      {name});
}

bool drop_some_orphans(Transaction& transaction) {
  const Rows parts = transaction->run(
      "DELETE FROM astar_parts WHERE (content, number) IN (SELECT content, number FROM astar_parts"
      " WHERE content NOT IN (SELECT content FROM astar_maps) LIMIT 8) RETURNING number");
  const Rows edits = transaction->run(
      "DELETE FROM astar_edits WHERE (name, revision) IN (SELECT name, revision FROM astar_edits"
      " WHERE name NOT IN (SELECT name FROM astar_maps) LIMIT 32) RETURNING revision");
  const Rows orders = transaction->run(
      "DELETE FROM astar_orders WHERE (name, moves, number) IN (SELECT name, moves, number FROM astar_orders"
      " WHERE name NOT IN (SELECT name FROM astar_maps) LIMIT 2) RETURNING number");
  return !parts.empty() || !edits.empty() || !orders.empty();
}

std::uint64_t last_revision_of_removed(Transaction& transaction, std::string_view name) {
  Rows rows = transaction->run("DELETE FROM astar_removed WHERE name = $1 RETURNING revision", {name});
  if (rows.empty()) rows = transaction->run("SELECT forgotten FROM astar_store");
  return rows.at(0).at(0).number;
}

// Removed names cannot be remembered without end. When they are forgotten, every new name starts above them.
void remember_removed(Transaction& transaction, std::string_view name, std::uint64_t revision,
                      std::size_t max_remembered) {
  transaction->run("INSERT INTO astar_removed (name, revision) VALUES ($1, $2)", {name, revision});
  const Rows removed = transaction->run("SELECT COUNT(*), MAX(revision) FROM astar_removed");
  if (removed[0][0].number <= max_remembered) return;
  transaction->run("UPDATE astar_store SET forgotten = $1 WHERE forgotten < $1", {removed[0][1].number});
  transaction->run("DELETE FROM astar_removed");
}

std::optional<Answer> earlier_answer(Transaction& transaction, const Request& request) {
  if (request.key.empty()) return std::nullopt;
  const Rows rows =
      transaction->run("SELECT digest, revision, first_arc FROM astar_keys WHERE name = $1 AND request = $2",
                       {request.name, Blob{request.key}});
  if (rows.empty()) return std::nullopt;
  if (rows[0][0].number != request.digest) {
    reject("the key '{}' has been used for a different change to this map; give each change its own",
           request.key);
  }
  return Answer{rows[0][1].number, static_cast<ArcId>(rows[0][2].number)};
}

void remember_answer(Transaction& transaction, const Request& request, const Answer& answer) {
  if (request.key.empty()) return;
  transaction->run(
      "INSERT INTO astar_keys (name, request, digest, revision, made, first_arc) VALUES ($1, $2, $3, $4, $5, "
      "$6)",
      {request.name, Blob{request.key}, request.digest, answer.revision, milliseconds_now(),
       std::uint64_t{answer.first_added_arc}});
}

std::uint64_t milliseconds_now() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

std::uint64_t digest_of(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

}  // namespace astar::daemon::tables
