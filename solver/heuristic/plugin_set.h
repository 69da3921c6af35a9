#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "solver/heuristic/plugin.h"

namespace astar {

// Where the bundled plugins are, relative to the running program.
std::filesystem::path bundled_plugin_folder();

// The *.so files of a folder, in order. Throws if there is no such folder.
std::vector<std::filesystem::path> plugin_files_in(const std::filesystem::path& folder);

// Heuristics by name. Fill it on one thread; after that any thread may read it.
class PluginSet {
 public:
  // Loads every *.so in a folder. Returns a message for each file that it skipped; throws if there is no
  // such folder.
  std::vector<std::string> add_folder(const std::filesystem::path& folder);
  // Throws if the name is taken.
  void add(std::shared_ptr<const Plugin> plugin);

  // For plugins that come and go: `find` leaves the names that the set lacks to this, on any thread.
  using Finder = std::function<std::shared_ptr<const Plugin>(std::string_view name)>;
  void find_others_with(Finder finder) { find_other_ = std::move(finder); }

  // Throws an error that lists the names.
  std::shared_ptr<const Plugin> find(std::string_view name) const;
  // The bundled one that prepares maps which do not contract. Null if it is not loaded.
  std::shared_ptr<const Plugin> landmarks() const;
  // In order of name.
  const std::vector<std::shared_ptr<const Plugin>>& all() const { return plugins_; }

 private:
  std::vector<std::shared_ptr<const Plugin>> plugins_;
  Finder find_other_;
};

}  // namespace astar
