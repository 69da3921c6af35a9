#include "daemon/viewer/bridge.h"

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include <algorithm>
#include <functional>
#include <mutex>
#include <utility>

#include "astar/v1/admin_service.grpc.pb.h"
#include "astar/v1/search_service.grpc.pb.h"
#include "daemon/service/call.h"
#include "daemon/viewer/dropped_files.h"
#include "daemon/viewer/records.h"
#include "solver/fail.h"
#include "wire/map_chunks.h"

namespace astar::daemon::viewer {
namespace {

using SearchStub = v1::SearchService::Stub;
using AdminStub = v1::AdminService::Stub;

constexpr std::size_t kMaxQueryBytes = std::size_t{64} << 10U;
constexpr std::size_t kMaxUploadBytes = std::size_t{256} << 20U;

void sign(grpc::ClientContext& context, const std::string& authorization) {
  // gRPC aborts on other bytes.
  if (!std::ranges::all_of(authorization, [](char byte) { return byte >= ' ' && byte <= '~'; })) {
    reject("the token has characters that no token has");
  }
  if (!authorization.empty()) context.AddMetadata("authorization", authorization);
}

// One call on its way through.
struct Relay {
  template <class Request>
  Request request() const {
    if (records.size() != 1 || records[0].name != kMessageRecord) reject("this call takes one message");
    Request request;
    parse_json(records[0].bytes, request);
    return request;
  }

  template <class Response>
  bool reply(Response& response) const {
    std::string bytes;
    append_message(response, bytes);
    return write(bytes);
  }

  std::vector<NamedBytes> records;
  const http::Write& write;
  grpc::ClientContext context;
};

template <class Stub, class Request, class Response>
grpc::Status forward(Relay& relay, Stub& stub,
                     grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*)) {
  Response response;
  grpc::Status status = (stub.*method)(&relay.context, relay.request<Request>(), &response);
  if (status.ok()) relay.reply(response);
  return status;
}

template <class Stub, class Request, class Response>
grpc::Status forward(Relay& relay, Stub& stub,
                     std::unique_ptr<grpc::ClientReader<Response>> (Stub::*method)(grpc::ClientContext*,
                                                                                   const Request&)) {
  const auto reader = (stub.*method)(&relay.context, relay.request<Request>());
  // A search reports on a timer, so a closed tab is noticed within one interval.
  for (Response response; reader->Read(&response);) {
    if (!relay.reply(response)) relay.context.TryCancel();
  }
  return reader->Finish();
}

template <class Stub, class Request, class Response>
using Upload = std::unique_ptr<grpc::ClientWriter<Request>> (Stub::*)(grpc::ClientContext*, Response*);

// `produce` is given the writer. If it throws, the call is cancelled and nothing is kept.
template <class Stub, class Request, class Response, class Produce>
grpc::Status upload(Relay& relay, Server& server, Upload<Stub, Request, Response> method, Produce produce) {
  Stub stub(server.upload_channel());
  Response response;
  const auto writer = (stub.*method)(&relay.context, &response);
  try {
    produce(*writer);
  } catch (const std::exception&) {
    relay.context.TryCancel();
    static_cast<void>(writer->Finish());
    throw;
  }
  writer->WritesDone();
  grpc::Status status = writer->Finish();
  if (status.ok()) relay.reply(response);
  return status;
}

template <class Stub, class Request, class Response>
grpc::Status forward(Relay& relay, Server& server, Upload<Stub, Request, Response> method) {
  return upload(relay, server, method, [&relay](grpc::ClientWriter<Request>& writer) {
    v1::MapChunk columns;
    for (const NamedBytes& record : relay.records) {
      if (record.name != kMessageRecord) {
        read_column(record, columns);
        continue;
      }
      Request request;
      parse_json(record.bytes, request);
      request.mutable_chunk()->MergeFrom(std::exchange(columns, {}));
      if (!writer.Write(request)) return;
    }
  });
}

class Bridge {
 public:
  explicit Bridge(Server& server) : server(server), search(server.channel()) {}

  // Nobody gets to fill memory with an upload before the services have accepted their token.
  grpc::Status admit(const std::string& authorization) {
    grpc::ClientContext context;
    sign(context, authorization);
    v1::ListHeuristicsResponse unused;
    return search.ListHeuristics(&context, {}, &unused);
  }

  // UploadMap for a map that is still a file.
  grpc::Status read_files(Relay& relay) {
    // A map counts against the daemon's memory only once it is uploaded, so only one may be short of that.
    const std::scoped_lock lock(reading_);
    const Map map = read_dropped_files(relay.records);
    return upload(relay, server, &SearchStub::UploadMap,
                  [&map](grpc::ClientWriter<v1::UploadMapRequest>& writer) {
                    v1::UploadMapRequest request;
                    wire::write_chunks(map, [&](v1::MapChunk& chunk) {
                      *request.mutable_chunk() = std::move(chunk);
                      return writer.Write(request);
                    });
                  });
  }

  Server& server;
  SearchStub search;

 private:
  std::mutex reading_;
};

template <class Step>
grpc::Status attempt(Step step) {
  try {
    return step();
  } catch (const std::exception&) {
    return status_of_current_exception();
  }
}

void write_status(const grpc::Status& status, const http::Write& write) {
  std::string bytes;
  append_record(fmt::format("status:{}", static_cast<int>(status.error_code())), status.error_message(),
                bytes);
  write(bytes);
}

http::Stream accept(Bridge& bridge, const http::Post& post, std::size_t max_bytes,
                    const std::function<grpc::Status(Relay&)>& call) {
  std::string body;
  const grpc::Status taken = attempt([&] {
    grpc::Status admitted = max_bytes > kMaxQueryBytes ? bridge.admit(post.authorization) : grpc::Status::OK;
    if (admitted.ok()) body = post.read_body(max_bytes);
    return admitted;
  });
  if (!taken.ok()) return [taken](const http::Write& write) { write_status(taken, write); };

  // Shared, because the listener copies a stream.
  return [call, authorization = post.authorization,
          body = std::make_shared<const std::string>(std::move(body))](const http::Write& write) {
    const grpc::Status status = attempt([&] {
      Relay relay{split_records(*body), write};
      sign(relay.context, authorization);
      return call(relay);
    });
    write_status(status, write);
  };
}

}  // namespace

void add_bridge(http::Listener& listener, Server& server) {
  const auto bridge = std::make_shared<Bridge>(server);
  const auto add = [&](const std::string& name, std::size_t max_bytes,
                       const std::function<grpc::Status(Relay&)>& call) {
    listener.stream("/api/" + name, [bridge, max_bytes, call](const http::Post& post) {
      return accept(*bridge, post, max_bytes, call);
    });
  };
  const auto on_search = [bridge](auto method) {
    return [bridge, method](Relay& relay) { return forward(relay, bridge->search, method); };
  };
  add("ListHeuristics", kMaxQueryBytes, on_search(&SearchStub::ListHeuristics));
  add("ListMaps", kMaxQueryBytes, on_search(&SearchStub::ListMaps));
  add("DownloadMap", kMaxQueryBytes, on_search(&SearchStub::DownloadMap));
  add("StreamSearch", kMaxQueryBytes, on_search(&SearchStub::StreamSearch));
  add("ReleaseMap", kMaxQueryBytes, on_search(&SearchStub::ReleaseMap));
  add("UploadMap", kMaxUploadBytes,
      [&server](Relay& relay) { return forward(relay, server, &SearchStub::UploadMap); });
  add("PutMap", kMaxUploadBytes,
      [&server](Relay& relay) { return forward(relay, server, &AdminStub::PutMap); });
  add("ReadFiles", kMaxUploadBytes, [bridge](Relay& relay) { return bridge->read_files(relay); });
}

}  // namespace astar::daemon::viewer
