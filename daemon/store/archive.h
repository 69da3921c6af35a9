#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/store/sql/transaction.h"
#include "daemon/store/stored_form.h"
#include "solver/revision/revision.h"

namespace astar::daemon {

// The indexes that a map should have, each with its memory budget.
using Preparations = std::map<Moves, std::uint64_t>;

// A state of a named map. Its origin is the revision at which it was put, which edits leave alone.
struct Version {
  std::uint64_t origin = 0;
  std::uint64_t revision = 0;
};

// What the database records about a map, so that listing it needs no load.
struct Outline {
  std::string shape;  // from pack_shape
  std::uint64_t bytes = 0;
  bool operator==(const Outline&) const = default;
};
Outline outline_of(const Map& map);

// Whether a put may take the place of a map of its name, and if so whether only of one revision.
struct Replacing {
  Replacing(bool is_allowed) : allowed(is_allowed) {}

  bool allowed;
  std::optional<std::uint64_t> revision;
};

// The maps in a database: each is a whole copy and the edits since. Every call takes effect whole or not at
// all, and any thread may make it. A change that repeats a `key` is not made again, and gives the first one's
// revision.
class Archive {
 public:
  Archive(std::shared_ptr<Database> database, std::size_t max_maps);

  void set_outage(const std::string& cause) { sessions_.set_outage(cause); }

  struct Entry {
    std::string name;
    Version version;
    Outline outline;
    Preparations preparations;
  };
  // In order of name.
  std::vector<Entry> list();
  // Whether there is such a map, unless a change with this key has been made to it.
  bool is_taken(std::string_view name, std::string_view key);

  struct History {
    Version latest;
    std::uint64_t bytes = 0;  // that the map takes in memory
    Preparations preparations;
    std::vector<Part> parts;  // the map before the edits, if it was asked for
    std::vector<Edit> edits;  // in order, up to the latest revision
  };
  // Nothing if there is no such map.
  std::optional<History> read(std::string_view name);
  // Only the edits. Nothing if they cannot lead from that version to the latest.
  std::optional<History> read_since(std::string_view name, Version known);

  struct Receipt {
    std::uint64_t revision = 0;
    bool repeated = false;
    bool wants_checkpoint = false;
    ArcId first_added_arc = 0;
    Preparations preparations;  // that a put took over from the map that it replaced
  };
  // `other_maps` are not stored, but count against the limit.
  Receipt put(const std::string& name, const Map& map, Replacing replace, std::string_view key,
              std::size_t other_maps);
  // Whether an edit fits depends on all those before it. So, while no other can come between, `check` is
  // given the edits that follow the known version, and checks this one against the map that they make.
  // Nothing if they cannot lead from that version to the latest.
  using Check = std::function<CheckedEdit(const std::vector<Edit>& missed)>;
  std::optional<Receipt> append(std::string_view name, Version known, const Edit& edit, std::string_view key,
                                const Check& check);
  // Returns the lowest revision that a later map of this name can have, or nothing if there is no such map.
  std::optional<std::uint64_t> remove(std::string_view name, std::string_view key);

  // The order of an index, unchecked. Empty if there is none.
  std::string order(std::string_view name, Moves moves);

  // These do nothing if the name no longer has that origin.
  void add_preparation(std::string_view name, std::uint64_t origin, Moves moves, std::uint64_t max_bytes);
  void set_order(std::string_view name, std::uint64_t origin, Moves moves, std::string_view order);
  void set_outline(std::string_view name, std::uint64_t origin, const Outline& outline);
  // Makes a revision the whole copy, and shortens the log.
  void checkpoint(std::string_view name, std::uint64_t origin, const Revision& revision);

  // Notes that some unnamed maps are in use, then drops those that have been idle, and old keys.
  void expire(const std::vector<std::string>& in_use, std::chrono::milliseconds idle);

 private:
  Receipt put(const std::string& name, const Map& map, const PackedMap& packed, Replacing replace,
              std::string_view key, std::size_t other_maps);
  std::optional<std::uint64_t> remove(std::string_view name, std::string_view key, Access access);

  std::shared_ptr<Database> database_;
  SessionPool sessions_;
  std::size_t max_maps_;
};

// What a Feed carries. A map in memory at this revision or a later one is up to date.
struct Notice {
  static constexpr std::uint64_t kAnyRevision = UINT64_MAX;
  static Notice parse(std::string_view text);
  std::string text() const;

  std::string name;
  std::uint64_t revision = kAnyRevision;
};

}  // namespace astar::daemon
