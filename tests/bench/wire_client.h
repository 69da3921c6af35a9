// A stock gRPC client of the daemon, whose calls throw when they fail.
#pragma once

#include <grpcpp/create_channel.h>

#include <memory>
#include <string>

#include "astar/v1/admin_service.grpc.pb.h"
#include "astar/v1/search_service.grpc.pb.h"
#include "solver/fail.h"
#include "wire/map_chunks.h"

namespace bench {

using namespace astar;

inline void check(const grpc::Status& status) {
  if (!status.ok()) reject("a call failed: {}", status.error_message());
}

inline std::shared_ptr<grpc::Channel> connect(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

struct Client {
  explicit Client(const std::string& address)
      : search(v1::SearchService::NewStub(connect(address))),
        admin(v1::AdminService::NewStub(connect(address))) {}

  std::string upload(const Map& map) const {
    grpc::ClientContext context;
    v1::UploadMapResponse response;
    const auto writer = search->UploadMap(&context, &response);
    wire::write_chunks(map, [&](v1::MapChunk& chunk) {
      v1::UploadMapRequest request;
      request.mutable_chunk()->Swap(&chunk);
      return writer->Write(request);
    });
    writer->WritesDone();
    check(writer->Finish());
    return response.map().name();
  }

  v1::Result solve(const v1::SearchRequest& request) const {
    grpc::ClientContext context;
    v1::SearchResponse response;
    check(search->Search(&context, request, &response));
    if (response.result().outcome() != v1::OUTCOME_FOUND) reject("no path was found");
    return std::move(*response.mutable_result());
  }

  std::unique_ptr<v1::SearchService::Stub> search;
  std::unique_ptr<v1::AdminService::Stub> admin;
};

template <class Response, class Visit>
void read_all(std::unique_ptr<grpc::ClientReader<Response>> reader, Visit visit) {
  for (Response response; reader->Read(&response);) visit(response);
  check(reader->Finish());
}

}  // namespace bench
