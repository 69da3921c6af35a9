#include "daemon/viewer/viewer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "daemon/http/http_caller.h"
#include "daemon/service/methods.h"
#include "daemon/viewer/records.h"
#include "solver/fail.h"

namespace astar::daemon::viewer {
namespace {

// Calls from all pages at once. They leave most of the listener's threads to the other routes.
constexpr std::size_t kMaxCalls = 48;
constexpr std::size_t kMaxQueryBytes = std::size_t{64} << 10U;

// One call from the page.
class PageCall {
 public:
  PageCall(Resources& resources, http::Exchange& exchange) : resources_(resources), exchange_(exchange) {}

  template <class Request, class Out>
  grpc::Status forward(const Method<Request, Out>& method) {
    const std::string body = exchange_.read_body(kMaxQueryBytes);
    const std::vector<NamedBytes> records = split_records(body);
    if (records.size() != 1 || records[0].name != kMessageRecord) reject("this call takes one message");
    Request request;
    parse_json(records[0].bytes, request);
    return serve(method, request);
  }

  // Each message of an upload comes after the lists of its chunk.
  template <class Request, class Out>
  grpc::Status forward(const Method<std::function<bool(Request&)>, Out>& method) {
    return serve(method, [this, next = std::size_t{0}](Request& request) mutable {
      v1::MapChunk columns;
      while (next < upload().size()) {
        const NamedBytes& record = upload()[next++];
        if (record.name == kMessageRecord) {
          request.Clear();
          parse_json(record.bytes, request);
          request.mutable_chunk()->MergeFrom(columns);
          return true;
        }
        read_column(record, columns);
      }
      return false;
    });
  }

  bool send(std::string_view records) { return exchange_.stream("application/octet-stream", records); }

 private:
  template <class In, class Out>
  grpc::Status serve(const Method<In, Out>& method, const std::type_identity_t<In>& in) {
    const auto reply = [this](const auto& response) {
      std::string records;
      append_message(response, records);
      if constexpr (requires { response.chunk(); }) note_streets(response.chunk(), records);
      return send(records);
    };
    http::HttpCaller caller(exchange_);
    if constexpr (std::is_base_of_v<google::protobuf::Message, Out>) {
      Out response;
      grpc::Status status = method.serve(resources_, caller, in, response);
      if (status.ok()) reply(response);
      return status;
    } else {
      return method.serve(resources_, caller, in, reply);
    }
  }

  void note_streets(const v1::MapChunk& chunk, std::string& records) {
    if (chunk.has_shape()) plan_bytes_ = chunk.shape().graph().streets().plan_bytes();
    street_plan_ += chunk.street_plan();
    if (!chunk.street_plan().empty() && street_plan_.size() == plan_bytes_)
      append_bends(street_plan_, records);
  }

  // It is read only when a handler asks, so that nobody fills memory before their token has been accepted.
  const std::vector<NamedBytes>& upload() {
    if (!upload_) {
      upload_body_ = exchange_.read_body(http::kMaxUploadBytes, [this](std::size_t bytes) {
        resources_.maps.reserve(upload_memory_, bytes);
      });
      upload_ = split_records(upload_body_);
    }
    return *upload_;
  }

  Resources& resources_;
  http::Exchange& exchange_;
  Quota::Share upload_memory_ = resources_.maps.begin_upload();
  std::string street_plan_;  // of a download, so far
  std::size_t plan_bytes_ = 0;
  std::string upload_body_;
  std::optional<std::vector<NamedBytes>> upload_;
};

void answer(Resources& resources, http::Exchange& exchange,
            const std::function<grpc::Status(PageCall&)>& run) {
  PageCall call(resources, exchange);
  grpc::Status status;
  try {
    if (!std::ranges::all_of(exchange.header("Authorization"), [](char c) { return c >= ' ' && c <= '~'; })) {
      reject("the token has characters that no token has");
    }
    status = run(call);
  } catch (const std::exception&) {
    status = status_of_current_exception();
  }
  std::string record;
  append_record(fmt::format("status:{}", static_cast<int>(status.error_code())), status.error_message(),
                record);
  call.send(record);
}

}  // namespace

void add_bridge(http::Listener& listener, Server& server) {
  const auto calls = std::make_shared<Quota>(kMaxCalls);
  const auto add = [&](std::string_view name, const std::function<grpc::Status(PageCall&)>& run) {
    listener.route(
        "POST", fmt::format("/api/{}", name), http::Audience::own_site,
        [&server, calls, run](http::Exchange& exchange) {
          Quota::Share place(*calls);
          if (place.resize(1)) return answer(server.resources(), exchange, run);
          exchange.reply(http::error_reply(
              503, fmt::format("astard is at its limit of {} HTTP streams; try again", kMaxCalls)));
        });
  };
  const auto forward = [&](const auto&... methods) {
    (add(methods.name, [method = methods](PageCall& call) { return call.forward(method); }), ...);
  };
  forward(kDownloadMap, kStreamSearch, kReach, kPlanFleet, kUploadMap, kPutMap);
}

}  // namespace astar::daemon::viewer
