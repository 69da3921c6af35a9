#include "daemon/server.h"

#include <grpcpp/create_channel_posix.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/server_posix.h>

#include <atomic>
#include <optional>
#include <thread>
#include <utility>

#include "daemon/descriptor.h"
#include "daemon/doorway.h"
#include "daemon/housekeeper.h"
#include "daemon/security/admission.h"
#include "daemon/service/health.h"
#include "daemon/service/services.h"

namespace astar::daemon {
namespace {

using Acceptor = grpc::experimental::ExternalConnectionAcceptor;

void apply(const Limits& limits, grpc::ServerBuilder& builder) {
  builder.SetMaxReceiveMessageSize(limits.request_bytes);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS,
                             static_cast<int>(limits.handshake.count()));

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
  builder.AddChannelArgument("grpc.http2.ping_timeout_ms", keepalive);  // what a current gRPC goes by
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // By default gRPC hangs up on a client that pings a resting stream more than once in five minutes.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, keepalive / 4);
}

}  // namespace

struct Server::Parts {
  Parts(PluginSet plugins, const Settings& settings) : resources(std::move(plugins), settings) {}

  void open_doorway() {
    const auto admit = [this](int listener, int connection) {
      Acceptor::NewConnectionParameters parameters;
      parameters.listener_fd = listener;
      parameters.fd = connection;
      acceptor->HandleNewConnection(&parameters);
    };
    const auto refused = [this, quiet_until = Clock::time_point()]() mutable {
      resources.meter.connection_refused();
      if (Clock::now() < quiet_until) return;
      quiet_until = Clock::now() + std::chrono::minutes(1);
      resources.log(Severity::warning,
                    fmt::format("refusing connections past the limit of {}", resources.limits.connections));
    };
    doorway->open(resources.limits.connections, {admit, refused});
  }

  Resources resources;
  SearchService search{resources};
  AdminService admin{resources};
  Health health{resources.limits.health_watchers};
  Housekeeper housekeeper{resources};
  std::atomic<bool> ready = true;
  std::unique_ptr<grpc::Server> server;
  std::unique_ptr<Acceptor> acceptor;
  std::optional<Doorway> doorway;
};

Server::Server(PluginSet plugins) : Server(std::move(plugins), {.limits = Limits::for_one_user()}) {}

Server::Server(PluginSet plugins, const Settings& settings)
    : parts_(std::make_unique<Parts>(std::move(plugins), settings)) {
  grpc::ServerBuilder builder;
  apply(settings.limits, builder);
  builder.RegisterService(&parts_->search);
  builder.RegisterService(&parts_->admin);
  builder.RegisterService(&parts_->health);
  if (settings.tokens != nullptr) guard_reflection(*settings.tokens, builder);
  if (!settings.listen.empty()) {
    parts_->doorway.emplace(parse_grpc_address(settings.listen));
    parts_->acceptor = builder.experimental().AddExternalConnectionAcceptor(
        grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
        credentials_for(settings.tls));
  }
  parts_->server = builder.BuildAndStart();
  if (!parts_->server) reject("gRPC could not start");
  if (parts_->doorway) parts_->open_doorway();
}

Server::~Server() { stop(); }

void Server::stop() {
  if (!parts_->ready.exchange(false)) return;
  const Limits& limits = parts_->resources.limits;
  parts_->health.stop_serving();
  if (parts_->doorway) {
    std::this_thread::sleep_for(limits.drain_notice);
    parts_->doorway->close();
    parts_->resources.log(Severity::info, fmt::format("taking no new calls; in progress: {}", load().calls));
  }
  parts_->server->Shutdown(std::chrono::system_clock::now() + limits.shutdown_grace);
}

bool Server::ready() const { return parts_->ready; }

std::vector<PluginChange> Server::reload_plugins() { return parts_->resources.plugins.reload(); }

std::shared_ptr<grpc::Channel> Server::channel() const { return parts_->server->InProcessChannel({}); }

std::shared_ptr<grpc::Channel> Server::upload_channel() {
  auto [ours, theirs] = socket_pair(SOCK_STREAM | SOCK_NONBLOCK, "take an upload");
  adopt(ours.release());
  return grpc::CreateInsecureChannelFromFd("upload", theirs.release());
}

int Server::port() const { return parts_->doorway ? parts_->doorway->address().port : 0; }

std::string Server::address() const { return parts_->doorway ? parts_->doorway->address().text() : ""; }

void Server::adopt(int socket) { grpc::AddInsecureChannelFromFd(parts_->server.get(), socket); }

std::string Server::hold(Map map) { return parts_->resources.maps.put_unnamed(std::move(map))->name(); }

Server::Load Server::load() const {
  Resources& resources = parts_->resources;
  return {resources.pool.calls().used(), resources.solver.leased_bytes(), resources.pool.waiting()};
}

Server::Holdings Server::holdings() const {
  const MapStore::Usage maps = parts_->resources.maps.usage();
  return {parts_->doorway ? parts_->doorway->connections() : 0, maps.maps, maps.bytes, maps.store_reachable};
}

}  // namespace astar::daemon
