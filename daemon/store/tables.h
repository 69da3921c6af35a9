#pragma once

// The steps that Archive's transactions are made of.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "daemon/store/archive.h"

namespace astar::daemon::tables {

struct Head {
  Version version;
  std::uint64_t base = 0;     // the revision of the whole copy
  std::uint64_t content = 0;  // the key of its parts
  std::uint64_t backlog = 0;  // the weight of the edits since
  std::uint64_t bytes = 0;
};

std::optional<Head> head(Transaction& transaction, std::string_view name);
// Locks the name first. Nothing unless it has this origin.
std::optional<Head> locked_head(Transaction& transaction, std::string_view name, std::uint64_t origin);

// Needs no lock, so a large map holds up nobody while it is written. Returns the parts' number.
std::uint64_t add_parts(Transaction& transaction, const std::vector<Part>& parts);
void drop_parts(Transaction& transaction, std::uint64_t content);
// A map exists for as long as its head does. Its content is its parts, edits and orders.
void drop_head(Transaction& transaction, std::string_view name);
void drop_content(Transaction& transaction, std::string_view name, const Head& head);
Preparations preparations(Transaction& transaction, std::string_view name);
void add_preparation(Transaction& transaction, std::string_view name, Moves moves, std::uint64_t max_bytes);
// Drops the orders of indexes that the map is not to have.
void drop_unused_orders(Transaction& transaction, std::string_view name);
// Deletes a few rows of content that belong to no map. Returns whether there were any.
bool drop_some_orphans(Transaction& transaction);

// These need the catalogue's lock.
std::uint64_t last_revision_of_removed(Transaction& transaction, std::string_view name);
void remember_removed(Transaction& transaction, std::string_view name, std::uint64_t revision,
                      std::size_t max_remembered);

struct Request {
  std::string_view name;
  std::string_view key;  // may be empty
  std::uint64_t digest;
};
struct Answer {
  std::uint64_t revision = 0;
  ArcId first_added_arc = 0;
};
// What an earlier request with this key gave. Throws if that one asked for something else.
std::optional<Answer> earlier_answer(Transaction& transaction, const Request& request);
void remember_answer(Transaction& transaction, const Request& request, const Answer& answer);

// Since 1970.
std::uint64_t milliseconds_now();
std::uint64_t digest_of(std::string_view bytes);

}  // namespace astar::daemon::tables
