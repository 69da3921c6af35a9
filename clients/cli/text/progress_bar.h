#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "clients/cli/text/terminal.h"

namespace astar::cli {

// A bar on standard error. It shows only on a terminal, and only once the work has proved to be slow.
class ProgressBar {
 public:
  explicit ProgressBar(std::string_view label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { hide(); }

  // From 0 to 1.
  void show(double fraction);
  // Call it before printing anything else. The next `show` brings the bar back.
  void hide();

 private:
  using Clock = std::chrono::steady_clock;

  Terminal terminal_ = Terminal::of(stderr);
  std::string label_;
  Clock::time_point began_ = Clock::now();
  Clock::time_point due_;
  bool visible_ = false;
};

}  // namespace astar::cli
