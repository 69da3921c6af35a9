#pragma once

#include <initializer_list>
#include <string_view>

#include "readers/read_map.h"

namespace astar::formats {

// Throws if any option is set but those in `used`, which are spelled as flags. `kind` says what the file is.
void check_options(const LoadOptions& options, std::string_view kind,
                   std::initializer_list<std::string_view> used);

}  // namespace astar::formats
