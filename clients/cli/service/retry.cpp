#include <grpcpp/channel.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "clients/cli/service/connection.h"
#include "clients/cli/service/freeze_watch.h"

namespace astar::cli {
namespace {

// A balancer resets or ends the stream of a replica that dies: CANCELLED, UNKNOWN or INTERNAL.
bool may_pass(const grpc::Status& status) {
  return status.error_code() == grpc::StatusCode::UNAVAILABLE ||
         status.error_code() == grpc::StatusCode::CANCELLED ||
         status.error_code() == grpc::StatusCode::UNKNOWN ||
         (status.error_code() == grpc::StatusCode::INTERNAL &&
          status.error_message().find("RST_STREAM") != std::string::npos);
}

bool fits_a_header(const std::string& name) {
  constexpr std::size_t kLongest = 128;
  return !name.empty() && name.size() <= kLongest &&
         std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; });
}

}  // namespace

bool Connection::is_connected() const { return channel->GetState(false) == GRPC_CHANNEL_READY; }

grpc::Status Connection::with_retries(const std::string& map, const Attempt& attempt) {
  constexpr std::chrono::seconds kPatience(5);
  constexpr int kRetries = 11;  // whose pauses add up to about as long
  std::chrono::milliseconds pause(10);
  const std::jthread watch = watch_for_freeze(address);
  for (int retry = 0;; ++retry) {
    grpc::ClientContext context;
    // A balancer may choose the replica by this. A retry leaves it out, so that it can reach another.
    if (retry == 0 && !own_server && fits_a_header(map)) context.AddMetadata("astar-map", map);
    grpc::Status status = attempt(context);
    if (own_server) return status;
    // If the command has never reached the daemon, there is probably none, and retries would delay the error.
    was_connected = was_connected || is_connected();
    if (!may_pass(status) || !was_connected || retry == kRetries) return status;
    std::this_thread::sleep_for(pause);
    // Each attempt to connect to a frozen daemon would take gRPC twenty seconds to give up.
    if (!channel->WaitForConnected(std::chrono::system_clock::now() + kPatience)) return status;
    pause = std::min<std::chrono::milliseconds>(2 * pause, std::chrono::seconds(1));
  }
}

}  // namespace astar::cli
