#pragma once

#include <atomic>
#include <string_view>
#include <utility>

#include "daemon/plugins/catalogue.h"
#include "daemon/pool/stall_watch.h"
#include "daemon/pool/work_pool.h"
#include "daemon/service/settings.h"
#include "daemon/store/map_store.h"
#include "solver/query/solver.h"

namespace astar::daemon {

// What all calls share.
struct Resources {
  Resources(PluginSet fixed_plugins, const Settings& settings)
      : limits(settings.limits),
        log(settings.log ? settings.log : [](Severity, std::string_view) {}),
        tokens(settings.tokens),
        meter(*settings.meter),
        plugins(std::move(fixed_plugins), settings.plugin_folders, {limits, log, meter}),
        solver(plugins.in_process(), limits.search_memory),
        maps({settings.store, limits.maps, limits.map_bytes, (limits.search_threads + 1) / 2,
              limits.preparations, log, solver.plugins().landmarks()}),
        pool(limits.search_threads, limits.calls, limits.turn, limits.search_time, meter),
        preparations(limits.preparations),
        call_threads(limits.calls + kRepliesOnTheirWay) {}

  // A client may have its reply, and call again, before the thread that sent it is free.
  static constexpr std::size_t kRepliesOnTheirWay = 64;

  Limits limits;
  Log log;
  const Tokens* tokens;
  Meter& meter;
  Catalogue plugins;
  Solver solver;
  MapStore maps;
  WorkPool pool;
  Quota preparations;
  Quota call_threads;  // in a handler, or sending what it returned
  StallWatch stalls;
  std::atomic<bool> stopping = false;  // new calls are refused
};

}  // namespace astar::daemon
