#include "clients/cli/service/choose.h"

#include <cstdlib>

#include "clients/cli/text/terminal.h"
#include "solver/fail.h"

namespace astar::cli {

PluginSet local_plugins(const Arguments& arguments) {
  PluginSet plugins;
  const auto load = [&](const std::filesystem::path& folder) {
    for (const std::string& skipped : plugins.add_folder(folder)) complain(skipped);
  };
  load(bundled_plugin_folder());
  for (const std::string& folder : arguments.plugin_folders) load(folder);
  return plugins;
}

Service daemon_for(const Arguments& arguments) {
  if (!arguments.plugin_folders.empty()) {
    reject("--plugin-dir loads heuristics into this command, not into a daemon; give it to astard instead");
  }
  if (!arguments.server.empty()) return Service::at(arguments.server);
  const char* address = std::getenv("ASTAR_SERVER");  // NOLINT(concurrency-mt-unsafe): nothing sets variables
  return Service::at(address != nullptr && *address != '\0' ? address : "127.0.0.1:50051");
}

Service service_for(const Arguments& arguments) {
  if (!arguments.server.empty() || arguments.map.starts_with('@')) return daemon_for(arguments);
  return Service::in_process(local_plugins(arguments), arguments.threads);
}

}  // namespace astar::cli
