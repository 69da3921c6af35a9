#pragma once

#include <CLI/CLI.hpp>

#include "daemon/limits.h"

namespace astar::daemon {

// Gives each limit a flag, whose default is its present value.
void declare(Limits& limits, CLI::App& app);

}  // namespace astar::daemon
