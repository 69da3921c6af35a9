#include "daemon/service/call.h"

#include <algorithm>
#include <new>
#include <utility>

#include "daemon/security/admission.h"
#include "daemon/service/last_reply.h"
#include "readers/text.h"
#include "wire/status.h"

namespace astar::daemon {
namespace {

// A status of 8 KiB, once percent-encoded, reaches the client as RESOURCE_EXHAUSTED instead.
grpc::Status status(grpc::StatusCode code, std::string_view message) {
  return {code, as_utf8(fmt::format("{:.600}", message))};
}

Severity severity_of(grpc::StatusCode code) {
  if (code == grpc::StatusCode::INTERNAL) return Severity::error;
  return code == wire::code_of(Fault::heuristic) ? Severity::warning : Severity::debug;
}

}  // namespace

std::string as_utf8(std::string text) {
  if (!formats::is_utf8(text))
    std::ranges::replace_if(text, [](unsigned char byte) { return byte >= 0x80; }, '?');
  return text;
}

grpc::Status status_of_current_exception() {
  try {
    throw;
  } catch (const NameTaken& error) {
    return status(grpc::StatusCode::ALREADY_EXISTS, error.what());
  } catch (const StoreUnavailable& error) {
    return status(grpc::StatusCode::UNAVAILABLE, error.what());
  } catch (const wire::StatusError& error) {
    return status(error.code(), error.what());
  } catch (const Error& error) {
    return status(wire::code_of(error.fault()), error.what());
  } catch (const std::bad_alloc&) {
    return status(grpc::StatusCode::RESOURCE_EXHAUSTED, "the daemon is out of memory");
  } catch (const std::exception& error) {
    return status(grpc::StatusCode::INTERNAL, error.what());
  }
}

grpc::Status Call::serve(Resources& resources, grpc::ServerContext& context, std::string_view method,
                         Right needed, const std::function<void(Call&)>& handler) {
  const Clock::time_point began = Clock::now();
  grpc::Status outcome;
  Quota::Share thread(resources.call_threads);
  try {
    if (resources.tokens != nullptr) check_right(*resources.tokens, context, needed);
    Quota::Share place(resources.pool.calls());
    if (!place.resize(1)) {
      fail(Fault::over_limit, "the daemon is at its limit of {} calls; try again", resources.limits.calls);
    }
    if (!thread.resize(1)) fail(Fault::over_limit, "clients have left too many replies unread; try again");
    Call call(resources, context);
    handler(call);
  } catch (const std::exception&) {
    outcome = status_of_current_exception();
    resources.log(severity_of(outcome.error_code()), fmt::format("{}: {}", method, outcome.error_message()));
  }
  resources.meter.call_ended(method, outcome.error_code(), Clock::now() - began);
  watch_last_reply(resources.stalls, context, std::move(thread));
  return outcome;
}

// Asking waits on the call's completion queue, and gRPC lets only six threads do that at once.
bool Call::cancelled() {
  const std::scoped_lock lock(asking_);
  return context_.IsCancelled();
}

}  // namespace astar::daemon
