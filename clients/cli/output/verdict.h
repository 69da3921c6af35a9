#pragma once

#include <string>

#include "clients/cli/output/notation.h"
#include "clients/cli/text/terminal.h"
#include "solver/query/result.h"

namespace astar::cli {

// "astar with octile, moves 8"
std::string describe_method(const MethodInfo& method);

// One answer in a few lines for people: the outcome, the cost and the guarantee, then how it was found.
std::string verdict_on(const Result& result, const Arguments& arguments, const Notation& notation,
                       const Terminal& terminal);

}  // namespace astar::cli
