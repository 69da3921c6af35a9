#pragma once

#include <span>
#include <string>

#include "clients/cli/service/service.h"
#include "clients/cli/text/terminal.h"

namespace astar::cli {

// One line.
std::string map_json(const MapInfo& map);
std::string map_table(std::span<const MapInfo> maps, const Terminal& terminal);

}  // namespace astar::cli
