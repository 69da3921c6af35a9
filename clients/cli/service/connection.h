#pragma once

#include <memory>
#include <string>

#include "astar/v1/admin_service.grpc.pb.h"
#include "astar/v1/search_service.grpc.pb.h"
#include "clients/cli/service/service.h"
#include "daemon/server.h"

namespace astar::cli {

struct Connection {
  // Throws the failure, in words for users.
  void check(const grpc::Status& status) const;

  template <class Stub, class Request, class Response>
  Response ask(Stub& stub, grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
               const Request& request) const {
    grpc::ClientContext context;
    Response response;
    check((stub.*method)(&context, request, &response));
    return response;
  }

  // Visits each message of the reply. If `visit` throws, dropping the context cancels the call.
  template <class Stub, class Request, class Response, class Visit>
  void listen(Stub& stub,
              std::unique_ptr<grpc::ClientReader<Response>> (Stub::*method)(grpc::ClientContext*,
                                                                            const Request&),
              const Request& request, Visit visit) const {
    grpc::ClientContext context;
    const auto reader = (stub.*method)(&context, request);
    for (Response response; reader->Read(&response);) visit(response);
    check(reader->Finish());
  }

  std::string address;
  std::unique_ptr<daemon::Server> own_server;  // instead of an address
  std::unique_ptr<v1::SearchService::Stub> search;
  std::unique_ptr<v1::AdminService::Stub> admin;
};

using SearchStub = v1::SearchService::Stub;
using AdminStub = v1::AdminService::Stub;

// The fields of a MapInfo that a shape tells.
MapInfo info_from(const v1::MapShape& shape);

}  // namespace astar::cli
