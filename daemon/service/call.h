#pragma once

#include <grpcpp/support/status.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "daemon/service/caller.h"
#include "daemon/service/resources.h"
#include "solver/fail.h"
#include "solver/method/options.h"
#include "wire/status.h"

namespace astar::daemon {

// One call in progress. Any of its threads may use it.
class Call {
 public:
  // Admits a call, runs its handler, and turns what that throws into a status.
  static grpc::Status serve(Resources& resources, Caller& caller, std::string_view method, Right needed,
                            const std::function<void(Call&)>& handler);

  Resources& resources() const { return resources_; }

  // For a transport that needs the very revision that it is answered on: handlers then search this one.
  void pin(Snapshot revision) { pinned_ = std::move(revision); }
  const Snapshot& pinned() const { return pinned_; }

  bool cancelled() { return caller_.cancelled(); }
  std::function<bool()> cancel_check() {
    return [this] { return cancelled(); };
  }
  // It throws once this call is cancelled.
  Checkpoint checkpoint() {
    return [this] {
      if (cancelled()) fail(Fault::cancelled, "the call was cancelled");
    };
  }
  Options cancellable(Options options) {
    options.checkpoint = checkpoint();
    return options;
  }
  void cancel() { caller_.cancel(); }
  std::shared_ptr<grpc::ClientContext> onward_context() { return caller_.onward_context(); }

  // Reads from a Reader or writes to a Writer. Returns false when the client has finished, has gone, or has
  // stalled for too long.
  bool transfer(const auto& stream, auto& message) {
    const StallWatch::Wait wait(resources_.stalls, [this] { cancel(); });
    return stream(message);
  }
  void write(const auto& out, const auto& message) {
    if (!transfer(out, message)) fail(Fault::cancelled, "the call was cancelled");
  }

 private:
  Call(Resources& resources, Caller& caller) : resources_(resources), caller_(caller) {}

  Resources& resources_;
  Caller& caller_;
  Snapshot pinned_;
};

// Throws UNAUTHENTICATED or PERMISSION_DENIED if there are tokens, and the caller's does not grant the right.
void check_right(const Tokens* tokens, const Caller& caller, Right needed);

// A plugin's words, or a file's name, made fit for a string field. Clients cannot read a message without it.
std::string as_utf8(std::string text);

// Only inside a catch block.
grpc::Status status_of_current_exception();

}  // namespace astar::daemon
