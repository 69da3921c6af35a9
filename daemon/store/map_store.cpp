#include "daemon/store/map_store.h"

#include <algorithm>
#include <random>
#include <utility>

#include "solver/fail.h"

namespace astar::daemon {
namespace {

constexpr std::size_t kMaxNameLength = 128;

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool is_valid_name(std::string_view name) {
  return !name.empty() && name.size() <= kMaxNameLength && is_word_character(name.front()) &&
         std::ranges::all_of(name, [](char c) { return is_word_character(c) || c == '-' || c == '.'; });
}

}  // namespace

std::size_t bytes_of(const Map& map) {
  return std::visit([](const auto& kind) { return kind.bytes(); }, map);
}

HeldMap::HeldMap(std::string name, Map map, std::uint64_t first_revision, Quota::Share memory)
    : name_(std::move(name)), memory_(std::move(memory)), live_(std::move(map), first_revision) {}

void MapStore::reserve(Quota::Share& share, std::size_t bytes) const {
  if (!share.resize(bytes)) {
    fail(Fault::over_limit, "there is no room for a map of {} bytes: maps take {} of the limit of {}", bytes,
         memory_.used() - share.size(), memory_.limit());
  }
}

void MapStore::check_name(std::string_view name, bool replace) const {
  if (!is_valid_name(name)) {
    reject(
        "'{:.140}' cannot name a map: use 1 to {} ASCII letters, digits, '_', '-' and '.', and begin with "
        "neither '-' nor '.'",
        name, kMaxNameLength);
  }
  if (!replace && lookup(name)) {
    throw NameTaken(fmt::format("there is already a map called '{}'; ask to replace it, or remove it", name));
  }
}

std::shared_ptr<HeldMap> MapStore::put(const std::string& name, Map map, bool replace) {
  std::shared_ptr<HeldMap> old;  // freed after the lock
  const std::scoped_lock lock(change_mutex_);
  check_name(name, replace);
  old = lookup(name);
  return install(name, std::move(map), old);
}

std::shared_ptr<HeldMap> MapStore::put_unnamed(Map map) {
  std::random_device random;
  std::string name(kUnnamedPrefix);
  for (int word = 0; word < 4; ++word) name += fmt::format("{:08x}", random());
  const std::scoped_lock lock(change_mutex_);
  return install(name, std::move(map), nullptr);
}

std::shared_ptr<HeldMap> MapStore::install(const std::string& name, Map map,
                                           const std::shared_ptr<HeldMap>& old) {
  Quota::Share memory(memory_);
  reserve(memory, bytes_of(map));

  std::unique_lock<std::mutex> no_edits;
  std::uint64_t last_revision = is_unnamed(name) ? 0 : last_forgotten_revision_;
  if (old) {
    no_edits = std::unique_lock(old->edit_mutex_);
    last_revision = old->snapshot()->number();
  } else if (const auto removed = last_revision_of_removed_.find(name);
             removed != last_revision_of_removed_.end()) {
    last_revision = removed->second;
  }
  auto held = std::make_shared<HeldMap>(name, std::move(map), last_revision + 1, std::move(memory));

  const std::scoped_lock lock(maps_mutex_);
  if (!old && maps_.size() >= max_maps_) {
    fail(Fault::over_limit, "the daemon holds its limit of {} maps", max_maps_);
  }
  maps_[name] = held;
  if (old) old->retired_ = true;
  return held;
}

std::shared_ptr<HeldMap> MapStore::lookup(std::string_view name) const {
  const std::scoped_lock lock(maps_mutex_);
  const auto found = maps_.find(name);
  if (found == maps_.end()) return nullptr;
  if (is_unnamed(name)) found->second->last_used_ = std::chrono::steady_clock::now();
  return found->second;
}

std::shared_ptr<HeldMap> MapStore::find(std::string_view name) {
  if (std::shared_ptr<HeldMap> held = lookup(name)) return held;
  if (is_unnamed(name))
    fail(Fault::not_found, "the uploaded map has expired or been released; upload it again");
  fail(Fault::not_found, "there is no map called '{:.140}'", name);
}

std::uint64_t MapStore::edit(std::string_view name, const Edit& edit) {
  while (true) {
    const std::shared_ptr<HeldMap> held = find(name);
    const std::scoped_lock lock(held->edit_mutex_);
    if (!held->retired_) return held->live_.edit(edit);
  }
}

void MapStore::remove(std::string_view name) {
  std::shared_ptr<HeldMap> old;  // freed after the locks
  const std::scoped_lock lock(change_mutex_);
  old = find(name);
  const std::scoped_lock no_edits(old->edit_mutex_);
  if (!is_unnamed(name)) remember_revision(old->name(), old->snapshot()->number());
  const std::scoped_lock maps_lock(maps_mutex_);
  maps_.erase(old->name());
  old->retired_ = true;
}

// Removed names cannot be remembered without end. When they are forgotten, every new name starts above them.
void MapStore::remember_revision(const std::string& name, std::uint64_t revision) {
  last_revision_of_removed_[name] = revision;
  if (last_revision_of_removed_.size() <= max_maps_) return;
  for (const auto& [removed, last] : last_revision_of_removed_) {
    last_forgotten_revision_ = std::max(last_forgotten_revision_, last);
  }
  last_revision_of_removed_.clear();
}

std::vector<std::shared_ptr<HeldMap>> MapStore::named() const {
  const std::scoped_lock lock(maps_mutex_);
  std::vector<std::shared_ptr<HeldMap>> maps;
  for (const auto& [name, held] : maps_) {
    if (!is_unnamed(name)) maps.push_back(held);
  }
  return maps;
}

void MapStore::expire_unused_since(std::chrono::steady_clock::time_point moment) {
  std::vector<std::shared_ptr<HeldMap>> expired;  // freed after the lock
  const std::scoped_lock lock(maps_mutex_);
  // The prefix sorts after every character that a name can begin with.
  for (auto entry = maps_.lower_bound(kUnnamedPrefix); entry != maps_.end();) {
    std::shared_ptr<HeldMap>& held = entry->second;
    if (held.use_count() > 1) held->last_used_ = std::chrono::steady_clock::now();
    if (held->last_used_ < moment) {
      expired.push_back(std::move(held));
      entry = maps_.erase(entry);
    } else {
      ++entry;
    }
  }
}

}  // namespace astar::daemon
