#pragma once

#include <filesystem>
#include <vector>

namespace astar::daemon {

struct PluginFolders {
  std::vector<std::filesystem::path> contained;  // each plugin runs in a process of its own
  std::vector<std::filesystem::path> trusted;    // they run in the daemon
};

}  // namespace astar::daemon
