#pragma once

#include <astar_plugin.h>

#include <cstdint>

namespace astar {

// What a heuristic declares about its estimates. Each promise includes the one before.
enum class Promise : std::uint8_t {
  nothing = ASTAR_PLUGIN_PROMISES_NOTHING,
  admissible = ASTAR_PLUGIN_ADMISSIBLE,
  consistent = ASTAR_PLUGIN_CONSISTENT,
};

}  // namespace astar
