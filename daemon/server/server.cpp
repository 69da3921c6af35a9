#include "daemon/server/server.h"

#include <grpcpp/server_posix.h>

#include <fmt/core.h>

#include <map>
#include <optional>
#include <thread>
#include <utility>

#include "daemon/net/acceptor.h"
#include "daemon/net/connections.h"
#include "daemon/net/peer.h"
#include "daemon/server/grpc_server.h"
#include "daemon/server/housekeeper.h"

namespace astar::daemon {

struct Server::Parts {
  Parts(PluginSet plugins, const Settings& settings)
      : resources(std::move(plugins), settings),
        users(settings.users),
        credentials(settings.listen.empty() ? nullptr : credentials_for(settings.tls)) {}

  // gRPC cannot tell a handler which connection its call came by. So the connections of users who are not
  // served go to a server of their own, which is started when the first one comes.
  GrpcServer& server_for(const std::string& refusal) {
    return servers.try_emplace(refusal, resources, drain, credentials, refusal).first->second;
  }

  void admit(int listener, Descriptor connection) {
    const std::string refusal = users != nullptr ? users->refusal(connection.get()) : "";
    if (!refusal.empty() && has_hung_up(connection.get())) return;
    if (connections.admit(connection.get(), !refusal.empty())) {
      return server_for(refusal).take(listener, std::move(connection));
    }
    resources.meter.connection_refused();
    if (Clock::now() < quiet_until) return;
    quiet_until = Clock::now() + std::chrono::minutes(1);
    resources.log(Severity::warning,
                  fmt::format("refusing connections past the limit of {}", resources.limits.connections));
  }

  // gRPC's own shutdown answers CANCELLED to the calls that meet it, so it comes only when every connection
  // has been closed. Until then a new call is refused with UNAVAILABLE, which is also what a hang-up means.
  void close_connections(Clock::time_point deadline) {
    constexpr std::chrono::milliseconds kBetweenLooks(5);
    for (; Clock::now() < deadline; std::this_thread::sleep_for(kBetweenLooks)) {
      const bool finished = resources.pool.calls().used() == 0 && resources.call_threads.used() == 0;
      if (finished) drain.finished.request_stop();
      if (connections.hang_up_idle(drain.busy_ports()) && finished) return;
    }
    connections.hang_up_all();
    drain.finished.request_stop();
  }

  Resources resources;
  const LocalUsers* users;
  std::shared_ptr<grpc::ServerCredentials> credentials;
  Connections connections{resources.limits.connections};
  Clock::time_point quiet_until;  // about refused connections
  std::jthread housekeeper{std::bind_front(run_housekeeper, std::ref(resources), std::ref(connections))};
  Drain drain;
  std::map<std::string, GrpcServer> servers;  // by refusal; while the acceptor is open, only it may look
  grpc::Server& serving = server_for("").grpc();
  std::optional<Acceptor> acceptor;
};

Server::Server(PluginSet plugins, const Settings& settings)
    : parts_(std::make_unique<Parts>(std::move(plugins), settings)) {
  if (settings.listen.empty()) return;
  parts_->acceptor.emplace(parse_grpc_address(settings.listen),
                           settings.users != nullptr && settings.users->has_others());
  parts_->acceptor->open(std::bind_front(&Parts::admit, parts_.get()));
}

Server::~Server() { stop(); }

void Server::stop() {
  if (!parts_->drain.unready.request_stop()) return;
  Resources& resources = parts_->resources;
  if (parts_->acceptor) {
    std::this_thread::sleep_for(resources.limits.drain_notice);
    resources.stopping = true;
    parts_->acceptor->close();
    resources.log(Severity::info, fmt::format("taking no new calls; in progress: {}", load().calls));
    parts_->close_connections(Clock::now() + resources.limits.shutdown_grace);
  }
  for (auto& [refusal, server] : parts_->servers) server.grpc().Shutdown(std::chrono::system_clock::now());
}

bool Server::ready() const { return !parts_->drain.unready.stop_requested(); }

Resources& Server::resources() { return parts_->resources; }

std::vector<PluginChange> Server::reload_plugins() { return parts_->resources.plugins.reload(); }

std::shared_ptr<grpc::Channel> Server::channel() const { return parts_->serving.InProcessChannel({}); }

int Server::port() const { return parts_->acceptor ? parts_->acceptor->address().port : 0; }

std::string Server::address() const { return parts_->acceptor ? parts_->acceptor->address().text() : ""; }

void Server::adopt(int socket) { grpc::AddInsecureChannelFromFd(&parts_->serving, socket); }

std::string Server::hold(AnyMap map, std::span<const SavedIndex> indexes) {
  const std::shared_ptr<LoadedMap> held = parts_->resources.maps.put_unnamed(std::move(map));
  for (const SavedIndex& index : indexes) held->offer(index);
  return held->name();
}

std::shared_ptr<const Map> Server::share(const std::string& name) {
  const auto revision = std::make_shared<Snapshot>(parts_->resources.maps.find(name)->snapshot());
  return {revision, &(*revision)->map()};
}

Server::Load Server::load() const {
  Resources& resources = parts_->resources;
  return {resources.pool.calls().used(), resources.solver.leased_bytes(), resources.pool.waiting()};
}

Server::Usage Server::usage() const {
  const MapStore::Usage maps = parts_->resources.maps.usage();
  return {parts_->connections.count(), maps.maps, maps.bytes, maps.store_reachable};
}

}  // namespace astar::daemon
