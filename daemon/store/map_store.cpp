// Finding and changing maps. background.cpp has what goes on in the background.

#include "daemon/store/map_store.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "daemon/store/sql/sqlite.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

MapStore::Settings with_defaults(MapStore::Settings settings) {
  if (!settings.database) settings.database = open_in_memory();
  if (!settings.log) settings.log = [](Severity, std::string_view) {};
  return settings;
}

void check_reached(std::string_view name, std::uint64_t revision, std::uint64_t min_revision) {
  if (revision >= min_revision) return;
  throw StoreUnavailable(fmt::format("revision {} of '{}' is asked for, but the latest known here is {}",
                                     min_revision, name, revision));
}

MapSummary summary_of(Archive::Entry entry) {
  MapSummary summary{std::move(entry.name), entry.version.revision, std::move(entry.outline)};
  for (const auto& [moves, max_bytes] : entry.preparations) summary.indexes.push_back({moves});
  return summary;
}

}  // namespace

MapSummary summary_of(const LoadedMap& held) {
  const Snapshot revision = held.snapshot();
  return {held.name(), revision->number(), outline_of(revision->map()), held.indexes()};
}

MapStore::MapStore(Settings settings)
    : settings_(with_defaults(std::move(settings))),
      archive_(settings_.database, settings_.max_maps),
      cache_(settings_.max_bytes),
      indexing_(settings_.max_rebuilds, LiveMap::kUpkeepDelay) {
  if (settings_.database->is_shared()) {
    const auto set_outage = [this](const std::string& cause) {
      archive_.set_outage(cause);
      cache_.set_reloadable(cause.empty());
    };
    follower_.emplace(*settings_.database,
                      Follower::Replica{[this](const Notice& notice) { return follow(notice); },
                                        [this] { return poll(); }, set_outage},
                      settings_.log);
  }
  load_prepared_maps();
}

std::shared_ptr<LoadedMap> MapStore::hold(const std::string& name, AnyMap map, Version version,
                                          Quota::Share memory) {
  auto held =
      std::make_shared<LoadedMap>(name, std::move(map), version, std::move(memory), settings_.landmarks);
  cache_.add(held);
  return held;
}

void MapStore::check_name(const std::string& name, bool replace, std::string_view key) {
  check_map_name(name);
  check_key(key);
  if (!replace && archive_.is_taken(name, key)) throw NameTaken(name);
}

MapSummary MapStore::put(const std::string& name, AnyMap map, Replacing replace, std::string_view key) {
  check_map_name(name);
  check_key(key);
  MapSummary summary{.name = name, .outline = outline_of(map)};
  const NameLocks::Lock lock(locks_, name);
  Quota::Share memory = begin_upload();
  reserve(memory, summary.outline.bytes);
  const Archive::Receipt receipt = archive_.put(name, map, replace, key, cache_.count_not_stored());
  summary.revision = receipt.revision;
  if (receipt.repeated) return summary;
  for (const auto& [moves, max_bytes] : receipt.preparations) summary.indexes.push_back({moves});
  want_indexes(hold(name, std::move(map), {receipt.revision, receipt.revision}, std::move(memory)),
               receipt.preparations);
  return summary;
}

std::shared_ptr<LoadedMap> MapStore::put_unnamed(AnyMap map) {
  const std::string name = make_up_name();
  const NameLocks::Lock lock(locks_, name);
  Quota::Share memory = begin_upload();
  reserve(memory, map->bytes());
  Version version{LoadedMap::kNotStored, 1};
  if (follower_) {
    version.origin = archive_.put(name, map, false, {}, 0).revision;
  } else if (cache_.size() >= settings_.max_maps) {
    fail(Fault::over_limit, "the daemon holds its limit of {} maps", settings_.max_maps);
  }
  return hold(name, std::move(map), version, std::move(memory));
}

Archive::History MapStore::read(std::string_view name) {
  std::optional<Archive::History> history = is_possible_name(name) ? archive_.read(name) : std::nullopt;
  if (!history) fail_not_found(name);
  return std::move(*history);
}

std::shared_ptr<LoadedMap> MapStore::replay(std::string_view name, Archive::History& history,
                                            Quota::Share memory) try {
  const Version base{history.latest.origin, history.latest.revision - history.edits.size()};
  auto held = std::make_shared<LoadedMap>(std::string(name), unpack_map(std::move(history.parts)), base,
                                          std::move(memory), settings_.landmarks);
  for (const Edit& edit : history.edits) held->apply(edit);
  return held;
} catch (const std::runtime_error& error) {
  throw std::runtime_error(fmt::format("the stored map '{}' is damaged: {}", name, error.what()));
}

std::shared_ptr<LoadedMap> MapStore::load(std::string_view name) {
  Archive::History history = read(name);
  Quota::Share memory = begin_upload();
  reserve(memory, history.bytes);
  std::shared_ptr<LoadedMap> held = replay(name, history, std::move(memory));
  held->recount();
  cache_.add(held);
  want_indexes(held, history.preparations);
  return held;
}

bool MapStore::catch_up(const std::shared_ptr<LoadedMap>& held) {
  const std::optional<Archive::History> history = archive_.read_since(held->name(), held->version());
  if (!history) {
    cache_.drop(held->name());
    return false;
  }
  for (const Edit& edit : history->edits) held->apply(edit);
  if (!history->edits.empty()) rebuild_later(held);
  want_indexes(held, history->preparations);
  return true;
}

std::shared_ptr<LoadedMap> MapStore::bring_up_to_date(std::string_view name) {
  if (std::shared_ptr<LoadedMap> held = cache_.use(name); held && (!held->is_stored() || catch_up(held))) {
    return held;
  }
  return load(name);
}

std::shared_ptr<LoadedMap> MapStore::find(std::string_view name, std::uint64_t min_revision) {
  const auto resident = [&] {
    std::shared_ptr<LoadedMap> held = cache_.use(name);
    if (held && held->version().revision < min_revision) held.reset();
    return held;
  };
  if (std::shared_ptr<LoadedMap> held = resident()) return held;
  const NameLocks::Lock lock(locks_, name);
  if (std::shared_ptr<LoadedMap> held = resident()) return held;
  std::shared_ptr<LoadedMap> held = bring_up_to_date(name);
  check_reached(name, held->version().revision, min_revision);
  return held;
}

MapStore::Latest MapStore::find_latest(std::string_view name, std::uint64_t min_revision) {
  if (!follower_) return {find(name, min_revision), true};
  Latest latest{nullptr, false};
  try {
    if (cache_.reloadable()) {
      const NameLocks::Lock lock(locks_, name);
      latest = {bring_up_to_date(name), true};
    }
  } catch (const StoreUnavailable&) {
    if (!cache_.peek(name)) throw;
  }
  if (!latest.map) latest.map = find(name, min_revision);
  check_reached(name, latest.map->version().revision, min_revision);
  return latest;
}

MapStore::Description MapStore::describe(std::string_view name, std::uint64_t min_revision) try {
  const Latest latest = find_latest(name, min_revision);
  return {summary_of(*latest.map), latest.confirmed};
} catch (const NoRoom&) {
  const std::vector<Archive::Entry> entries = archive_.list();
  const auto entry = std::ranges::find(entries, name, &Archive::Entry::name);
  if (entry == entries.end()) fail_not_found(name);
  check_reached(name, entry->version.revision, min_revision);
  return {summary_of(*entry), true};
}

Snapshot MapStore::snapshot_for_export(std::string_view name, std::uint64_t min_revision,
                                       const Checkpoint& checkpoint) try {
  return find_latest(name, min_revision).map->snapshot();
} catch (const NoRoom&) {
  export_outside_budget_.lock(checkpoint);
  // Whoever holds the result holds the lock.
  const std::shared_ptr<Snapshot> owner(new Snapshot, [this](const Snapshot* revision) {
    delete revision;
    export_outside_budget_.unlock();
  });
  Archive::History history = read(name);
  check_reached(name, history.latest.revision, min_revision);
  *owner = replay(name, history, begin_upload())->snapshot();
  return {owner, owner->get()};
}

CheckedEdit MapStore::check_and_make_room(const Edit& edit, LoadedMap& held) {
  CheckedEdit checked = check_edit(held.snapshot()->map(), edit);
  if (checked.growth > 0) cache_.reserve(held, held.snapshot()->map().bytes() + checked.growth);
  return checked;
}

std::uint64_t MapStore::edit(std::string_view name, const Edit& edit, std::string_view key,
                             ArcId* first_added_arc) {
  check_key(key);
  const NameLocks::Lock lock(locks_, name);
  std::shared_ptr<LoadedMap> held = cache_.use(name);
  if (held && held->is_stored()) held.reset();  // so that it can leave memory if it must be loaded afresh
  const Archive::Receipt receipt = held ? edit_in_memory(held, edit, key) : edit_stored(name, edit, key);
  if (first_added_arc != nullptr) *first_added_arc = receipt.first_added_arc;
  return receipt.revision;
}

Archive::Receipt MapStore::edit_in_memory(const std::shared_ptr<LoadedMap>& held, const Edit& edit,
                                          std::string_view key) {
  if (const auto earlier = held->earlier_answer(key)) return *earlier;
  Archive::Receipt receipt{.first_added_arc = check_and_make_room(edit, *held).first_added_arc};
  receipt.revision = held->apply(edit);
  held->remember_answer(key, receipt);
  rebuild_later(held);
  return receipt;
}

Archive::Receipt MapStore::edit_stored(std::string_view name, const Edit& edit, std::string_view key) {
  for (;; cache_.drop(name)) {
    std::shared_ptr<LoadedMap> held = cache_.use(name);
    if (!held) held = load(name);
    const auto check = [&](const std::vector<Edit>& missed) {
      for (const Edit& earlier : missed) held->apply(earlier);
      if (!missed.empty()) rebuild_later(held);
      return check_and_make_room(edit, *held);
    };
    if (const auto receipt = archive_.append(name, held->version(), edit, key, check)) {
      show_edit(held, edit, *receipt);
      return *receipt;
    }
  }
}

// The edit is stored, so nothing that goes wrong here may be reported as its failure.
void MapStore::show_edit(const std::shared_ptr<LoadedMap>& held, const Edit& edit,
                         const Archive::Receipt& receipt) {
  try {
    const Outline before = outline_of(held->snapshot()->map());
    if (!receipt.repeated && receipt.revision == held->version().revision + 1) {
      held->apply(edit);
      rebuild_later(held);
    } else if (!catch_up(held)) {
      return;
    }
    if (receipt.wants_checkpoint) checkpoint_later(held->name());
    if (const Outline after = outline_of(held->snapshot()->map()); after != before) {
      cache_.recount(*held);
      archive_.set_outline(held->name(), held->version().origin, after);
    }
  } catch (const StoreUnavailable&) {  // NOLINT(bugprone-empty-catch): the follower catches up
  } catch (const std::exception&) {
    cache_.drop(held->name());
  }
}

std::uint64_t MapStore::remove(std::string_view name, std::string_view key) {
  check_key(key);
  const NameLocks::Lock lock(locks_, name);
  std::optional<std::uint64_t> next;
  if (const std::shared_ptr<LoadedMap> held = cache_.peek(name); held && !held->is_stored()) {
    next = held->version().revision + 1;
  } else if (is_possible_name(name)) {
    next = archive_.remove(name, key);
  }
  cache_.drop(name);
  if (!next) fail_not_found(name);
  return *next;
}

IndexStatus MapStore::prepare(const std::shared_ptr<LoadedMap>& held, const PrepareOptions& options) {
  IndexStatus index;
  const Moves moves = held->snapshot()->map().moves_for(options.moves);
  build_with_stored_order(held->name(), held->version().origin, *held->live_, moves, [&] {
    cache_.build_index(held, options,
                       [&](const PrepareOptions& bounded) { index = held->live_->prepare(bounded); });
  });
  rebuild_later(held);
  if (held->is_stored()) {
    archive_.add_preparation(held->name(), held->version().origin, index.moves, options.max_bytes);
  }
  return index;
}

std::vector<MapSummary> MapStore::list() {
  std::vector<MapSummary> summaries;
  for (Archive::Entry& entry : archive_.list()) {
    if (is_unnamed(entry.name)) continue;
    const std::shared_ptr<LoadedMap> held = cache_.peek(entry.name);
    const bool is_loaded = held && held->version().revision == entry.version.revision;
    summaries.push_back(is_loaded ? summary_of(*held) : summary_of(std::move(entry)));
  }
  return summaries;
}

}  // namespace astar::daemon
