// What a MapStore does in the background.

#include <fmt/core.h>

#include <utility>

#include "daemon/store/map_store.h"

namespace astar::daemon {

bool MapStore::follow(const Notice& notice) {
  if (const auto held = cache_.peek(notice.name); held && held->version().revision >= notice.revision) {
    return true;
  }
  // The lock comes first even for a map that is not in memory, since an older revision may be on its way in.
  const NameLocks::Lock lock(locks_, notice.name, std::try_to_lock);
  if (!lock) return false;
  if (const std::shared_ptr<LoadedMap> held = cache_.peek(notice.name)) catch_up(held);
  return true;
}

void MapStore::prepare_later(const std::shared_ptr<LoadedMap>& held, const Preparations& preparations) {
  for (const auto& wanted : held->want(preparations)) {
    const auto build = [this, wanted, map = std::weak_ptr(held)](const std::stop_token& stop) {
      const std::shared_ptr<LoadedMap> held = map.lock();
      if (!held) return;
      const bool on_grid = std::holds_alternative<Grid>(held->snapshot()->map());
      held->live_.prepare({.moves = on_grid ? std::optional(wanted.first) : std::nullopt,
                           .threads = settings_.index_threads,
                           .max_bytes = wanted.second,
                           .progress = [&](double) { return !stop.stop_requested() && !held->retired(); }});
      cache_.recount(*held);
    };
    indexing_.add(fmt::format("prepare '{}' again (moves {})", held->name(), name_of(wanted.first)), build);
  }
}

void MapStore::checkpoint_later(const std::string& name) {
  maintenance_.add(fmt::format("shorten the edit log of '{}'", name), [this, name](const std::stop_token&) {
    if (const std::shared_ptr<LoadedMap> held = cache_.peek(name)) {
      archive_.checkpoint(name, held->version().origin, *held->snapshot());
    }
  });
}

// An index takes too long to build for the first query to start it.
void MapStore::load_prepared_maps() {
  for (const Archive::Entry& entry : archive_.list()) {
    if (entry.preparations.empty()) continue;
    maintenance_.add(fmt::format("load '{}'", entry.name), [this, entry](const std::stop_token&) {
      const Quota& memory = cache_.memory();
      if (entry.outline.bytes <= memory.limit() - memory.used()) find(entry.name);
    });
  }
}

void MapStore::expire_unused_since(std::chrono::steady_clock::time_point moment) {
  const auto now = std::chrono::steady_clock::now();
  const std::vector<std::string> in_use = cache_.expire_unnamed(moment, std::exchange(last_expiry_, now));
  const auto idle = std::chrono::duration_cast<std::chrono::milliseconds>(now - moment);
  maintenance_.add("drop expired maps and keys", [this, in_use, idle](const std::stop_token&) {
    // Searches derive tables, indexes come and go with edits, and other replicas' edits can make a map
    // larger.
    cache_.recount_all();
    archive_.expire(in_use, idle);
  });
}

}  // namespace astar::daemon
