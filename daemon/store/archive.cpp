#include "daemon/store/archive.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "daemon/store/errors.h"
#include "daemon/store/names.h"
#include "daemon/store/schema.h"
#include "daemon/store/tables.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

using tables::Head;

// An edit's weight estimates the cost of replaying it: this constant, plus its bytes, plus the cells that it
// writes. Once the log outweighs the map, replaying it costs about as much as loading the map.
constexpr std::uint64_t kWeightPerEdit = 1024;
constexpr std::uint64_t kLightestFullLog = 1024 * kWeightPerEdit;
// Small enough to be deleted on a full disk.
constexpr std::size_t kBytesPerOrderRow = std::size_t{64} << 10U;
constexpr std::chrono::milliseconds kKeyLife = std::chrono::minutes(15);
// Each kind of change has digests of its own, so that a key that is reused for another kind is noticed.
constexpr std::uint64_t kPutDigest = std::uint64_t{1} << 32U;
constexpr std::uint64_t kRemovalDigest = std::uint64_t{2} << 32U;

bool is_log_full(std::uint64_t backlog, std::uint64_t map_bytes) {
  return backlog > std::max(kLightestFullLog, map_bytes);
}

// Nothing if the log lacks some of the edits, or has a damaged one.
std::optional<Archive::History> history_after(Transaction& transaction, std::string_view name,
                                              const Head& head, std::uint64_t revision) {
  Archive::History history{head.version, head.bytes};
  for (const auto& row : transaction->run(
           "SELECT digest, body FROM astar_edits WHERE name = $1 AND revision > $2 ORDER BY revision",
           {name, revision})) {
    if (row[0].number != tables::digest_of(row[1].bytes)) return std::nullopt;
    history.edits.push_back(unpack_edit(row[1].bytes));
  }
  if (revision + history.edits.size() != head.version.revision) return std::nullopt;
  history.preparations = tables::preparations(transaction, name);
  return history;
}

// For a map that is about to replace the one of this name. An index for that one's own move rule becomes an
// index for this one's.
Preparations inherited_preparations(Transaction& transaction, std::string_view name, const Map& map) {
  const Moves old_rule =
      own_moves(transaction->run("SELECT shape FROM astar_maps WHERE name = $1", {name}).at(0).at(0).bytes);
  Preparations inherited;
  for (const auto& [moves, max_bytes] : tables::preparations(transaction, name)) {
    const Moves rule = moves != old_rule && map.can_index(moves) ? moves : map.moves_for({});
    if (map.can_index(rule)) inherited[rule] = max_bytes;
  }
  return inherited;
}

}  // namespace

Outline outline_of(const Map& map) { return {pack_shape(map), map.bytes()}; }

Notice Notice::parse(std::string_view text) {
  const std::size_t space = std::min(text.find(' '), text.size());
  Notice notice{std::string(text.substr(0, space))};
  if (space < text.size())
    std::from_chars(text.data() + space + 1, text.data() + text.size(), notice.revision);
  return notice;
}

std::string Notice::text() const {
  return revision == kAnyRevision ? name : fmt::format("{} {}", name, revision);
}

Archive::Archive(std::shared_ptr<Database> database, std::size_t max_maps)
    : database_(std::move(database)), sessions_(*database_), max_maps_(max_maps) {
  try {
    set_up_tables(sessions_);
  } catch (const std::runtime_error&) {
    fail_to_open(database_->description());
  }
}

std::vector<Archive::Entry> Archive::list() {
  Transaction transaction(sessions_, Access::read);
  std::map<std::string, Preparations> preparations;
  for (const auto& row : transaction->run("SELECT name, moves, max_bytes FROM astar_indexes")) {
    preparations[row[0].bytes][parse_moves(row[1].bytes)] = row[2].number;
  }
  std::vector<Entry> entries;
  for (const auto& row : transaction->run("SELECT name, origin, revision, shape, bytes FROM astar_maps")) {
    entries.push_back({row[0].bytes,
                       {row[1].number, row[2].number},
                       {row[3].bytes, row[4].number},
                       preparations[row[0].bytes]});
  }
  std::ranges::sort(entries, {}, &Entry::name);  // a database would sort by its own locale
  return entries;
}

bool Archive::is_taken(std::string_view name, std::string_view key) {
  Transaction transaction(sessions_, Access::read);
  if (!tables::head(transaction, name)) return false;
  return key.empty() ||
         transaction->run("SELECT 1 FROM astar_keys WHERE name = $1 AND request = $2", {name, Blob{key}})
             .empty();
}

std::optional<Archive::History> Archive::read(std::string_view name) {
  Transaction transaction(sessions_, Access::read);
  const std::optional<Head> head = tables::head(transaction, name);
  if (!head) return std::nullopt;
  Rows parts = transaction->run("SELECT size, body FROM astar_parts WHERE content = $1 ORDER BY number",
                                {head->content});
  std::optional<History> history = history_after(transaction, name, *head, head->base);
  if (!history) {
    throw std::runtime_error(
        fmt::format("the stored map '{}' is damaged: an edit is missing or changed", name));
  }
  for (auto& row : parts) history->parts.push_back({row[0].number, std::move(row[1].bytes)});
  return history;
}

std::optional<Archive::History> Archive::read_since(std::string_view name, Version known) {
  Transaction transaction(sessions_, Access::read);
  const std::optional<Head> head = tables::head(transaction, name);
  if (!head || head->version.origin != known.origin) return std::nullopt;
  return history_after(transaction, name, *head, known.revision);
}

Archive::Receipt Archive::put(const std::string& name, const Map& map, Replacing replace,
                              std::string_view key, std::size_t other_maps) {
  const PackedMap packed = pack(map);
  try {
    return put(name, map, packed, replace, key, other_maps);
  } catch (const DiskFull&) {
    // The failure has emptied the database's log, which may have held the room that was missing.
    return put(name, map, packed, replace, key, other_maps);
  }
}

Archive::Receipt Archive::put(const std::string& name, const Map& map, const PackedMap& packed,
                              Replacing replace, std::string_view key, std::size_t other_maps) {
  const Outline outline = outline_of(map);
  const tables::Request request{name, key, kPutDigest | packed.digest};

  Transaction transaction(sessions_, Access::write);
  const std::uint64_t content = tables::add_parts(transaction, packed.parts);
  transaction->lock(kCatalogueLock);
  transaction->lock(name);
  if (const auto earlier = tables::earlier_answer(transaction, request)) return {earlier->revision, true};

  std::uint64_t revision = 1;
  Preparations preparations;
  if (const std::optional<Head> old = tables::head(transaction, name)) {
    if (!replace.allowed) throw NameTaken(name);
    if (replace.revision && replace.revision != old->version.revision) {
      fail(Fault::conflict, "the put expects revision {}, but the map is at revision {}", *replace.revision,
           old->version.revision);
    }
    revision += old->version.revision;
    preparations = inherited_preparations(transaction, name, map);
    tables::drop_head(transaction, name);
    tables::drop_content(transaction, name, *old);
  } else if (transaction->run("SELECT COUNT(*) FROM astar_maps")[0][0].number + other_maps >= max_maps_) {
    fail(Fault::over_limit, "the daemon holds its limit of {} maps", max_maps_);
  } else if (!name.starts_with(kUnnamedPrefix)) {
    revision += tables::last_revision_of_removed(transaction, name);
  }
  transaction->run(
      "INSERT INTO astar_maps (name, origin, base, revision, content, backlog, shape, bytes, used)"
      " VALUES ($1, $2, $2, $2, $3, 0, $4, $5, $6)",
      {name, revision, content, Blob{outline.shape}, outline.bytes, tables::milliseconds_now()});
  for (const auto& [moves, max_bytes] : preparations)
    tables::add_preparation(transaction, name, moves, max_bytes);
  tables::drop_unused_orders(transaction, name);
  tables::remember_answer(transaction, request, {revision});
  transaction->announce(Notice{name, revision}.text());
  transaction.commit();
  return {.revision = revision, .preparations = std::move(preparations)};
}

std::optional<Archive::Receipt> Archive::append(std::string_view name, Version known, const Edit& edit,
                                                std::string_view key, const Check& check) {
  const std::string body = pack(edit);
  const tables::Request request{name, key, tables::digest_of(body)};

  Transaction transaction(sessions_, Access::write);
  const std::optional<Head> head = tables::locked_head(transaction, name, known.origin);
  if (!head) return std::nullopt;
  if (const auto earlier = tables::earlier_answer(transaction, request))
    return Receipt{earlier->revision, true, false, earlier->first_added_arc};
  if (edit.expected_revision && *edit.expected_revision != head->version.revision) {
    fail(Fault::conflict, "the edit expects revision {}, but the map is at revision {}",
         *edit.expected_revision, head->version.revision);
  }
  const std::optional<History> missed = known.revision == head->version.revision
                                            ? History{}
                                            : history_after(transaction, name, *head, known.revision);
  if (!missed) return std::nullopt;
  const CheckedEdit checked = check(missed->edits);
  const std::uint64_t weight = kWeightPerEdit + body.size() + checked.work;
  const std::uint64_t revision = head->version.revision + 1;
  transaction->run(
      "INSERT INTO astar_edits (name, revision, weight, digest, body) VALUES ($1, $2, $3, $4, $5)",
      {name, revision, weight, request.digest, Blob{body}});
  transaction->run("UPDATE astar_maps SET revision = $2, backlog = backlog + $3 WHERE name = $1",
                   {name, revision, weight});
  tables::remember_answer(transaction, request, {revision, checked.first_added_arc});
  transaction->announce(Notice{std::string(name), revision}.text());
  transaction.commit();
  return Receipt{revision, false, is_log_full(head->backlog + weight, head->bytes), checked.first_added_arc};
}

std::optional<std::uint64_t> Archive::remove(std::string_view name, std::string_view key) try {
  return remove(name, key, Access::write);
} catch (const DiskFull&) {
  // Only small transactions fit now. The first removes the map, and the rest delete its content. What a crash
  // leaves of that belongs to no map, and goes the next time that this is needed.
  const std::optional<std::uint64_t> next = remove(name, key, Access::reclaim);
  try {
    for (bool more = true; more;) {
      Transaction transaction(sessions_, Access::reclaim);
      more = tables::drop_some_orphans(transaction);
      transaction.commit();
    }
  } catch (const DiskFull&) {  // NOLINT(bugprone-empty-catch): the map is removed all the same
  }
  return next;
}

std::optional<std::uint64_t> Archive::remove(std::string_view name, std::string_view key, Access access) {
  const tables::Request request{name, key, kRemovalDigest};
  Transaction transaction(sessions_, access);
  transaction->lock(kCatalogueLock);
  transaction->lock(name);
  if (const auto earlier = tables::earlier_answer(transaction, request)) return earlier->revision;
  const std::optional<Head> head = tables::head(transaction, name);
  if (!head) return std::nullopt;
  tables::drop_head(transaction, name);
  if (access != Access::reclaim) {
    tables::drop_content(transaction, name, *head);
    tables::drop_unused_orders(transaction, name);
  }
  if (!name.starts_with(kUnnamedPrefix)) {
    tables::remember_removed(transaction, name, head->version.revision, max_maps_);
  }
  tables::remember_answer(transaction, request, {head->version.revision + 1});
  transaction->announce(name);
  transaction.commit();
  return head->version.revision + 1;
}

void Archive::add_preparation(std::string_view name, std::uint64_t origin, Moves moves,
                              std::uint64_t max_bytes) {
  Transaction transaction(sessions_, Access::write);
  if (!tables::locked_head(transaction, name, origin)) return;
  tables::add_preparation(transaction, name, moves, max_bytes);
  transaction->announce(name);
  transaction.commit();
}

std::string Archive::order(std::string_view name, Moves moves) {
  Transaction transaction(sessions_, Access::read);
  std::string order;
  for (const auto& row :
       transaction->run("SELECT body FROM astar_orders WHERE name = $1 AND moves = $2 ORDER BY number",
                        {name, name_of(moves)})) {
    order += row[0].bytes;
  }
  return order;
}

void Archive::set_order(std::string_view name, std::uint64_t origin, Moves moves, std::string_view order) {
  Transaction transaction(sessions_, Access::write);
  if (!tables::locked_head(transaction, name, origin)) return;
  transaction->run("DELETE FROM astar_orders WHERE name = $1 AND moves = $2", {name, name_of(moves)});
  for (std::uint64_t number = 0; number * kBytesPerOrderRow < order.size(); ++number) {
    transaction->run(
        "INSERT INTO astar_orders (name, moves, number, body) VALUES ($1, $2, $3, $4)",
        {name, name_of(moves), number, Blob{order.substr(number * kBytesPerOrderRow, kBytesPerOrderRow)}});
  }
  transaction.commit();
}

void Archive::set_outline(std::string_view name, std::uint64_t origin, const Outline& outline) {
  Transaction transaction(sessions_, Access::write);
  if (!tables::locked_head(transaction, name, origin)) return;
  transaction->run("UPDATE astar_maps SET shape = $2, bytes = $3 WHERE name = $1",
                   {name, Blob{outline.shape}, outline.bytes});
  transaction.commit();
}

void Archive::checkpoint(std::string_view name, std::uint64_t origin, const Revision& revision) {
  const auto is_wanted = [&](const std::optional<Head>& head) {
    return head && head->base < revision.number() && revision.number() <= head->version.revision &&
           is_log_full(head->backlog, head->bytes);
  };
  if (Transaction look(sessions_, Access::read); !is_wanted(tables::head(look, name))) return;
  const PackedMap packed = pack(revision.map());

  Transaction transaction(sessions_, Access::write);
  const std::uint64_t content = tables::add_parts(transaction, packed.parts);
  const std::optional<Head> head = tables::locked_head(transaction, name, origin);
  if (!is_wanted(head)) return;
  tables::drop_parts(transaction, head->content);
  // A replica that is a little behind catches up from the edits since the copy before.
  transaction->run("DELETE FROM astar_edits WHERE name = $1 AND revision <= $2",
                   {name, database_->is_shared() ? head->base : revision.number()});
  transaction->run(
      "UPDATE astar_maps SET base = $2, content = $3, backlog ="
      " (SELECT COALESCE(SUM(weight), 0) FROM astar_edits WHERE name = $1 AND revision > $2) WHERE name = $1",
      {name, revision.number(), content});
  transaction.commit();
}

void Archive::expire(const std::vector<std::string>& in_use, std::chrono::milliseconds idle) {
  const std::uint64_t now = tables::milliseconds_now();
  const std::uint64_t idle_since = now - idle.count();
  Rows expired;
  {
    Transaction transaction(sessions_, Access::write);
    transaction->lock(kCatalogueLock);
    for (const std::string& name : in_use) {
      transaction->run("UPDATE astar_maps SET used = $2 WHERE name = $1", {name, now});
    }
    transaction->run("DELETE FROM astar_keys WHERE made < $1", {now - kKeyLife.count()});
    expired =
        transaction->run("SELECT name FROM astar_maps WHERE name LIKE '~%' AND used < $1", {idle_since});
    transaction.commit();
  }
  for (const auto& row : expired) remove(row[0].bytes, {});
}

}  // namespace astar::daemon
