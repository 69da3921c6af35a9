#include "clients/cli/draw/animation.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

#include "clients/cli/text/numbers.h"

namespace astar::cli {
namespace {

constexpr std::chrono::milliseconds kFrameTime{33};
// Each frame shows this share more expansions than there have been: ten times as many every 1.5 s.
constexpr double kGrowthPerFrame = 0.05;

// Without wrapping, a line that is too long cannot upset the count of lines to go back over.
constexpr std::string_view kTakeTerminal = "\x1b[?25l\x1b[?7l";
constexpr std::string_view kRestoreTerminal = "\x1b[0m\x1b[J\x1b[?7h\x1b[?25h";

void restore_and_die(int signal) {
  [[maybe_unused]] const auto written =
      write(STDERR_FILENO, kRestoreTerminal.data(), kRestoreTerminal.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_interruption(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT}) std::signal(signal, handler);
}

void show(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

Animation::Animation(const Map& map, Exploration& exploration) : exploration_(exploration) {
  if (map.coordinates() != Coordinates::none && !map.has_depth()) drawing_.emplace(map, terminal_);
  on_interruption(restore_and_die);
  show(kTakeTerminal);
}

Animation::~Animation() {
  show(rewind().append(kRestoreTerminal));
  on_interruption(SIG_DFL);
}

void Animation::advance(const Event& event) {
  if (event.kind != EventKind::expanded || static_cast<double>(++expanded_) < next_frame_at_) return;
  const auto began = std::chrono::steady_clock::now();
  draw_frame(event);
  // Less than a pixel's worth of nodes would show nothing new.
  const auto so_far = static_cast<double>(expanded_);
  const double step = std::max(so_far * kGrowthPerFrame, drawing_ ? drawing_->nodes_per_pixel() : 0);
  next_frame_at_ = so_far + step;
  // While a frame holds a single expansion, give the eye time for each.
  std::this_thread::sleep_until(began + (step <= 1 ? 2 : 1) * kFrameTime);
}

void Animation::draw_frame(const Event& event) {
  const Scene& scene = exploration_.scene();
  const std::string frame =
      fmt::format("{}{} expanded · {} open · f = {}\n", drawing_ ? drawing_->render(scene) : "",
                  grouped(expanded_), grouped(scene.frontier.size()), rounded(event.f));
  // Drawing over the last frame, and erasing only what is left of it, avoids flicker.
  std::string text = rewind();
  for (const char letter : frame) {
    if (letter == '\n') text += "\x1b[K";
    text += letter;
  }
  show(text + "\x1b[J");
  lines_shown_ = std::ranges::count(frame, '\n');
}

std::string Animation::rewind() const {
  return lines_shown_ == 0 ? "" : fmt::format("\x1b[{}F", lines_shown_);
}

}  // namespace astar::cli
