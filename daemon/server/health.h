#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>

#include "astar/v1/admin_service.grpc.pb.h"
#include "astar/v1/search_service.grpc.pb.h"
#include "daemon/service/last_reply.h"
#include "daemon/service/resources.h"
#include "health.grpc.pb.h"

namespace astar::daemon {

// The standard health service. gRPC's own starts threads that poll every connection beside ours, and handing
// calls over from those slows each short search. Health takes no place in the pool, so it always answers.
class Health final : public grpc::health::v1::Health::Service {
  using Request = grpc::health::v1::HealthCheckRequest;
  using Response = grpc::health::v1::HealthCheckResponse;

 public:
  explicit Health(Resources& resources) : resources_(resources) {}

  // Reports NOT_SERVING from now on, which also ends every watch.
  void stop_serving() {
    const std::scoped_lock lock(mutex_);
    serving_ = false;
    changed_.notify_all();
  }

  grpc::Status Check(grpc::ServerContext* context, const Request* request, Response* response) override {
    watch_last_reply(resources_.stalls, *context);
    *response = status_of(request->service());
    if (response->status() == Response::SERVICE_UNKNOWN)
      return {grpc::StatusCode::NOT_FOUND, "no such service"};
    return grpc::Status::OK;
  }

  grpc::Status Watch(grpc::ServerContext* context, const Request* request,
                     grpc::ServerWriter<Response>* out) override {
    Quota::Share place(resources_.watchers);
    if (!place.resize(1))
      return {grpc::StatusCode::RESOURCE_EXHAUSTED, "too many clients are watching health"};
    const Response first = status_of(request->service());
    out->Write(first);
    while (is_serving_after(kCancelCheckInterval)) {
      if (context->IsCancelled()) return grpc::Status::CANCELLED;
    }
    if (first.status() == Response::SERVING) out->Write(status_of(request->service()));
    return {grpc::StatusCode::UNAVAILABLE, "the daemon is stopping"};
  }

 private:
  static constexpr std::chrono::milliseconds kCancelCheckInterval{200};

  bool is_serving_after(std::chrono::milliseconds wait) {
    std::unique_lock lock(mutex_);
    return !changed_.wait_for(lock, wait, [this] { return !serving_; });
  }

  Response status_of(const std::string& service) {
    Response response;
    if (service.empty() || service == v1::SearchService::service_full_name() ||
        service == v1::AdminService::service_full_name()) {
      const std::scoped_lock lock(mutex_);
      response.set_status(serving_ ? Response::SERVING : Response::NOT_SERVING);
    } else {
      response.set_status(Response::SERVICE_UNKNOWN);
    }
    return response;
  }

  Resources& resources_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool serving_ = true;
};

}  // namespace astar::daemon
