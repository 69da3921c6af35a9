#include "daemon/service/call.h"

#include <new>

#include "daemon/wire/status.h"

namespace astar::daemon {
namespace {

// A status of 8 KiB, once percent-encoded, reaches the client as RESOURCE_EXHAUSTED instead.
grpc::Status status(grpc::StatusCode code, std::string_view message) {
  return {code, fmt::format("{:.600}", message)};
}

Severity severity_of(grpc::StatusCode code) {
  if (code == grpc::StatusCode::INTERNAL) return Severity::error;
  return code == wire::code_of(Fault::heuristic) ? Severity::warning : Severity::debug;
}

}  // namespace

grpc::Status status_of_current_exception() {
  try {
    throw;
  } catch (const NameTaken& error) {
    return status(grpc::StatusCode::ALREADY_EXISTS, error.what());
  } catch (const StoreUnavailable& error) {
    return status(grpc::StatusCode::UNAVAILABLE, error.what());
  } catch (const PathTooLong& error) {
    return status(grpc::StatusCode::OUT_OF_RANGE, error.what());
  } catch (const Error& error) {
    return status(wire::code_of(error.fault()), error.what());
  } catch (const std::bad_alloc&) {
    return status(grpc::StatusCode::RESOURCE_EXHAUSTED, "the daemon is out of memory");
  } catch (const std::exception& error) {
    return status(grpc::StatusCode::INTERNAL, error.what());
  }
}

grpc::Status Call::serve(Resources& resources, grpc::ServerContext& context, std::string_view method,
                         const std::function<void(Call&)>& handler) {
  try {
    Quota::Share place(resources.pool.calls());
    if (!place.resize(1)) {
      fail(Fault::over_limit, "the daemon is at its limit of {} calls; try again", resources.limits.calls);
    }
    Call call(resources, context);
    handler(call);
    return grpc::Status::OK;
  } catch (const std::exception&) {
    grpc::Status failure = status_of_current_exception();
    resources.log(severity_of(failure.error_code()), fmt::format("{}: {}", method, failure.error_message()));
    return failure;
  }
}

// Asking waits on the call's completion queue, and gRPC lets only six threads do that at once.
bool Call::cancelled() {
  const std::scoped_lock lock(asking_);
  return context_.IsCancelled();
}

}  // namespace astar::daemon
