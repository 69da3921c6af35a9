#pragma once

#include "clients/cli/arguments.h"
#include "clients/cli/service/service.h"

namespace astar::cli {

// The bundled heuristics and those of --plugin-dir. Says which files it skipped.
PluginSet local_plugins(const Arguments& arguments);

// The daemon at --server, else at $ASTAR_SERVER, else at the default address.
Service daemon_for(const Arguments& arguments);
// A daemon for @NAME or with --server, and otherwise this process.
Service service_for(const Arguments& arguments);

}  // namespace astar::cli
