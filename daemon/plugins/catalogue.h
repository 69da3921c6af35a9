#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/plugins/plugin_change.h"
#include "daemon/plugins/plugin_folders.h"
#include "daemon/plugins/worker_process.h"
#include "solver/heuristic/plugin_set.h"

namespace astar::daemon {

class Worker;

// Every heuristic that a client can name: the fixed ones, and those in the operator's folders, which can be
// reloaded. Any thread may use it.
class Catalogue {
 public:
  // Loads the folders. Throws if one cannot be read; a file that cannot be loaded is logged and skipped.
  Catalogue(PluginSet fixed, PluginFolders folders, const WorkerContext& context);

  // For a Solver: the plugins that run in this process, as they are at each look-up.
  PluginSet in_process() const;
  // Null unless the name is a contained plugin's. A worker that has died is replaced first. Whoever holds the
  // worker keeps its version of the plugin running.
  std::shared_ptr<Worker> worker_for(std::string_view name) const;
  // Descriptions by name.
  std::map<std::string, std::string> list() const;

  // Picks up new, changed and removed files, and logs them. A file that fails leaves its earlier version.
  std::vector<PluginChange> reload();
  // Frees what workers no longer need.
  void tidy() const;

 private:
  struct Entry;
  using Entries = std::map<std::filesystem::path, std::shared_ptr<Entry>>;
  // Whether each is trusted.
  using Files = std::map<std::filesystem::path, bool>;

  std::shared_ptr<const Entries> entries() const;
  std::shared_ptr<Entry> find(std::string_view name) const;
  Files list_files(std::vector<PluginChange>& failures) const;
  void load(const std::filesystem::path& file, bool trusted, Entries& entries,
            std::vector<PluginChange>& changes) const;
  void check_name_is_free(const Entry& entry, const Entries& entries) const;

  PluginSet fixed_;
  PluginFolders folders_;
  WorkerContext context_;
  std::mutex reloading_;
  mutable std::mutex entries_mutex_;
  std::shared_ptr<const Entries> entries_ = std::make_shared<Entries>();
};

}  // namespace astar::daemon
