#include "daemon/server.h"

#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <utility>

#include "daemon/housekeeper.h"
#include "daemon/service/health.h"
#include "daemon/service/services.h"

namespace astar::daemon {
namespace {

void apply(const Limits& limits, grpc::ServerBuilder& builder) {
  builder.SetMaxReceiveMessageSize(limits.request_bytes);

  // Every call has a thread. The spare ones poll, refuse calls past the limit, and serve health
  // and reflection.
  constexpr int kSpareThreads = 64;
  grpc::ResourceQuota quota;
  quota.SetMaxThreads(static_cast<int>(limits.calls + limits.health_watchers) + kSpareThreads);
  builder.SetResourceQuota(quota);

  // A client whose machine has gone closes nothing, so only a ping finds out.
  const int keepalive = static_cast<int>(limits.keepalive.count());
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, keepalive);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, keepalive);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // By default gRPC hangs up on a client that pings a resting stream more than once in five minutes.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, keepalive / 4);
}

}  // namespace

struct Server::Parts {
  Parts(PluginSet plugins, const Settings& settings)
      : resources(std::move(plugins), settings.limits, settings.log, settings.store) {}

  Resources resources;
  SearchService search{resources};
  AdminService admin{resources};
  Health health{resources.limits.health_watchers};
  Housekeeper housekeeper{resources};
  int port = 0;
  std::unique_ptr<grpc::Server> server;
};

Server::Server(PluginSet plugins) : Server(std::move(plugins), {.limits = Limits::for_one_user()}) {}

Server::Server(PluginSet plugins, const Settings& settings)
    : parts_(std::make_unique<Parts>(std::move(plugins), settings)) {
  grpc::ServerBuilder builder;
  apply(settings.limits, builder);
  builder.RegisterService(&parts_->search);
  builder.RegisterService(&parts_->admin);
  builder.RegisterService(&parts_->health);
  if (!settings.listen.empty()) {
    // Otherwise two daemons would silently share a port, each with its own maps.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.AddListeningPort(settings.listen, grpc::InsecureServerCredentials(), &parts_->port);
  }
  parts_->server = builder.BuildAndStart();
  if (!parts_->server) {
    reject("cannot listen on {}: the port is in use or not allowed, or the address is not this machine's",
           settings.listen);
  }
}

Server::~Server() {
  parts_->health.stop_serving();
  parts_->server->Shutdown(std::chrono::system_clock::now() + parts_->resources.limits.shutdown_grace);
}

std::shared_ptr<grpc::Channel> Server::channel() const { return parts_->server->InProcessChannel({}); }

int Server::port() const { return parts_->port; }

std::string Server::hold(Map map) { return parts_->resources.maps.put_unnamed(std::move(map))->name(); }

Server::Load Server::load() const {
  return {parts_->resources.pool.calls().used(), parts_->resources.solver.leased_bytes()};
}

}  // namespace astar::daemon
