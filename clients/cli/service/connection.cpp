#include "clients/cli/service/connection.h"

#include <grpc/grpc.h>
#include <grpcpp/create_channel.h>

#include <utility>

#include "daemon/wire/status.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

Connection* connect_over(const std::shared_ptr<grpc::Channel>& channel) {
  auto* connection = new Connection;
  connection->channel = channel;
  connection->search = v1::SearchService::NewStub(channel);
  connection->admin = v1::AdminService::NewStub(channel);
  return connection;
}

}  // namespace

void Connection::check(const grpc::Status& status) const {
  if (status.ok()) return;
  const Fault fault = wire::fault_of(status.error_code());
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE && !is_connected()) {
    fail(fault, "no answer from a daemon at {}; start one with `astard`, or name another with --server ({})",
         address, status.error_message());
  }
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE) {
    fail(fault, "{} cannot answer now: {}", address, status.error_message());
  }
  throw Error(fault, status.error_message());
}

Service Service::at(const std::string& address) {
  grpc::ChannelArguments settings;
  // Otherwise `http_proxy`, which is set for the web, would be sent every map and query, even for loopback.
  settings.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  Connection* connection =
      connect_over(grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), settings));
  connection->address = address;
  return Service(connection);
}

Service Service::in_process(PluginSet plugins, unsigned threads) {
  grpc_init();  // or gRPC would start and stop its threads several times while the server is set up
  daemon::Server::Settings settings = {.limits = daemon::Limits::for_one_user()};
  if (threads != 0) settings.limits.search_threads = threads;
  auto server = std::make_unique<daemon::Server>(std::move(plugins), settings);
  Connection* connection = connect_over(server->channel());
  connection->own_server = std::move(server);
  return Service(connection);
}

std::vector<HeuristicInfo> Service::heuristics() const {
  const auto response =
      connection_->ask(*connection_->search, &SearchStub::ListHeuristics, v1::ListHeuristicsRequest());
  std::vector<HeuristicInfo> heuristics;
  for (const auto& plugin : response.heuristics())
    heuristics.push_back({plugin.name(), plugin.description()});
  return heuristics;
}

}  // namespace astar::cli
