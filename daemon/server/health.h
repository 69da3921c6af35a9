#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <string>

#include "daemon/server/grpc_caller.h"
#include "daemon/sleep.h"
#include "health.grpc.pb.h"

namespace astar::daemon {

// The standard health service. gRPC's own starts threads that poll every connection beside ours, which slows
// each short search. This one takes no place in the pool, so it always answers.
class Health final : public grpc::health::v1::Health::Service {
  using Request = grpc::health::v1::HealthCheckRequest;
  using Response = grpc::health::v1::HealthCheckResponse;

 public:
  explicit Health(GrpcScope& scope) : scope_(scope) {}

  grpc::Status Check(grpc::ServerContext* context, const Request* request, Response* response) override {
    return GrpcCaller::serve(scope_, context, [&](GrpcCaller&) {
      *response = status_of(request->service());
      if (response->status() != Response::SERVICE_UNKNOWN) return grpc::Status::OK;
      return grpc::Status(grpc::StatusCode::NOT_FOUND, "no such service");
    });
  }

  grpc::Status List(grpc::ServerContext* context, const grpc::health::v1::HealthListRequest* /*request*/,
                    grpc::health::v1::HealthListResponse* response) override {
    return GrpcCaller::serve(scope_, context, [&](GrpcCaller&) {
      for (const char* service : kServices) (*response->mutable_statuses())[service] = status_of(service);
      return grpc::Status::OK;
    });
  }

  grpc::Status Watch(grpc::ServerContext* context, const Request* request,
                     grpc::ServerWriter<Response>* out) override {
    return GrpcCaller::serve(scope_, context,
                             [&](GrpcCaller& caller) { return watch(caller, request->service(), *out); });
  }

 private:
  static constexpr std::array kServices = {"", "astar.v1.SearchService", "astar.v1.AdminService"};

  // The stream stays open while the daemon drains, since a client reopens one that ends at once.
  grpc::Status watch(GrpcCaller& caller, const std::string& service,
                     grpc::ServerWriter<Response>& out) const {
    const auto send = [&](const Response& response) {
      const StallWatch::Wait wait(scope_.resources.stalls, [&caller] { caller.cancel(); });
      out.Write(response);
    };
    Quota::Share place(scope_.watchers);
    if (!scope_.drain.finished.stop_requested()) {
      caller.keep_connection();
      const Response first = status_of(service);
      send(first);
      // On this code alone, a client stops watching and goes on using the daemon.
      if (!place.resize(1))
        return {grpc::StatusCode::UNIMPLEMENTED, "too many clients are watching health; use Check"};
      if (first.status() == Response::SERVING && wait_for(scope_.drain.unready, caller))
        send(status_of(service));
      wait_for(scope_.drain.finished, caller);
    }
    return {grpc::StatusCode::UNAVAILABLE, "the daemon is stopping"};
  }

  // Returns false if the client goes first.
  static bool wait_for(const std::stop_source& event, Caller& caller) {
    constexpr std::chrono::milliseconds kBetweenChecks(500);
    while (sleep_unless_stopped(kBetweenChecks, event.get_token())) {
      if (caller.cancelled()) return false;
    }
    return true;
  }

  Response status_of(const std::string& service) const {
    Response response;
    response.set_status(scope_.drain.unready.stop_requested() ? Response::NOT_SERVING : Response::SERVING);
    if (std::ranges::find(kServices, service) == kServices.end())
      response.set_status(Response::SERVICE_UNKNOWN);
    return response;
  }

  GrpcScope& scope_;
};

}  // namespace astar::daemon
