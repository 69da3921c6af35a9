#pragma once

#include <string>
#include <vector>

#include "solver/heuristic/plugin_set.h"

namespace astar::capi {

// Adds the bundled heuristics, and returns a message for each file that it skipped. The shared library finds
// them beside itself; the static one has no place of its own, so it carries them.
std::vector<std::string> add_bundled_plugins(PluginSet& plugins);

}  // namespace astar::capi
