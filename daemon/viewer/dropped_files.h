#pragma once

#include <span>

#include "readers/read_map.h"

namespace astar::daemon::viewer {

// Reads the records of a ReadFiles request: "option:NAME" for each of LoadOptions that is set, and
// "file:NAME" for a map and its companion, in either order.
AnyMap read_dropped_files(std::span<const NamedBytes> records);

}  // namespace astar::daemon::viewer
