#pragma once

#include <cstdint>
#include <string>

namespace astar::daemon {

// What a reload did with one file.
struct PluginChange {
  enum class Kind : std::uint8_t { added, replaced, removed, failed };

  Kind kind;
  std::string name;     // of the heuristic; after a failure, of the earlier version if there is one
  std::string message;  // a whole sentence, which names the file
};

}  // namespace astar::daemon
