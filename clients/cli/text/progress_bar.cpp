#include "clients/cli/text/progress_bar.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace astar::cli {
namespace {

constexpr std::chrono::milliseconds kQuietStart{300};
constexpr std::chrono::milliseconds kRedrawEvery{80};
constexpr std::string_view kEraseLine = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar(std::string_view label) : label_(label), due_(began_ + kQuietStart) {}

void ProgressBar::show(double fraction) {
  const auto now = Clock::now();
  if (!terminal_.interactive || now < due_) return;
  due_ = now + kRedrawEvery;

  const double seconds = std::chrono::duration<double>(now - began_).count();
  std::string figures = fmt::format("{:3.0f}%", 100 * fraction);
  if (fraction > 0.02)
    figures += fmt::format("  {:.0f} s left", std::ceil(seconds * (1 - fraction) / fraction));
  const int length = std::clamp(terminal_.columns - display_width(label_) - 22, 0, 40);
  const auto filled = static_cast<int>(std::clamp(fraction, 0.0, 1.0) * length);
  std::fflush(stdout);
  fmt::print(stderr, "{}{} {:█<{}}{} {}", kEraseLine, label_, "", filled,
             terminal_.paint(Tone::faint, fmt::format("{:░<{}}", "", length - filled)), figures);
  visible_ = true;
}

void ProgressBar::hide() {
  if (!visible_) return;
  std::fwrite(kEraseLine.data(), 1, kEraseLine.size(), stderr);
  visible_ = false;
  due_ = began_;
}

}  // namespace astar::cli
