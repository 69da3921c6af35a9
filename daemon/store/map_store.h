#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/log.h"
#include "daemon/store/archive.h"
#include "daemon/store/errors.h"
#include "daemon/store/follower.h"
#include "daemon/store/map_cache.h"
#include "daemon/store/name_locks.h"
#include "daemon/store/names.h"
#include "solver/checkpoint.h"
#include "solver/task_queue.h"

namespace astar::daemon {

struct MapSummary {
  std::string name;
  std::uint64_t revision = 0;
  Outline outline;
  std::vector<IndexStatus> indexes;
};
MapSummary summary_of(const LoadedMap& held);

// A daemon's maps: kept in a database, and loaded into memory when they are needed. A change is stored before
// any search can see it, and one that repeats a `key` is made once. Any thread may call anything, and
// whatever needs the database may throw StoreUnavailable.
class MapStore {
 public:
  struct Settings {
    std::shared_ptr<Database> database;  // null for one in memory
    std::size_t max_maps = 0;
    std::size_t max_bytes = 0;
    unsigned index_threads = 1;    // for indexes that no call waits for
    std::size_t max_rebuilds = 1;  // of those at once
    Log log;
    std::shared_ptr<const Plugin> landmarks;  // for maps that do not contract
  };

  explicit MapStore(Settings settings);

  static bool is_unnamed(std::string_view name) { return name.starts_with(kUnnamedPrefix); }

  // Counts an upload against the memory for maps while it arrives.
  Quota::Share begin_upload() { return Quota::Share(cache_.memory()); }
  // Throws when the memory for maps is spent.
  void reserve(Quota::Share& share, std::size_t bytes) { cache_.reserve(share, bytes); }

  // Throws what `put` would throw for the name now, so that an upload can be refused before it is sent.
  void check_name(const std::string& name, bool replace, std::string_view key = {});
  MapSummary put(const std::string& name, AnyMap map, Replacing replace, std::string_view key = {});
  // Makes up a name that cannot be guessed. The map is stored only if other replicas could need it.
  std::shared_ptr<LoadedMap> put_unnamed(AnyMap map);

  // These throw Fault::not_found. A map that is in memory at that revision costs no call to the database.
  std::shared_ptr<LoadedMap> find(std::string_view name, std::uint64_t min_revision = 0);
  struct Latest {
    std::shared_ptr<LoadedMap> map;
    bool confirmed;  // false if the database could not be asked
  };
  // Like `find`, with every change that any replica has acknowledged.
  Latest find_latest(std::string_view name, std::uint64_t min_revision = 0);
  struct Description {
    MapSummary summary;
    bool confirmed;
  };
  // These two are like `find_latest`, but work for a stored map that the memory for maps has no room for. To
  // be exported, such a map is loaded outside that budget, one at a time; the checkpoint can end the wait.
  Description describe(std::string_view name, std::uint64_t min_revision = 0);
  Snapshot snapshot_for_export(std::string_view name, std::uint64_t min_revision = 0,
                               const Checkpoint& checkpoint = {});
  // Throws NoRoom, and changes nothing, if the edited map could not be held. Returns the new revision.
  std::uint64_t edit(std::string_view name, const Edit& edit, std::string_view key = {},
                     ArcId* first_added_arc = nullptr);
  // Returns the lowest revision that a later map of this name can have.
  std::uint64_t remove(std::string_view name, std::string_view key = {});

  // Builds an index within the memory for maps, and has it built again after edits and wherever the map is
  // loaded.
  IndexStatus prepare(const std::shared_ptr<LoadedMap>& held, const PrepareOptions& options);

  // The named maps, in order of name. It loads none.
  std::vector<MapSummary> list();
  // Drops the unnamed maps that nobody holds, or has looked up since a moment. It never waits for the
  // database.
  void expire_unused_since(std::chrono::steady_clock::time_point moment);
  // Frees the working memory of indexes that no search has used since the last call.
  void release_unused_search_memory();

  struct Usage {
    std::size_t maps;  // in memory
    std::size_t bytes;
    bool store_reachable;
  };
  Usage usage() const { return {cache_.size(), cache_.memory().used(), cache_.reloadable()}; }

 private:
  Archive::History read(std::string_view name);
  std::shared_ptr<LoadedMap> replay(std::string_view name, Archive::History& history, Quota::Share memory);
  // These need the name's lock, and throw Fault::not_found.
  std::shared_ptr<LoadedMap> load(std::string_view name);
  std::shared_ptr<LoadedMap> bring_up_to_date(std::string_view name);
  // Needs the name's lock. Drops the map, and returns false, if it would have to be loaded afresh.
  bool catch_up(const std::shared_ptr<LoadedMap>& held);
  // These need the name's lock.
  CheckedEdit check_and_make_room(const Edit& edit, LoadedMap& held);
  Archive::Receipt edit_in_memory(const std::shared_ptr<LoadedMap>& held, const Edit& edit,
                                  std::string_view key);
  Archive::Receipt edit_stored(std::string_view name, const Edit& edit, std::string_view key);
  void show_edit(const std::shared_ptr<LoadedMap>& held, const Edit& edit, const Archive::Receipt& receipt);

  std::shared_ptr<LoadedMap> hold(const std::string& name, AnyMap map, Version version, Quota::Share memory);
  // `purpose` completes "cannot ..." in the log, and is the task's key.
  void log_failure_to(const std::string& purpose, const std::function<void()>& work) const;
  void run_later(TaskQueue& queue, const std::string& purpose, TaskQueue::Task task);
  bool follow(const Notice& notice);
  std::vector<std::string> poll();
  void want_indexes(const std::shared_ptr<LoadedMap>& held, const Preparations& preparations);
  void rebuild_later(const std::shared_ptr<LoadedMap>& held, bool is_urgent = false);
  // Offers the stored order to a build, and stores the one that it ends with. The build goes on without
  // either.
  void build_with_stored_order(const std::string& name, std::uint64_t origin, LiveMap& live, Moves moves,
                               const std::function<void()>& build);
  void checkpoint_later(const std::string& name);
  void load_prepared_maps();

  Settings settings_;
  Archive archive_;
  MapCache cache_;
  // Whoever loads or changes a map holds its name. Searches on maps in memory never wait for that.
  NameLocks locks_;
  InterruptibleMutex export_outside_budget_;
  std::atomic<std::chrono::steady_clock::time_point> last_expiry_;

  // Last, so that their threads stop first, each before those that it gives work to.
  TaskQueue indexing_;
  TaskQueue maintenance_{1};
  std::optional<Follower> follower_;
};

}  // namespace astar::daemon
