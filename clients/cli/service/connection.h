#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "astar/v1/admin_service.grpc.pb.h"
#include "astar/v1/search_service.grpc.pb.h"
#include "clients/cli/service/service.h"
#include "daemon/server/server.h"

namespace astar::cli {

template <class Request>
std::string map_of(const Request& request) {
  if constexpr (requires { request.map(); }) return request.map().name();
  if constexpr (requires { request.name(); }) return request.name();
  return {};
}

// Throws for files that cannot be read, and for a token that would cross a network unencrypted.
std::shared_ptr<grpc::Channel> open_channel(const std::string& address, const Access& access);

struct Connection {
  // Throws the failure, in words for users.
  void check(const grpc::Status& status) const;
  // Throws if the daemon is so old that it would ignore a part of the request. Call it before sending any.
  void check_understood(const google::protobuf::Message& request);

  // Makes a call about a map, and again for a few seconds if its replica goes away or is not ready.
  using Attempt = std::function<grpc::Status(grpc::ClientContext&)>;
  grpc::Status with_retries(const std::string& map, const Attempt& attempt);
  bool is_connected() const;

  template <class Stub, class Request, class Response>
  Response ask(Stub& stub, grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
               const Request& request) {
    check_understood(request);
    Response response;
    check(with_retries(map_of(request), [&](grpc::ClientContext& context) {
      return (stub.*method)(&context, request, &response);
    }));
    return response;
  }

  // Visits each message of the reply, and calls `restart` whenever that begins. If `visit` throws, dropping
  // the context cancels the call.
  template <class Stub, class Request, class Response, class Restart, class Visit>
  void listen(Stub& stub,
              std::unique_ptr<grpc::ClientReader<Response>> (Stub::*method)(grpc::ClientContext*,
                                                                            const Request&),
              const Request& request, Restart restart, Visit visit) {
    check_understood(request);
    check(with_retries(map_of(request), [&](grpc::ClientContext& context) {
      restart();
      const auto reader = (stub.*method)(&context, request);
      for (Response response; reader->Read(&response);) visit(response);
      return reader->Finish();
    }));
  }

  // The latest revision of each map that this process has heard of. It never reads an earlier one.
  std::map<std::string, std::uint64_t> revisions;
  bool was_connected = false;
  bool refuses_unknown_fields = false;  // as far as is known
  std::shared_ptr<grpc::Channel> channel;
  std::string address;
  bool uses_tls = false;
  std::unique_ptr<daemon::Server> own_server;  // instead of an address
  std::unique_ptr<v1::SearchService::Stub> search;
  std::unique_ptr<v1::AdminService::Stub> admin;
};

using SearchStub = v1::SearchService::Stub;
using AdminStub = v1::AdminService::Stub;

}  // namespace astar::cli
