#pragma once

#include <string_view>

#include "readers/load_options.h"

namespace astar::formats {

// Throws if a line above a grid says what its numbers mean, such as "nodata: 255" or "0 = wall", unless the
// reader would take them so anyway or the options settle them.
void check_grid_title(std::string_view title, const LoadOptions& options);

}  // namespace astar::formats
