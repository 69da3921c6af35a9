#pragma once

// Whole reports, as text for people or as one line of JSON.

#include <span>
#include <string>

#include "clients/cli/output/notation.h"
#include "clients/cli/text/terminal.h"
#include "solver/check/plugin_check.h"

namespace astar::cli {

// "astar with octile, moves 8"
std::string describe_method(const MethodInfo& method);

// One answer in a few lines for people: the outcome, the cost and the guarantee, then how it was found.
std::string verdict_on(const Result& result, const Arguments& arguments, const Notation& notation,
                       const Terminal& terminal);

std::string map_table(std::span<const MapInfo> maps, const Terminal& terminal);

std::string check_text(const CheckReport& report, const Map& map, const Terminal& terminal);
std::string check_json(const CheckReport& report, const Map& map);

}  // namespace astar::cli
