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
constexpr std::chrono::seconds kPollInterval(1);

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
      }
      follow_feed(stop);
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

void Follower::follow_feed(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  std::map<std::string, std::uint64_t> behind;
  for (const std::string& name : replica_.poll()) behind[name] = Notice::kAnyRevision;
  Clock::time_point next_poll = Clock::now() + kPollInterval;
  // The last poll found a change, and no notice of any kind has come since.
  bool notice_is_due = false;
  while (!stop.stop_requested()) {
    if (Clock::now() >= next_poll) {
      if (notice_is_due && !std::exchange(has_warned_, true)) {
        log_(Severity::warning,
             "the database's notifications do not arrive, as behind a pooler in transaction mode; other "
             "replicas' changes take up to a second to be seen");
      }
      for (const std::string& name : replica_.poll()) {
        if (behind.insert_or_assign(name, Notice::kAnyRevision).second) notice_is_due = true;
      }
      next_poll = Clock::now() + kPollInterval;
    }
    for (const std::string& text : feed_->wait(behind.empty() ? kIdlePatience : kBusyPatience)) {
      const Notice notice = Notice::parse(text);
      behind[notice.name] = std::max(behind[notice.name], notice.revision);
      notice_is_due = false;
    }
    std::erase_if(behind, [this](const auto& map) { return replica_.follow({map.first, map.second}); });
  }
}

}  // namespace astar::daemon
