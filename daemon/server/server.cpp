#include "daemon/server/server.h"

#include <grpcpp/create_channel_posix.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/server_posix.h>

#include <atomic>
#include <future>
#include <optional>
#include <thread>
#include <utility>

#include "daemon/descriptor.h"
#include "daemon/net/acceptor.h"
#include "daemon/net/connections.h"
#include "daemon/security/admission.h"
#include "daemon/server/health.h"
#include "daemon/server/housekeeper.h"
#include "daemon/server/services.h"
#include "daemon/service/last_reply.h"

namespace astar::daemon {
namespace {

using GrpcAcceptor = grpc::experimental::ExternalConnectionAcceptor;

void apply_limits(const Resources& resources, grpc::ServerBuilder& builder) {
  const Limits& limits = resources.limits;
  builder.SetMaxReceiveMessageSize(limits.request_bytes);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS,
                             static_cast<int>(limits.handshake.count()));

  // Every call has a thread. The spare ones poll, refuse calls past the limit, and answer health checks.
  constexpr int kSpareThreads = 64;
  grpc::ResourceQuota quota;
  quota.SetMaxThreads(static_cast<int>(resources.call_threads.limit() + resources.watchers.limit()) +
                      kSpareThreads);
  builder.SetResourceQuota(quota);
  // By default a thread ends when two others are idle, so calls that overlap keep starting new ones.
  constexpr int kIdleThreads = 8;
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, kIdleThreads);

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

  void admit(int listener, Descriptor connection) {
    if (connections.admit(connection.get())) {
      GrpcAcceptor::NewConnectionParameters parameters;
      parameters.listener_fd = listener;
      parameters.fd = connection.release();
      grpc_acceptor->HandleNewConnection(&parameters);
      return;
    }
    resources.meter.connection_refused();
    if (Clock::now() < quiet_until) return;
    quiet_until = Clock::now() + std::chrono::minutes(1);
    resources.log(Severity::warning,
                  fmt::format("refusing connections past the limit of {}", resources.limits.connections));
  }

  void end_calls() const {
    server->Shutdown(std::chrono::system_clock::now() + resources.limits.shutdown_grace);
  }

  Resources resources;
  SearchService search{resources};
  AdminService admin{resources};
  Health health{resources};
  Connections connections{resources.limits.connections};
  Clock::time_point quiet_until;  // about refused connections
  Housekeeper housekeeper{resources, connections};
  std::atomic<bool> ready = true;
  std::unique_ptr<grpc::Server> server;
  std::unique_ptr<GrpcAcceptor> grpc_acceptor;
  std::optional<Acceptor> acceptor;
};

Server::Server(PluginSet plugins) : Server(std::move(plugins), {.limits = Limits::for_one_user()}) {}

Server::Server(PluginSet plugins, const Settings& settings)
    : parts_(std::make_unique<Parts>(std::move(plugins), settings)) {
  enable_last_reply_watches();
  grpc::ServerBuilder builder;
  apply_limits(parts_->resources, builder);
  builder.RegisterService(&parts_->search);
  builder.RegisterService(&parts_->admin);
  builder.RegisterService(&parts_->health);
  if (!settings.listen.empty()) {
    guard_reflection(settings.tokens, parts_->resources.watchers, builder);
    parts_->acceptor.emplace(parse_grpc_address(settings.listen));
    parts_->grpc_acceptor = builder.experimental().AddExternalConnectionAcceptor(
        grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
        credentials_for(settings.tls));
  }
  parts_->server = builder.BuildAndStart();
  if (!parts_->server) reject("gRPC could not start");
  if (parts_->acceptor) parts_->acceptor->open(std::bind_front(&Parts::admit, parts_.get()));
}

Server::~Server() { stop(); }

void Server::stop() {
  if (!parts_->ready.exchange(false)) return;
  const Limits& limits = parts_->resources.limits;
  parts_->health.stop_serving();
  if (!parts_->acceptor) return parts_->end_calls();

  std::this_thread::sleep_for(limits.drain_notice);
  parts_->acceptor->close();
  parts_->resources.log(Severity::info, fmt::format("taking no new calls; in progress: {}", load().calls));
  // The calls of a client that has stopped reading its socket end only with their connection.
  constexpr std::chrono::seconds kTimeToSayGoodbye(1);
  const std::future<void> ended = std::async(std::launch::async, &Parts::end_calls, parts_.get());
  if (ended.wait_for(limits.shutdown_grace + kTimeToSayGoodbye) == std::future_status::timeout) {
    parts_->connections.hang_up_all();
  }
}

bool Server::ready() const { return parts_->ready; }

std::vector<PluginChange> Server::reload_plugins() { return parts_->resources.plugins.reload(); }

std::shared_ptr<grpc::Channel> Server::channel() const { return parts_->server->InProcessChannel({}); }

std::shared_ptr<grpc::Channel> Server::upload_channel() {
  auto [ours, theirs] = socket_pair(SOCK_STREAM | SOCK_NONBLOCK, "take an upload");
  adopt(ours.release());
  return grpc::CreateInsecureChannelFromFd("upload", theirs.release());
}

int Server::port() const { return parts_->acceptor ? parts_->acceptor->address().port : 0; }

std::string Server::address() const { return parts_->acceptor ? parts_->acceptor->address().text() : ""; }

void Server::adopt(int socket) { grpc::AddInsecureChannelFromFd(parts_->server.get(), socket); }

std::string Server::hold(Map map) { return parts_->resources.maps.put_unnamed(std::move(map))->name(); }

std::shared_ptr<const Map> Server::share(const std::string& name) {
  const auto revision = std::make_shared<Snapshot>(parts_->resources.maps.find(name)->snapshot());
  return {revision, &(*revision)->map()};
}

Server::Load Server::load() const {
  Resources& resources = parts_->resources;
  return {resources.pool.calls().used(), resources.solver.leased_bytes(), resources.pool.waiting()};
}

Server::Holdings Server::holdings() const {
  const MapStore::Usage maps = parts_->resources.maps.usage();
  return {parts_->connections.count(), maps.maps, maps.bytes, maps.store_reachable};
}

}  // namespace astar::daemon
