#include "daemon/plugins/catalogue.h"

#include <fmt/ranges.h>

#include <utility>

#include "daemon/plugins/worker.h"
#include "solver/fail.h"
#include "solver/names.h"

namespace astar::daemon {

namespace fs = std::filesystem;

// One version of one file.
struct Catalogue::Entry {
  explicit Entry(const fs::path& file) : library(file) {}

  LibraryCopy library;
  std::string name;
  std::string description;
  std::shared_ptr<const Plugin> trusted;  // or else it has a worker
  std::mutex worker_mutex;
  std::shared_ptr<Worker> worker;
};

Catalogue::Catalogue(PluginSet fixed, PluginFolders folders, const WorkerContext& context)
    : fixed_(std::move(fixed)), folders_(std::move(folders)), context_(context) {
  std::vector<PluginChange> failures;
  list_files(failures);
  if (!failures.empty()) throw Error(Fault::not_found, failures.front().message);
  reload();
}

std::shared_ptr<const Catalogue::Entries> Catalogue::entries() const {
  const std::scoped_lock lock(entries_mutex_);
  return entries_;
}

std::shared_ptr<Catalogue::Entry> Catalogue::find(std::string_view name) const {
  for (const auto current = entries(); const auto& [file, entry] : *current) {
    if (is_spelling_of(entry->name, name)) return entry;
  }
  return nullptr;
}

PluginSet Catalogue::in_process() const {
  PluginSet plugins = fixed_;
  plugins.find_others_with([this](std::string_view name) {
    if (const std::shared_ptr<Entry> entry = find(name); entry && entry->trusted) return entry->trusted;
    std::vector<std::string> names;
    for (const auto& [known, description] : list()) names.push_back(known);
    fail(Fault::not_found, "unknown heuristic '{:.80}'; choose from {}", name,
         fmt::to_string(fmt::join(names, ", ")));
  });
  return plugins;
}

std::shared_ptr<Worker> Catalogue::worker_for(std::string_view name) const {
  const std::shared_ptr<Entry> entry = name.empty() ? nullptr : find(name);
  if (!entry || entry->trusted) return nullptr;
  const std::scoped_lock lock(entry->worker_mutex);
  if (entry->worker && entry->worker->process().alive()) return entry->worker;
  try {
    entry->worker = std::make_shared<Worker>(entry->library, context_);
  } catch (const Error& error) {
    fail(Fault::heuristic, "heuristic '{}' cannot be started again: {}", entry->name, error.what());
  }
  return entry->worker;
}

std::map<std::string, std::string> Catalogue::list() const {
  std::map<std::string, std::string> descriptions;
  for (const auto& plugin : fixed_.all()) descriptions.emplace(plugin->name(), plugin->description());
  for (const auto current = entries(); const auto& [file, entry] : *current) {
    descriptions.emplace(entry->name, entry->description);
  }
  return descriptions;
}

// If a folder cannot be read, its files are taken to be unchanged.
Catalogue::Files Catalogue::list_files(std::vector<PluginChange>& failures) const {
  Files files;
  const auto add = [&](const fs::path& given, bool trusted) {
    const fs::path folder = (fs::absolute(given) / "").lexically_normal().parent_path();
    try {
      for (const fs::path& file : plugin_files_in(folder)) files[file] = trusted;
    } catch (const Error& error) {
      failures.push_back({PluginChange::Kind::failed, "", error.what()});
      for (const auto current = entries(); const auto& [file, entry] : *current) {
        if (file.parent_path() == folder) files[file] = trusted;
      }
    }
  };
  for (const fs::path& folder : folders_.contained) add(folder, false);
  for (const fs::path& folder : folders_.trusted) add(folder, true);
  return files;
}

std::vector<PluginChange> Catalogue::reload() {
  const std::scoped_lock one_reload(reloading_);
  std::vector<PluginChange> changes;
  const Files files = list_files(changes);
  Entries next = *entries();
  // Removals come first, so that a file can be renamed.
  std::erase_if(next, [&](const auto& known) {
    const auto& [file, entry] = known;
    if (files.contains(file)) return false;
    changes.push_back({PluginChange::Kind::removed, entry->name,
                       fmt::format("removed heuristic '{}', since {} is gone", entry->name, file.string())});
    return true;
  });
  for (const auto& [file, trusted] : files) load(file, trusted, next, changes);

  auto other =
      std::make_shared<const Entries>(std::move(next));  // the old entries are freed outside the lock
  {
    const std::scoped_lock lock(entries_mutex_);
    entries_.swap(other);
  }
  for (const PluginChange& change : changes) {
    context_.log(change.kind == PluginChange::Kind::failed ? Severity::warning : Severity::info,
                 change.message);
  }
  return changes;
}

void Catalogue::load(const fs::path& file, bool trusted, Entries& entries,
                     std::vector<PluginChange>& changes) const {
  const std::shared_ptr<Entry> old = entries.contains(file) ? entries.at(file) : nullptr;
  try {
    const auto entry = std::make_shared<Entry>(file);
    if (old && old->library.has_bytes_of(entry->library)) return;
    // Even a trusted plugin is tried in a worker first, since a file that is half written crashes the loader.
    entry->worker = std::make_shared<Worker>(entry->library, context_);
    entry->name = entry->worker->process().name();
    entry->description = entry->worker->process().description();
    check_name_is_free(*entry, entries);
    if (trusted) {
      entry->worker.reset();
      entry->trusted = load_copy(entry->library.descriptor(), file);
    }
    entries[file] = entry;
    changes.push_back({old ? PluginChange::Kind::replaced : PluginChange::Kind::added, entry->name,
                       fmt::format("{} {} heuristic '{}' from {}", old ? "reloaded" : "loaded",
                                   trusted ? "trusted" : "contained", entry->name, file.string())});
  } catch (const Error& error) {
    changes.push_back({PluginChange::Kind::failed, old ? old->name : "",
                       fmt::format("{}{}", error.what(), old ? "; its earlier version stays in use" : "")});
  }
}

void Catalogue::check_name_is_free(const Entry& entry, const Entries& entries) const {
  const auto check = [&](std::string_view name, const fs::path& file) {
    if (name != entry.name) return;
    reject("{} is called '{}', which is already the name of {}", entry.library.file().string(), name,
           file.string());
  };
  for (const auto& plugin : fixed_.all()) check(plugin->name(), plugin->file());
  for (const auto& [file, other] : entries) {
    if (file != entry.library.file()) check(other->name, file);
  }
}

void Catalogue::tidy() const {
  for (const auto current = entries(); const auto& [file, entry] : *current) {
    std::unique_lock lock(entry->worker_mutex, std::try_to_lock);
    if (!lock || !entry->worker) continue;
    const std::shared_ptr<Worker> worker = entry->worker;
    if (!worker->process().alive()) entry->worker.reset();
    lock.unlock();
    worker->trim_copies();
  }
}

}  // namespace astar::daemon
