#pragma once

// Maps that come as files. No path is ever opened.

#include <vector>

#include "daemon/api/arguments.h"
#include "daemon/service/call.h"
#include "readers/read_map.h"

namespace astar::daemon::api {

Parameters load_parameters();
LoadOptions load_options_in(const Arguments& arguments);

// Reads a map, or a map and its companions in any order.
AnyMap read_map_files(Call& call, std::vector<NamedBytes> files, LoadOptions options);

}  // namespace astar::daemon::api
