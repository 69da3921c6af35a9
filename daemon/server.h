#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "daemon/limits.h"
#include "daemon/log.h"
#include "solver/heuristic/plugin_set.h"
#include "solver/map/map.h"

namespace grpc {
class Channel;
}

namespace astar::daemon {

class Database;

// The gRPC services, running from construction to destruction. It logs nothing unless `log` is set.
//
//     Server server(plugins);
//     auto stub = v1::SearchService::NewStub(server.channel());
class Server {
 public:
  struct Settings {
    std::string listen;  // HOST:PORT; empty to serve this process alone
    Limits limits;
    Log log;
    std::shared_ptr<Database> store;  // null to keep maps in memory
  };

  // Serves this process alone, with no port, under Limits::for_one_user.
  explicit Server(PluginSet plugins);
  // Throws astar::Error if it cannot listen.
  Server(PluginSet plugins, const Settings& settings);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  // Gives calls in flight Limits::shutdown_grace to finish, then cancels them.
  ~Server();

  // A channel that stays inside this process.
  std::shared_ptr<grpc::Channel> channel() const;
  // The port that it listens on, or 0.
  int port() const;

  // UploadMap for a map that is already in this process, without the copying. Returns its name.
  std::string hold(Map map);

  // What calls hold now. All zero when the server is idle.
  struct Load {
    std::size_t calls = 0;
    std::size_t search_bytes = 0;
    bool operator==(const Load&) const = default;
  };
  Load load() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace astar::daemon
