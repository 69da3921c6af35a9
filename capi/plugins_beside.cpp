#include "capi/bundled_plugins.h"

namespace astar::capi {

std::vector<std::string> add_bundled_plugins(PluginSet& plugins) {
  return plugins.add_folder(bundled_plugin_folder());
}

}  // namespace astar::capi
