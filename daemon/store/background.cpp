// What a MapStore does in the background.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "daemon/store/map_store.h"

namespace astar::daemon {

void MapStore::log_failure_to(const std::string& purpose, const std::function<void()>& work) const {
  try {
    work();
  } catch (const std::exception& error) {
    // An outage is logged once, when it begins.
    const auto* ours = dynamic_cast<const Error*>(&error);
    const bool expected = dynamic_cast<const StoreUnavailable*>(&error) != nullptr ||
                          (ours != nullptr && ours->fault() == Fault::cancelled);
    settings_.log(expected ? Severity::debug : Severity::warning,
                  fmt::format("cannot {}: {}", purpose, error.what()));
  }
}

void MapStore::run_later(TaskQueue& queue, const std::string& purpose, TaskQueue::Task task) {
  queue.add(purpose, [this, purpose, task = std::move(task)](const TaskQueue::Cancelled& cancelled) {
    log_failure_to(purpose, [&] { task(cancelled); });
  });
}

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

std::vector<std::string> MapStore::poll() {
  std::vector<std::string> names = cache_.names();
  const std::vector<Archive::Entry> entries = archive_.list();
  std::erase_if(names, [&](const std::string& name) {
    const std::shared_ptr<LoadedMap> held = cache_.peek(name);
    if (!held) return true;
    const auto entry = std::ranges::lower_bound(entries, name, {}, &Archive::Entry::name);
    if (entry == entries.end() || entry->name != name) return false;
    if (entry->version.origin == held->version().origin) want_indexes(held, entry->preparations);
    return entry->version.revision <= held->version().revision;
  });
  return names;
}

void MapStore::want_indexes(const std::shared_ptr<LoadedMap>& held, const Preparations& preparations) {
  const bool is_first = !held->live_->is_prepared();
  for (const auto& [moves, max_bytes] : preparations)
    held->live_->want_index(moves, {.threads = settings_.index_threads, .max_bytes = max_bytes});
  rebuild_later(held, is_first);
}

void MapStore::build_with_stored_order(const std::string& name, std::uint64_t origin, LiveMap& live,
                                       Moves moves, const std::function<void()>& build) {
  if (origin == LoadedMap::kNotStored) return build();
  std::string stored;
  log_failure_to(fmt::format("read the stored index of '{}'", name),
                 [&] { stored = archive_.order(name, moves); });
  if (!stored.empty()) live.offer_order(moves, stored);
  build();
  if (const std::string order = live.order(moves); order != stored) {
    log_failure_to(fmt::format("store the index of '{}'", name),
                   [&] { archive_.set_order(name, origin, moves, order); });
  }
}

void MapStore::rebuild_later(const std::shared_ptr<LoadedMap>& held, bool is_urgent) {
  if (held->retired() || !held->live_->needs_upkeep()) return;
  // A map that has been replaced must not displace its successor's task, so the name alone is no key.
  const std::string key = fmt::format("{}", fmt::ptr(held.get()));
  const auto task = [this, name = held->name(), origin = held->version().origin,
                     map = std::weak_ptr(held)](const TaskQueue::Cancelled& cancelled) {
    std::shared_ptr<LiveMap> live;
    if (const std::shared_ptr<LoadedMap> held = map.lock()) live = held->live_;
    if (!live) return;
    log_failure_to(fmt::format("prepare '{}' again", name), [&] {
      live->upkeep([&](PrepareOptions options) {
        options.progress = [&](double) { return !cancelled && !map.expired(); };
        build_with_stored_order(name, origin, *live, *options.moves, [&] {
          cache_.build_index(map, options, [&](const PrepareOptions& bounded) { live->rebuild(bounded); });
        });
      });
    });
    if (const std::shared_ptr<LoadedMap> held = map.lock()) rebuild_later(held);
  };
  indexing_.add(key, task, is_urgent);
}

void MapStore::checkpoint_later(const std::string& name) {
  run_later(maintenance_, fmt::format("shorten the edit log of '{}'", name), [this, name](const auto&) {
    std::shared_ptr<LoadedMap> held = cache_.peek(name);
    if (!held) return;
    const std::uint64_t origin = held->version().origin;
    const Snapshot revision = held->snapshot();
    held.reset();  // a map that is held could not make room for another
    archive_.checkpoint(name, origin, *revision);
  });
}

// An index takes too long to build for the first query to start it.
void MapStore::load_prepared_maps() {
  for (const Archive::Entry& entry : archive_.list()) {
    if (entry.preparations.empty() || is_unnamed(entry.name)) continue;
    run_later(maintenance_, fmt::format("load '{}'", entry.name), [this, entry](const auto&) {
      if (entry.outline.bytes <= cache_.memory().available()) find(entry.name);
    });
  }
}

void MapStore::expire_unused_since(std::chrono::steady_clock::time_point moment) {
  const auto now = std::chrono::steady_clock::now();
  const std::vector<std::string> in_use = cache_.expire_unnamed(moment, last_expiry_.exchange(now));
  const auto idle = std::chrono::duration_cast<std::chrono::milliseconds>(now - moment);
  run_later(maintenance_, "drop expired maps and keys", [this, in_use, idle](const auto&) {
    // Searches derive tables, indexes come and go with edits, and other replicas' edits can make a map
    // larger.
    cache_.recount_all();
    archive_.expire(in_use, idle);
  });
}

void MapStore::release_unused_search_memory() {
  run_later(maintenance_, "release search memory", [this](const auto&) {
    for (const std::string& name : cache_.names()) {
      const std::shared_ptr<LoadedMap> held = cache_.peek(name);
      if (held && held->live_->is_prepared()) held->snapshot()->release_unused();
    }
  });
}

}  // namespace astar::daemon
