#include "solver/heuristic/plugin_set.h"

#include <algorithm>

#include "solver/fail.h"
#include "solver/names.h"
#include "solver/system.h"

namespace astar {

namespace fs = std::filesystem;

fs::path bundled_plugin_folder() {
  const fs::path prefix = fs::weakly_canonical("/proc/self/exe").parent_path().parent_path();
  const fs::path installed = prefix / ASTAR_INSTALL_LIBDIR / "astar/plugins";
  return fs::is_directory(installed) ? installed : prefix / "lib/astar/plugins";
}

std::vector<fs::path> plugin_files_in(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator listing(folder, error);
  if (error) fail(Fault::not_found, "cannot read the plugin folder {}: {}", utf8_of(folder), error.message());
  std::vector<fs::path> files(listing, fs::directory_iterator());
  std::erase_if(files, [](const fs::path& file) { return !is_named_like_library(file); });
  std::ranges::sort(files);
  return files;
}

std::vector<std::string> PluginSet::add_folder(const fs::path& folder) {
  std::vector<std::string> skipped;
  for (const fs::path& file : plugin_files_in(folder)) {
    try {
      add(std::make_shared<const Plugin>(file));
    } catch (const Error& problem) {
      skipped.emplace_back(problem.what());
    }
  }
  return skipped;
}

void PluginSet::add(std::shared_ptr<const Plugin> plugin) {
  const auto place = std::ranges::lower_bound(plugins_, plugin->name(), {}, &Plugin::name);
  if (place != plugins_.end() && (*place)->name() == plugin->name()) {
    if (&(*place)->descriptor() == &plugin->descriptor()) return;  // the same library, reached twice
    const bool is_linked = (*place)->file().empty();
    // A linked plugin is also installed as a file, for the daemon and the command.
    if (is_linked &&
        fs::weakly_canonical(plugin->file()).parent_path().generic_u8string().ends_with(u8"/astar/plugins"))
      return;
    reject("{} is called '{}', which is already the name of {}", utf8_of(plugin->file()), plugin->name(),
           is_linked ? "a bundled heuristic" : utf8_of((*place)->file()));
  }
  plugins_.insert(place, std::move(plugin));
}

std::shared_ptr<const Plugin> PluginSet::landmarks() const {
  const auto found = std::ranges::find(plugins_, "landmarks", &Plugin::name);
  return found != plugins_.end() ? *found : nullptr;
}

std::shared_ptr<const Plugin> PluginSet::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      plugins_, [&](const auto& plugin) { return is_spelling_of(plugin->name(), name); });
  if (found != plugins_.end()) return *found;
  if (find_other_) return find_other_(name);
  std::string names;
  for (const auto& plugin : plugins_)
    names.append(names.empty() ? "choose from " : ", ").append(plugin->name());
  fail(Fault::not_found, "unknown heuristic '{:.80}'; {}", name,
       names.empty() ? "no plugins are loaded" : names);
}

}  // namespace astar
