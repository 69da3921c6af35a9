#include "daemon/server/grpc_server.h"

#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>

#include <algorithm>

namespace astar::daemon {
namespace {

void limit_threads(std::size_t streams, grpc::ServerBuilder& builder) {
  // Every call has a thread. The spare ones poll, refuse calls past the limit, and answer health checks.
  constexpr int kSpareThreads = 64;
  grpc::ResourceQuota quota;
  quota.SetMaxThreads(static_cast<int>(streams) + kSpareThreads);
  builder.SetResourceQuota(quota);
  // By default a thread ends when two others are idle, so calls that overlap keep starting new ones.
  constexpr int kIdleThreads = 8;
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, kIdleThreads);
}

// A client whose machine has gone closes nothing, so only a ping finds out.
void set_keepalive(std::chrono::milliseconds interval, grpc::ServerBuilder& builder) {
  const int milliseconds = static_cast<int>(interval.count());
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, milliseconds);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, milliseconds);
  builder.AddChannelArgument("grpc.http2.ping_timeout_ms", milliseconds);  // what a current gRPC goes by
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // Clients ping every ten seconds to notice a frozen daemon. By default gRPC hangs up on those that do.
  constexpr int kClientPingMilliseconds = 5000;
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             std::min(milliseconds / 4, kClientPingMilliseconds));
}

}  // namespace

std::shared_ptr<grpc::ServerCredentials> credentials_for(const Tls& tls) {
  if (!tls.is_on()) return grpc::InsecureServerCredentials();
  // Root certificates alone would not make a client present one.
  grpc::SslServerCredentialsOptions options(tls.is_mutual()
                                                ? GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY
                                                : GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE);
  options.pem_key_cert_pairs.push_back({read_pem(tls.key), read_pem(tls.certificate)});
  if (tls.is_mutual()) options.pem_root_certs = read_pem(tls.client_authority);
  return grpc::SslServerCredentials(options);
}

GrpcServer::GrpcServer(Resources& resources, Drain& drain,
                       const std::shared_ptr<grpc::ServerCredentials>& credentials,
                       const std::string& refusal)
    : scope_{resources, drain, refusal, Quota(resources.limits.health_watchers)} {
  const Limits& limits = resources.limits;
  GrpcCaller::install();
  grpc::ServerBuilder builder;
  builder.SetMaxReceiveMessageSize(limits.request_bytes);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS,
                             static_cast<int>(limits.handshake.count()));
  limit_threads(limits.health_watchers + (refusal.empty() ? resources.call_threads.limit() : 0), builder);
  set_keepalive(limits.keepalive, builder);
  builder.RegisterService(&search_).RegisterService(&admin_);
  if (credentials) {
    builder.RegisterService(&health_).RegisterService(&reflection_).RegisterService(&alpha_reflection_);
    acceptor_ = builder.experimental().AddExternalConnectionAcceptor(
        grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD, credentials);
  }
  server_ = builder.BuildAndStart();
  if (!server_) reject("gRPC could not start");
}

void GrpcServer::take(int listener, Descriptor connection) {
  grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters parameters;
  parameters.listener_fd = listener;
  parameters.fd = connection.release();
  acceptor_->HandleNewConnection(&parameters);
}

}  // namespace astar::daemon
