#include <filesystem>
#include <utility>

#include "capi/boundary.h"
#include "capi/handles.h"
#include "solver/system.h"

// The bundled heuristics, and then NULL. plugins/CMakeLists.txt writes the definition.
extern "C" const astar_plugin_descriptor* const linked_astar_plugins[];

using namespace astar;
using namespace astar::capi;

namespace {

std::vector<const char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers;
  pointers.reserve(texts.size());
  for (const std::string& each : texts) pointers.push_back(each.c_str());
  return pointers;
}

}  // namespace

PluginSet astar::capi::bundled_plugins() {
  PluginSet plugins;
  for (const auto* linked = linked_astar_plugins; *linked != nullptr; ++linked)
    plugins.add(std::make_shared<const Plugin>(**linked));
  return plugins;
}

const char* astar_version() { return ASTAR_VERSION; }

astar_status astar_solver_new(const astar_solver_options* options, astar_solver** solver,
                              astar_error* error) {
  return guarded(error, [&] {
    auto& out = output(solver, "solver");
    const auto given = sized(options, astar_default_solver_options(), "options");
    auto made = std::make_unique<astar_solver>();

    PluginSet plugins = bundled_plugins();
    for (const char* entry : array(given.plugins, given.plugin_count, "options.plugins")) {
      const auto path = path_from_utf8(&required(entry, "an entry of options.plugins"));
      if (std::filesystem::is_directory(path)) {
        for (std::string& warning : plugins.add_folder(path)) made->warnings.push_back(std::move(warning));
      } else {
        plugins.add(std::make_shared<const Plugin>(std::filesystem::absolute(path)));
      }
    }
    for (const auto& plugin : plugins.all()) made->heuristics.emplace_back(plugin->name());

    MemoryBudget budget;
    if (given.max_bytes != 0) budget = {given.max_bytes, std::min(given.max_bytes, budget.idle_bytes)};
    made->solver = std::make_shared<const Solver>(std::move(plugins), budget);
    made->heuristic_pointers = pointers_to(made->heuristics);
    made->warning_pointers = pointers_to(made->warnings);
    made->info = {made->heuristic_pointers.data(), made->heuristics.size(), made->warning_pointers.data(),
                  made->warnings.size()};
    out = made.release();
  });
}

const astar_solver_info* astar_solver_describe(const astar_solver* solver) {
  return solver == nullptr ? nullptr : &solver->info;
}

void astar_solver_free(astar_solver* solver) { delete solver; }
