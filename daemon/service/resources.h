#pragma once

#include <string_view>
#include <utility>

#include "daemon/limits.h"
#include "daemon/log.h"
#include "daemon/pool/stall_watch.h"
#include "daemon/pool/work_pool.h"
#include "daemon/store/map_store.h"
#include "solver/query/solver.h"

namespace astar::daemon {

// What all calls share.
struct Resources {
  Resources(PluginSet plugins, const Limits& bounds, Log sink, std::shared_ptr<Database> store)
      : limits(bounds),
        log(sink ? std::move(sink) : [](Severity, std::string_view) {}),
        solver(std::move(plugins), limits.search_memory),
        maps({std::move(store), limits.maps, limits.map_bytes, (limits.search_threads + 1) / 2, log}),
        pool(limits.search_threads, limits.calls, limits.turn),
        preparations(limits.preparations) {}

  Limits limits;
  Log log;
  Solver solver;
  MapStore maps;
  WorkPool pool;
  Quota preparations;
  StallWatch stalls;
};

}  // namespace astar::daemon
