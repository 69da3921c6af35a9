#include "solver/heuristic/plugin_set.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>

#include "solver/fail.h"
#include "solver/names.h"

namespace astar {

namespace fs = std::filesystem;

fs::path bundled_plugin_folder() {
  static const char anchor = 0;
  Dl_info info{};
  link_map* object = nullptr;
  dladdr1(&anchor, &info, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
  // The loader knows a shared library by its path, and the program by no name at all.
  const bool in_library = object != nullptr && object->l_name[0] != '\0';
  const fs::path beside = fs::weakly_canonical(in_library ? object->l_name : "/proc/self/exe").parent_path();
  for (const fs::path& libraries : {beside, beside.parent_path() / ASTAR_INSTALL_LIBDIR}) {
    if (fs::is_directory(libraries / "astar/plugins")) return libraries / "astar/plugins";
  }
  return beside.parent_path() / "lib/astar/plugins";
}

std::vector<fs::path> plugin_files_in(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator listing(folder, error);
  if (error) fail(Fault::not_found, "cannot read the plugin folder {}: {}", folder.string(), error.message());
  std::vector<fs::path> files(listing, fs::directory_iterator());
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".so"; });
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
    reject("{} is called '{}', which is already the name of {}", plugin->file().string(), plugin->name(),
           (*place)->file().string());
  }
  plugins_.insert(place, std::move(plugin));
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
