#include "daemon/store/map_cache.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "daemon/store/errors.h"
#include "daemon/store/names.h"
#include "solver/fail.h"

// Freeing a map takes time, so a function that drops one declares it before the lock, and frees it unlocked.

namespace astar::daemon {
namespace {

// For the cache's own pointer, under its lock.
bool can_be_evicted(const std::shared_ptr<LoadedMap>& held) {
  return held->is_stored() && held.use_count() == 1;
}

}  // namespace

std::shared_ptr<LoadedMap> MapCache::use(std::string_view name) {
  const std::scoped_lock lock(mutex_);
  const auto found = maps_.find(name);
  if (found == maps_.end()) return nullptr;
  found->second->use_number_ = ++uses_;
  if (name.starts_with(kUnnamedPrefix)) found->second->last_used_ = std::chrono::steady_clock::now();
  return found->second;
}

std::shared_ptr<LoadedMap> MapCache::peek(std::string_view name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = maps_.find(name);
  return found == maps_.end() ? nullptr : found->second;
}

std::vector<std::string> MapCache::names() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> names;
  names.reserve(maps_.size());
  for (const auto& [name, held] : maps_) names.push_back(name);
  return names;
}

std::size_t MapCache::size() const {
  const std::scoped_lock lock(mutex_);
  return maps_.size();
}

std::size_t MapCache::count_not_stored() const {
  const std::scoped_lock lock(mutex_);
  return std::count_if(maps_.lower_bound(kUnnamedPrefix), maps_.end(),
                       [](const auto& entry) { return !entry.second->is_stored(); });
}

void MapCache::add(const std::shared_ptr<LoadedMap>& held) {
  std::shared_ptr<LoadedMap> old;
  const std::scoped_lock lock(mutex_);
  held->use_number_ = ++uses_;
  old = std::exchange(maps_[held->name()], held);
  if (old) old->retired_ = true;
}

void MapCache::drop(std::string_view name) {
  std::shared_ptr<LoadedMap> old;
  const std::scoped_lock lock(mutex_);
  const auto found = maps_.find(name);
  if (found == maps_.end()) return;
  old = std::move(found->second);
  old->retired_ = true;
  maps_.erase(found);
}

std::vector<std::string> MapCache::expire_unnamed(Moment idle_since, Moment recently) {
  std::vector<std::shared_ptr<LoadedMap>> expired;
  std::vector<std::string> in_use;
  const std::scoped_lock lock(mutex_);
  for (auto entry = maps_.lower_bound(kUnnamedPrefix); entry != maps_.end();) {
    std::shared_ptr<LoadedMap>& held = entry->second;
    if (held.use_count() > 1) held->last_used_ = std::chrono::steady_clock::now();
    if (held->last_used_ < idle_since) {
      expired.push_back(std::move(held));
      entry = maps_.erase(entry);
      continue;
    }
    if (held->is_stored() && held->last_used_ >= recently) in_use.push_back(held->name());
    ++entry;
  }
  return in_use;
}

bool MapCache::drop_least_used() {
  std::shared_ptr<LoadedMap> old;
  const std::scoped_lock lock(mutex_);
  auto least = maps_.end();
  for (auto entry = maps_.begin(); entry != maps_.end(); ++entry) {
    const std::shared_ptr<LoadedMap>& held = entry->second;
    if (!can_be_evicted(held)) continue;
    if (least == maps_.end() || held->use_number_ < least->second->use_number_) least = entry;
  }
  if (least == maps_.end()) return false;
  old = std::move(least->second);
  old->retired_ = true;
  maps_.erase(least);
  return true;
}

std::vector<std::weak_ptr<LoadedMap>> MapCache::least_used_first() const {
  const std::scoped_lock lock(mutex_);
  // This must go before the lock does: while it holds every map, none can make room for another.
  std::vector<std::shared_ptr<LoadedMap>> all;
  all.reserve(maps_.size());
  for (const auto& [name, held] : maps_) all.push_back(held);
  std::ranges::sort(all, {}, [](const auto& held) { return held->use_number_; });
  return {all.begin(), all.end()};
}

bool MapCache::make_room(const std::function<bool()>& has_room, const LoadedMap* spared) {
  do {
    if (has_room()) return true;
  } while (reloadable_ && drop_least_used());
  for (const std::weak_ptr<LoadedMap>& resident : least_used_first()) {
    const std::shared_ptr<LoadedMap> held = resident.lock();
    if (!held || held.get() == spared) continue;
    held->live_->shed();
    held->recount();
    if (has_room()) return true;
  }
  return false;
}

void MapCache::reserve(Quota::Share& share, std::size_t bytes) {
  if (bytes > memory_.limit() || !make_room([&] { return share.resize(bytes); })) {
    throw NoRoom(fmt::format("there is no room for {} bytes: maps take {} of the limit of {} (--map-memory)",
                             bytes, memory_.used() - share.size(), memory_.limit()));
  }
}

void MapCache::reserve(LoadedMap& held, std::size_t bytes) {
  if (bytes > memory_.limit() || !make_room([&] { return held.grow_to(bytes); })) {
    throw NoRoom(
        fmt::format("there is no room for this edit, after which the map would take {} bytes: other maps "
                    "take {} of the limit of {} (--map-memory)",
                    bytes, memory_.used() - held.counted_bytes(), memory_.limit()));
  }
}

std::size_t MapCache::room_for_index(const LoadedMap& held) const {
  std::size_t kept = held.snapshot()->map().bytes();
  for (const IndexStatus& index : held.indexes()) kept += index.bytes;
  std::size_t freed = held.counted_bytes();
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, other] : maps_) {
    if (reloadable_ && can_be_evicted(other)) freed += other->counted_bytes();
  }
  const std::size_t used = memory_.used();
  kept += used - std::min(used, freed);
  return memory_.limit() - std::min(memory_.limit(), kept);
}

void MapCache::build_index(const std::weak_ptr<LoadedMap>& map, PrepareOptions options,
                           const std::function<void(const PrepareOptions&)>& build) {
  const auto hold = [&map] {
    std::shared_ptr<LoadedMap> held = map.lock();
    if (!held) fail(Fault::cancelled, "the map has left memory");
    return held;
  };
  {
    // Uploads and other indexes may take the room while this one is built, so it is claimed at the end.
    Quota::Share share(memory_);
    const auto claim = [&](std::size_t bytes) {
      const std::shared_ptr<LoadedMap> held = hold();  // so that it does not make way for its own index
      reserve(share, bytes);
    };
    hold()->recount();
    options.allowance = {room_for_index(*hold()), claim};
    build(options);
  }
  recount(*hold());
}

void MapCache::settle_overdraft() {
  if (!memory_.overdrawn()) return;
  const std::vector<std::weak_ptr<LoadedMap>> all = least_used_first();
  const std::shared_ptr<LoadedMap> used_last = all.empty() ? nullptr : all.back().lock();
  make_room([this] { return !memory_.overdrawn(); }, used_last.get());
}

void MapCache::recount(LoadedMap& held) {
  held.recount();
  settle_overdraft();
}

void MapCache::recount_all() {
  for (const std::weak_ptr<LoadedMap>& resident : least_used_first()) {
    if (const std::shared_ptr<LoadedMap> held = resident.lock()) held->recount();
  }
  settle_overdraft();
}

}  // namespace astar::daemon
