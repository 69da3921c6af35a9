#include "daemon/store/follower.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

namespace astar::daemon {
namespace {

constexpr std::chrono::milliseconds kReconnectPause(200);
// How soon the thread notices that it should stop, and how soon it comes back to a busy map.
constexpr std::chrono::milliseconds kIdlePatience(100);
constexpr std::chrono::milliseconds kBusyPatience(2);

}  // namespace

Follower::Follower(Database& database, Replica replica, Log log)
    : database_(database),
      replica_(std::move(replica)),
      log_(std::move(log)),
      feed_(database.listen()),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Follower::run(const std::stop_token& stop) {
  for (bool lost = false; !stop.stop_requested();) {
    try {
      if (lost) {
        feed_ = database_.listen();
        lost = false;
        replica_.set_outage({});
        log_(Severity::info, "the database is back");
        follow_feed(stop, true);
      } else {
        follow_feed(stop, false);
      }
    } catch (const std::exception& error) {
      feed_.reset();
      replica_.set_outage(error.what());
      if (!std::exchange(lost, true)) {
        log_(Severity::error, fmt::format("{}; maps in memory still answer, and changes fail", error.what()));
      }
      std::this_thread::sleep_for(kReconnectPause);
    }
  }
}

void Follower::follow_feed(const std::stop_token& stop, bool catch_up) {
  std::map<std::string, std::uint64_t> behind;
  if (catch_up) {
    for (const std::string& name : replica_.names()) behind[name] = Notice::kAnyRevision;
  }
  while (!stop.stop_requested()) {
    for (const std::string& text : feed_->wait(behind.empty() ? kIdlePatience : kBusyPatience)) {
      const Notice notice = Notice::parse(text);
      behind[notice.name] = std::max(behind[notice.name], notice.revision);
    }
    std::erase_if(behind, [this](const auto& map) { return replica_.follow({map.first, map.second}); });
  }
}

}  // namespace astar::daemon
