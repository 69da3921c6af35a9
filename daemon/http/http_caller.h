#pragma once

#include <sys/socket.h>

#include <memory>
#include <thread>

#include "daemon/http/exchange.h"
#include "daemon/net/peer.h"
#include "daemon/service/caller.h"
#include "daemon/sleep.h"

namespace astar::daemon::http {

// The client of a call that came by HTTP. It cancels by closing its connection.
class HttpCaller final : public Caller {
 public:
  explicit HttpCaller(const Exchange& exchange) : exchange_(exchange) {}

  std::string_view authorization() const override { return exchange_.header("Authorization"); }
  bool cancelled() override { return has_hung_up(exchange_.socket()); }
  void cancel() override { shutdown(exchange_.socket(), SHUT_RDWR); }

  // The call's own thread will be waiting for gRPC, so another one watches the connection.
  std::shared_ptr<grpc::ClientContext> onward_context() override {
    struct Watched : grpc::ClientContext {
      std::jthread watcher;
    };
    const auto context = std::make_shared<Watched>();
    context->watcher = std::jthread([this, &context = *context](const std::stop_token& stop) {
      constexpr std::chrono::milliseconds kBetweenLooks(10);
      while (sleep_unless_stopped(kBetweenLooks, stop)) {
        if (cancelled()) return context.TryCancel();
      }
    });
    return context;
  }

 private:
  const Exchange& exchange_;
};

}  // namespace astar::daemon::http
