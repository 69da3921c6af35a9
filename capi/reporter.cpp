#include "capi/reporter.h"

#include "solver/fail.h"

namespace astar::capi {

void Reporter::report(double fraction) {
  constexpr auto kInterval = std::chrono::milliseconds(50);
  if (callback_ == nullptr) return;
  const Clock::time_point now = Clock::now();
  if (!last_call_) last_call_ = now;
  if (now - *last_call_ >= kInterval) call(fraction);
}

void Reporter::follow(const std::function<void(const std::function<bool(double)>&)>& work) {
  if (callback_ == nullptr) return work(nullptr);
  call(0);
  work([this](double fraction) {
    report(fraction);
    return true;
  });
  callback_(user_, 1);  // the work is done, so there is nothing left to cancel
}

void Reporter::call(double fraction) {
  if (callback_(user_, fraction) != 0) fail(Fault::cancelled, "the progress callback cancelled the call");
  last_call_ = Clock::now();
}

}  // namespace astar::capi
