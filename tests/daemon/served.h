#pragma once

// A server on a loopback port, and a stock client of it.

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/message_differencer.h>
#include <grpcpp/create_channel.h>

#include <memory>
#include <random>
#include <string>
#include <vector>

#include "astar/v1/admin_service.grpc.pb.h"
#include "astar/v1/search_service.grpc.pb.h"
#include "daemon/server/server.h"
#include "solver/query/search.h"
#include "tests/daemon/eventually.h"
#include "wire/map_chunks.h"
#include "wire/query.h"
#include "wire/result.h"

namespace astar::daemon {

template <class Message>
Message parse(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

MATCHER_P(Is, text, "") {
  *result_listener << arg.ShortDebugString();
  return google::protobuf::util::MessageDifferencer::Equals(arg,
                                                            parse<std::remove_cvref_t<decltype(arg)>>(text));
}

MATCHER_P2(Fails, code, words, "") {
  *result_listener << "code " << arg.error_code() << ": " << arg.error_message();
  return arg.error_code() == code && arg.error_message().find(words) != std::string::npos;
}

inline Grid random_grid(int side, double wall_share, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::vector<std::uint8_t> walls(static_cast<std::size_t>(side) * side);
  for (auto& wall : walls) wall = static_cast<std::uint8_t>(std::bernoulli_distribution(wall_share)(random));
  walls.front() = walls.back() = 0;
  return Grid::from_walls(side, side, walls, Moves::eight);
}

// One corridor, which winds from 0,0 through every other row.
inline Grid winding_grid(int width, int height) {
  std::vector<std::uint8_t> walls(static_cast<std::size_t>(width) * height);
  for (int y = 1; y < height; y += 2) {
    std::fill_n(walls.begin() + (std::ptrdiff_t{y} * width) + (y % 4 == 1 ? 0 : 1), width - 1, 1);
  }
  return Grid::from_walls(width, height, walls, Moves::four);
}

inline PluginSet test_plugins() {
  PluginSet plugins;
  plugins.add_folder(bundled_plugin_folder());
  plugins.add_folder(ASTAR_SLOW_PLUGIN_DIR);
  return plugins;
}

// All but the time.
inline auto fields_of(const Result& r) {
  return std::tuple(r.outcome, r.cost, r.optimal, r.path.nodes, r.path.arcs, r.goal, r.snapped_start,
                    r.snapped_goal, r.method.algorithm, r.method.heuristic, r.method.exact,
                    r.counters.expanded, r.counters.opened, r.revision);
}

template <class Response>
struct Reply : grpc::Status {
  Response body;
};

class Served : public testing::Test {
 protected:
  using Searching = v1::SearchService::Stub;
  using Admin = v1::AdminService::Stub;

  Served() { restart({.search_threads = 2}); }
  void TearDown() override { EXPECT_TRUE(becomes_idle()); }

  void restart(Limits limits) {
    limits.shutdown_grace = {};
    server_ = std::make_unique<Server>(test_plugins(), Server::Settings{"127.0.0.1:0", limits});
    const auto channel = connect(server_->port());
    searching_ = v1::SearchService::NewStub(channel);
    admin_ = v1::AdminService::NewStub(channel);
  }

  static std::shared_ptr<grpc::Channel> connect(int port) {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    return grpc::CreateCustomChannel("127.0.0.1:" + std::to_string(port), grpc::InsecureChannelCredentials(),
                                     arguments);
  }

  bool becomes_idle() const {
    return eventually([this] { return server_->load() == Server::Load{}; });
  }

  Searching& stub(Searching* /*kind*/) { return *searching_; }
  Admin& stub(Admin* /*kind*/) { return *admin_; }

  template <class Stub, class Request, class Response>
  Reply<Response> call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                       const std::string& request) {
    grpc::ClientContext context;
    Response response;
    const grpc::Status status =
        (stub(static_cast<Stub*>(nullptr)).*method)(&context, parse<Request>(request), &response);
    return {status, response};
  }

  template <class Stub, class Request, class Response>
  using StreamMethod = std::unique_ptr<grpc::ClientReader<Response>> (Stub::*)(grpc::ClientContext*,
                                                                               const Request&);

  template <class Stub, class Request, class Response>
  Reply<std::vector<Response>> call(StreamMethod<Stub, Request, Response> method, const Request& request) {
    grpc::ClientContext context;
    const auto reader = (stub(static_cast<Stub*>(nullptr)).*method)(&context, request);
    std::vector<Response> responses;
    for (Response response; reader->Read(&response);) responses.push_back(std::move(response));
    return {reader->Finish(), std::move(responses)};
  }

  template <class Stub, class Request, class Response>
  Reply<std::vector<Response>> call(StreamMethod<Stub, Request, Response> method,
                                    const std::string& request) {
    return call(method, parse<Request>(request));
  }

  Reply<v1::PutMapResponse> put(const std::vector<std::string>& messages) {
    grpc::ClientContext context;
    v1::PutMapResponse response;
    const auto writer = admin_->PutMap(&context, &response);
    for (const std::string& message : messages) writer->Write(parse<v1::PutMapRequest>(message));
    writer->WritesDone();
    const grpc::Status status = writer->Finish();
    return {status, response};
  }

  void put(const std::string& name, const Map& map) {
    grpc::ClientContext context;
    v1::PutMapResponse response;
    const auto writer = admin_->PutMap(&context, &response);
    v1::PutMapRequest request;
    request.set_name(name);
    wire::write_chunks(map, [&](v1::MapChunk& chunk) {
      request.mutable_chunk()->Swap(&chunk);
      return writer->Write(request);
    });
    writer->WritesDone();
    const grpc::Status status = writer->Finish();
    ASSERT_TRUE(status.ok()) << status.error_message();
  }

  // The same search without the daemon.
  Search direct(const Map& map, const Options& options = {}, Tracing tracing = Tracing::off) const {
    return {solver_, std::make_shared<Revision>(AnyMap(map), 1), options, tracing};
  }

  Solver solver_{test_plugins()};
  std::unique_ptr<Server> server_;
  std::unique_ptr<Searching> searching_;
  std::unique_ptr<Admin> admin_;
};

}  // namespace astar::daemon
