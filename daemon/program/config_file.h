#pragma once

#include <CLI/CLI.hpp>

namespace astar::daemon {

// Adds --config, for a TOML file that may set any other flag.
void declare_config_file(CLI::App& app);

}  // namespace astar::daemon
