#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "daemon/plugins/plugin_change.h"
#include "daemon/service/settings.h"
#include "solver/heuristic/plugin_set.h"
#include "solver/index/saved_index.h"
#include "solver/map/map.h"

namespace grpc {
class Channel;
}

namespace astar::daemon {

struct Resources;

// The gRPC services, running from construction to destruction. It logs nothing unless `log` is set.
//
//     Server server(plugins, {.limits = Limits::for_one_user()});
//     auto stub = v1::SearchService::NewStub(server.channel());
class Server {
 public:
  using Settings = daemon::Settings;

  // Throws astar::Error if it cannot listen.
  Server(PluginSet plugins, const Settings& settings);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // Turns unready, serves on for Limits::drain_notice, gives calls in flight Limits::shutdown_grace to
  // finish, and ends the rest. The destructor does it otherwise.
  void stop();
  // False from the moment that `stop` is called.
  bool ready() const;
  std::vector<PluginChange> reload_plugins();

  // For another transport, which calls the methods of daemon/service/methods.h with these.
  Resources& resources();
  // A channel that stays inside this process.
  std::shared_ptr<grpc::Channel> channel() const;
  // The port that it listens on, or 0.
  int port() const;
  // Where it listens, as a client would write it.
  std::string address() const;
  // Takes over a connected socket, and serves it without TLS.
  void adopt(int socket);

  // Keeps a map that is already in this process, as UploadMap would but without copying it. Returns its name.
  std::string hold(AnyMap map, std::span<const SavedIndex> indexes = {});
  // The latest revision of a map, as DownloadMap would give it but without copying it.
  std::shared_ptr<const Map> share(const std::string& name);

  // What calls hold now. All zero when the server is idle.
  struct Load {
    std::size_t calls = 0;
    std::size_t search_bytes = 0;
    std::size_t queued = 0;
    bool operator==(const Load&) const = default;
  };
  Load load() const;

  // What the server holds between calls.
  struct Usage {
    std::size_t connections;
    std::size_t maps;  // in memory
    std::size_t map_bytes;
    bool store_reachable;
  };
  Usage usage() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace astar::daemon
