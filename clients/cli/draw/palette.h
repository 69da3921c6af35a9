#pragma once

#include <cstdint>

namespace astar::cli {

struct Colour {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
  bool operator==(const Colour&) const = default;
};

// What a pixel shows. Where two meet in one character, the later one wins.
enum class Ink : std::uint8_t { blank, floor, rough, wall, expanded, frontier, path };

// Things that touch differ in lightness, and hues keep to the blue-to-orange axis that colour-blind people
// see.
namespace palette {
inline constexpr Colour kFloor = {250, 250, 247};
inline constexpr Colour kRough = {176, 160, 128};
inline constexpr Colour kWall = {46, 50, 58};
inline constexpr Colour kArc = {150, 153, 160};
inline constexpr Colour kEarly = {198, 227, 255};
inline constexpr Colour kLate = {104, 170, 250};
inline constexpr Colour kEarlyArc = {86, 170, 233};
inline constexpr Colour kLateArc = {0, 84, 160};
inline constexpr Colour kFrontier = {255, 214, 64};
inline constexpr Colour kPath = {213, 84, 0};
inline constexpr Colour kStart = {0, 90, 170};
inline constexpr Colour kGoal = {120, 20, 0};
inline constexpr Colour kWhite = {255, 255, 255};
}  // namespace palette

// `share` runs from 0, all `from`, to 1, all `to`.
constexpr Colour mix(Colour from, Colour to, double share) {
  const auto channel = [&](int a, int b) { return static_cast<std::uint8_t>(a + ((b - a) * share)); };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

// As through coloured glass, so that walls and costs still show.
constexpr Colour tinted(Colour ground, Colour tint) {
  const auto channel = [](int a, int b) { return static_cast<std::uint8_t>(a * b / 255); };
  return {channel(ground.red, tint.red), channel(ground.green, tint.green), channel(ground.blue, tint.blue)};
}

}  // namespace astar::cli
