#include "clients/cli/draw/animation.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "clients/cli/text/numbers.h"

namespace astar::cli {
namespace {

constexpr std::chrono::milliseconds kFrameTime{33};
// Each frame shows this share more expansions than there have been: ten times as many every 1.5 s.
constexpr double kGrowthPerFrame = 0.05;

// A fleet's steps take this long, unless the whole plan would then take longer than that.
constexpr std::chrono::milliseconds kStepTime{200};
constexpr std::chrono::milliseconds kPlanTime{15'000};

}  // namespace

Animation::Animation(const Map& map, Exploration& exploration) : exploration_(exploration) {
  if (map.coordinates() != Coordinates::none && !map.has_depth()) drawing_.emplace(map, terminal_);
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
  screen_.show(frame);
}

void animate(const Map& map, std::span<const std::vector<NodeId>> paths) {
  const Terminal terminal = Terminal::of(stderr);
  std::optional<TerminalMap> drawing;
  if (map.coordinates() != Coordinates::none) drawing.emplace(map, terminal);
  const auto steps =
      std::ssize(*std::ranges::max_element(paths, {}, [](const auto& path) { return path.size(); }));
  const auto frame_at = [&](std::ptrdiff_t step) {
    Scene scene;
    std::size_t arrived = 0;
    for (const std::vector<NodeId>& path : paths) {
      scene.agents.push_back({path[std::min(step, std::ssize(path) - 1)], path.back()});
      arrived += step + 1 >= std::ssize(path) ? 1 : 0;
    }
    return fmt::format("{}step {} of {} · {} of {} arrived\n", drawing ? drawing->render(scene) : "",
                       grouped(step), grouped(steps - 1), grouped(arrived), grouped(paths.size()));
  };
  if (!terminal.interactive) return fmt::print(stderr, "{}", frame_at(steps - 1));

  const auto step_time =
      std::min<std::chrono::microseconds>(kStepTime, std::chrono::microseconds(kPlanTime) / steps);
  const std::ptrdiff_t steps_per_frame = 1 + (kFrameTime / step_time);
  const auto began = std::chrono::steady_clock::now();
  Screen screen;
  for (std::ptrdiff_t due = 0; due < steps + steps_per_frame - 1; due += steps_per_frame) {
    const std::ptrdiff_t step = std::min(due, steps - 1);
    screen.show(frame_at(step));
    std::this_thread::sleep_until(began + ((step + steps_per_frame) * step_time));
  }
}

}  // namespace astar::cli
