#pragma once

#include <string>

#include "clients/cli/text/terminal.h"
#include "solver/check/plugin_check.h"

namespace astar::cli {

std::string check_text(const CheckReport& report, const Map& map, const Terminal& terminal);
// One line.
std::string check_json(const CheckReport& report, const Map& map);

}  // namespace astar::cli
