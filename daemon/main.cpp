#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <malloc.h>
#include <pthread.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <CLI/CLI.hpp>
#include <array>
#include <csignal>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "daemon/http/flags.h"
#include "daemon/listen_address.h"
#include "daemon/server.h"
#include "daemon/store/location.h"
#include "daemon/viewer/viewer.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

constexpr int kErrorExit = 2;
constexpr const char* kExposeFlag = "--allow-anyone-on-the-network";

struct Flags {
  std::string listen = "127.0.0.1:50051";
  http::Flags http;
  bool exposed = false;
  std::optional<std::string> store;
  std::vector<std::string> plugin_folders;
  unsigned threads = Limits().search_threads;
  std::string log_level = "info";
};

void declare(Flags& flags, CLI::App& app) {
  app.set_version_flag("--version", "astard " ASTAR_VERSION);
  app.add_option("--listen", flags.listen, "Where to serve gRPC. Port 0 takes a free one")
      ->type_name("IP:PORT")
      ->capture_default_str();
  app.add_flag(kExposeFlag, flags.exposed,
               "Listen beyond loopback. Nothing is encrypted, and whoever can connect can change every map");
  flags.http.declare(app);
  app.add_option("--store", flags.store, kStoreHelp)->type_name("FILE|URL");
  app.add_option("--plugin-dir", flags.plugin_folders, "Load the heuristics in this folder too")
      ->type_name("DIR")
      ->allow_extra_args(false);
  app.add_option("--threads", flags.threads, "How many searches advance at once")
      ->check(CLI::Range(1, 1024))
      ->capture_default_str();
  app.add_option("--log-level", flags.log_level, "At debug, every refused call is logged")
      ->check(CLI::IsMember({"debug", "info", "warning", "error", "off"}))
      ->capture_default_str();
  app.footer(
      "When it is ready, it prints 'listening on IP:PORT' and 'viewer on URL', and nothing else, on standard "
      "output.\n\n"
      "Examples:\n"
      "  astard\n"
      "  astard --listen 127.0.0.1:0 --plugin-dir ./my-heuristics\n"
      "  grpcurl -plaintext 127.0.0.1:50051 list");
}

// What a client sent must neither forge a line of the log nor steer a terminal.
void write_log(Severity severity, std::string_view line) {
  constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                  spdlog::level::err};
  std::string plain;
  for (const unsigned char byte : line) {
    plain +=
        byte >= ' ' && byte <= '~' ? std::string(1, static_cast<char>(byte)) : fmt::format("\\x{:02x}", byte);
  }
  spdlog::log(kLevels.at(static_cast<std::size_t>(severity)), "{}", plain);
}

PluginSet load_plugins(const std::vector<std::string>& extra_folders) {
  PluginSet plugins;
  const auto add = [&plugins](const std::filesystem::path& folder) {
    for (const std::string& skipped : plugins.add_folder(folder)) write_log(Severity::warning, skipped);
  };
  add(bundled_plugin_folder());
  for (const std::string& folder : extra_folders) add(folder);
  return plugins;
}

// gRPC never accepts a connection again after it has run out of descriptors, and the usual soft limit is
// 1024.
void raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// By default the allocator hands large blocks back at once, and every large message then faults its pages in.
void keep_message_buffers() {
  constexpr int kLargestMessage = 4 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargestMessage);
  mallopt(M_TRIM_THRESHOLD, 4 * kLargestMessage);
}

void check_exposure(const ListenAddress& address, const Flags& flags) {
  if (!address.is_loopback && !flags.exposed) {
    reject(
        "{} is not a loopback address, and astard has no encryption or authentication; if you mean it, add "
        "{}",
        address.host, kExposeFlag);
  }
  if (!address.is_loopback)
    spdlog::warn("anyone who can reach {} can read and change every map", address.host);
}

void serve(const Flags& flags) {
  const ListenAddress address = parse_listen_address(flags.listen);
  check_exposure(address, flags);
  const std::optional<http::Listener::Settings> http_settings = flags.http.settings();
  if (http_settings) check_exposure(http_settings->address, flags);

  // Blocked before any thread starts, so that only sigwait takes them: gRPC cannot shut down in a handler.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGTERM);
  sigaddset(&stop_signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  // A script that reads the first line and closes the pipe must not end the daemon.
  std::signal(SIGPIPE, SIG_IGN);
  raise_descriptor_limit();
  keep_message_buffers();

  PluginSet plugins = load_plugins(flags.plugin_folders);
  const std::size_t heuristics = plugins.all().size();
  const std::shared_ptr<Database> store = open_store(flags.store);
  spdlog::info("maps are kept in {}", store->description());
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  const Server server(std::move(plugins), {.listen = fmt::format("{}:{}", address.host, address.port),
                                           .limits = {.search_threads = flags.threads},
                                           .log = write_log,
                                           .store = store});
  std::optional<http::Listener> listener;
  if (http_settings) {
    viewer::add_routes(listener.emplace(*http_settings), server.channel());
    listener->start();
  }
  spdlog::info("astard {} serves {}:{} with {} search threads and {} heuristics", ASTAR_VERSION, address.host,
               server.port(), flags.threads, heuristics);
  fmt::print("listening on {}:{}\n", address.host, server.port());
  if (listener) fmt::print("viewer on {}\n", listener->url());
  std::fflush(stdout);

  int signal = 0;
  sigwait(&stop_signals, &signal);
  spdlog::info("stopping on {}", signal == SIGTERM ? "SIGTERM" : "SIGINT");
}

int run(int argc, char** argv) {
  CLI::App app("Serves A* searches over gRPC.", "astard");
  Flags flags;
  declare(flags, app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kErrorExit;
  }
  spdlog::set_default_logger(spdlog::stderr_color_mt("astard"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  spdlog::set_level(spdlog::level::from_str(flags.log_level));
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
    return astar::daemon::kErrorExit;
  }
}
