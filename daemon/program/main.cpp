#include <absl/synchronization/mutex.h>
#include <grpc/grpc.h>
#include <sys/resource.h>
#include <sysexits.h>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <cstdio>
#include <optional>
#include <string>

#include "daemon/api/api.h"
#include "daemon/metrics/routes.h"
#include "daemon/net/acceptor.h"
#include "daemon/plugins/worker_protocol.h"
#include "daemon/program/flags.h"
#include "daemon/program/process.h"
#include "daemon/program/worker_main.h"
#include "daemon/server/library_logs.h"
#include "daemon/server/server.h"
#include "daemon/store/backup.h"
#include "daemon/store/errors.h"
#include "daemon/store/sql/location.h"
#include "daemon/viewer/viewer.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

constexpr int kErrorExit = 2;
// How long threads and workers may take to end, once every call has been ended.
constexpr std::chrono::seconds kTimeToExit(3);

struct Flags {
  std::string listen = "127.0.0.1:50051";
  HttpFlags http;
  std::optional<std::string> store;
  std::optional<std::string> backup;
  std::optional<std::string> restore;
  PluginFolders plugin_folders;
  LogFlags log;
  AccessFlags access;
  Limits limits;
};

void declare(Flags& flags, CLI::App& app) {
  app.set_version_flag("--version", "astard " ASTAR_VERSION);
  declare_config_file(app);
  app.add_option("--listen", flags.listen, "Where to serve gRPC. Port 0 takes a free one")
      ->type_name("IP:PORT|unix:PATH")
      ->capture_default_str();
  flags.http.declare(app);
  app.add_option("--store", flags.store, kStoreHelp)->type_name("FILE|URL");
  app.add_option("--backup", flags.backup, "Copy the store, which may be in use, to a new file, and exit")
      ->type_name("FILE")
      ->configurable(false);
  app.add_option("--restore", flags.restore, "Copy a backup into a store that holds no maps, and exit")
      ->type_name("FILE")
      ->configurable(false)
      ->excludes("--backup");
  const auto add_folders = [&app](const char* flag, auto& folders, const char* meaning) {
    app.add_option(flag, folders, meaning)->type_name("DIR");
  };
  add_folders("--plugin-dir", flags.plugin_folders.contained,
              "Run each heuristic here in a process of its own");
  add_folders("--trusted-plugin-dir", flags.plugin_folders.trusted,
              "Run the heuristics here inside the daemon");
  flags.log.declare(app);
  flags.access.declare(app);
  declare(flags.limits, app);
  app.footer(
      "When it is ready, it prints 'listening on ADDRESS'. SIGHUP reloads plugins and tokens, and SIGTERM "
      "drains.\n\n"
      "Examples:\n"
      "  astard\n"
      "  astard --listen 127.0.0.1:0 --plugin-dir ./my-heuristics\n"
      "  grpcurl -plaintext 127.0.0.1:50051 list");
}

// The usual soft limit of 1024 is below the limit on connections.
void raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

PluginSet bundled_plugins(const Log& log) {
  PluginSet plugins;
  for (const std::string& skipped : plugins.add_folder(bundled_plugin_folder()))
    log(Severity::warning, skipped);
  return plugins;
}

void reload(Server& server, Tokens* tokens, const Log& log) {
  try {
    if (tokens != nullptr) {
      tokens->reload();
      log(Severity::info, "read the tokens again");
    }
  } catch (const std::exception& error) {
    log(Severity::error, fmt::format("{}; the tokens stay as they were", error.what()));
  }
  try {
    if (server.reload_plugins().empty()) log(Severity::info, "no plugin has changed");
  } catch (const std::exception& error) {
    log(Severity::error, fmt::format("cannot reload the plugins: {}", error.what()));
  }
}

void serve(const Flags& flags) {
  const Signals signals;
  start_returning_memory();
  const Log log = flags.log.open();
  capture_library_logs(log);
  // This keeps gRPC from ever shutting down, which after a blocked write would hold up the exit for ten
  // seconds.
  grpc_init();
  const Tls tls = flags.access.tls();
  const std::unique_ptr<Tokens> tokens = flags.access.tokens();
  const ListenAddress address = parse_grpc_address(flags.listen);
  std::optional<http::Listener::Settings> web = flags.http.settings(address, tls, tokens != nullptr);
  const std::unique_ptr<LocalUsers> users = flags.access.users(address, log);
  const std::unique_ptr<LocalUsers> web_users = web ? flags.access.users(web->address, log) : nullptr;

  const std::shared_ptr<Database> store = open_store(flags.store);
  log(Severity::info, fmt::format("maps are kept in {}", store->description()));
  PrometheusMeter meter;
  Server server(bundled_plugins(log), {.listen = flags.listen,
                                       .limits = flags.limits,
                                       .log = log,
                                       .store = store,
                                       .plugin_folders = flags.plugin_folders,
                                       .tls = tls,
                                       .tokens = tokens.get(),
                                       .users = users.get(),
                                       .meter = &meter});
  std::optional<http::Listener> listener;
  if (web) {
    web->users = web_users.get();
    web->log = log;
    listener.emplace(*web);
    add_monitoring_routes(*listener, server, meter, tokens.get());
    api::add_routes(*listener, server);
    viewer::add_routes(*listener, server);
    listener->start();
  }
  log(Severity::info, fmt::format("astard {} serves {} with {} search threads", ASTAR_VERSION,
                                  server.address(), flags.limits.search_threads));
  fmt::print("listening on {}\n", server.address());
  if (listener) fmt::print("viewer on {}\n", listener->url());
  std::fflush(stdout);
  report_ready_to_systemd();

  signals.wait_for_stop([&] { reload(server, tokens.get(), log); }, [&] { server.stop(); },
                        flags.limits.drain_notice + flags.limits.shutdown_grace + kTimeToExit, log);
}

// systemd starts the daemon again after any status but kErrorExit.
int exit_status_for(const std::exception& error) {
  const auto* listening = dynamic_cast<const CannotListen*>(&error);
  const int cause = listening != nullptr ? listening->number() : 0;
  // A port that is in use is a mistake in a terminal. For a service, its holder may well go away.
  const bool may_pass = dynamic_cast<const StoreUnavailable*>(&error) != nullptr || cause == EADDRNOTAVAIL ||
                        (cause == EADDRINUSE && is_started_by_systemd());
  return may_pass ? EX_TEMPFAIL : kErrorExit;
}

// Returns the exit status.
int report(const char* action, const StoreCopy& copy) {
  fmt::print("{} {} {} to {}\n", action, copy.maps, copy.maps == 1 ? "map" : "maps", copy.target);
  for (const std::string& name : copy.damaged) {
    fmt::print(stderr, "astard: the map '{}' is damaged, and was copied as it is; replace or remove it\n",
               name);
  }
  return copy.damaged.empty() ? 0 : 1;
}

int run(int argc, char** argv) {
  raise_descriptor_limit();
  // Debian's Abseil is a debugging build, which records the order of gRPC's locks on every call.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  if (argc == 3 && std::string_view(argv[1]) == kWorkerFlag) {
    // A worker shares the daemon's standard error, where gRPC's chatter would break up the log.
    capture_library_logs([](Severity severity, std::string_view line) {
      if (severity == Severity::error) fmt::print(stderr, "{}\n", line);
    });
    start_returning_memory();
    run_worker(argv[2]);
  }

  CLI::App app("Serves A* searches over gRPC and HTTP.", "astard");
  Flags flags;
  declare(flags, app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kErrorExit;
  }
  if (flags.backup)
    return report("backed up", back_up(*open_store(flags.store, StoreUse::back_up), *flags.backup));
  if (flags.restore) {
    return report("restored",
                  restore(*flags.restore, [&] { return open_store(flags.store, StoreUse::restore); }));
  }
  serve(flags);
  return 0;
}

}  // namespace
}  // namespace astar::daemon

int main(int argc, char** argv) {
  try {
    return astar::daemon::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "astard: %s\n", error.what());
    return astar::daemon::exit_status_for(error);
  }
}
