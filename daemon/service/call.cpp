#include "daemon/service/call.h"

#include <fmt/core.h>

#include <algorithm>
#include <new>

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

void check_right(const Tokens* tokens, const Caller& caller, Right needed) {
  if (tokens == nullptr) return;
  const std::string_view authorization = caller.authorization();
  const std::optional<Right> right = tokens->right_of(authorization);
  if (!right) {
    throw wire::StatusError(grpc::StatusCode::UNAUTHENTICATED,
                            authorization.empty() ? "this daemon needs a bearer token"
                                                  : "this daemon does not accept that token");
  }
  if (*right < needed) {
    throw wire::StatusError(grpc::StatusCode::PERMISSION_DENIED,
                            "that token may search, but this call needs an admin token");
  }
}

grpc::Status Call::serve(Resources& resources, Caller& caller, std::string_view method, Right needed,
                         const std::function<void(Call&)>& handler) {
  const Clock::time_point began = Clock::now();
  grpc::Status outcome;
  try {
    check_right(resources.tokens, caller, needed);
    if (resources.stopping) throw wire::StatusError(grpc::StatusCode::UNAVAILABLE, "the daemon is stopping");
    caller.admit();
    Quota::Share place(resources.pool.calls());
    if (!place.resize(1)) {
      fail(Fault::over_limit, "the daemon is at its limit of {} calls; try again", resources.limits.calls);
    }
    Call call(resources, caller);
    handler(call);
  } catch (const std::exception&) {
    outcome = status_of_current_exception();
    resources.log(severity_of(outcome.error_code()), fmt::format("{}: {}", method, outcome.error_message()));
  }
  resources.meter.call_ended(method, outcome.error_code(), Clock::now() - began);
  return outcome;
}

}  // namespace astar::daemon
