#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "clients/cli/draw/scene.h"
#include "clients/cli/draw/screen.h"
#include "clients/cli/draw/terminal_map.h"

namespace astar::cli {

// Plays a search on standard error, which must be a terminal, and wipes it when done. It starts slowly enough
// to follow and speeds up steadily, so that a search of any size is over in seconds.
class Animation {
 public:
  // Both must outlive it.
  Animation(const Map& map, Exploration& exploration);

  // Call it after the exploration has had the event. It sleeps between frames, which holds the search back.
  void advance(const Event& event);

 private:
  void draw_frame(const Event& event);

  Exploration& exploration_;
  Terminal terminal_ = Terminal::of(stderr);
  std::optional<TerminalMap> drawing_;  // none for a graph without coordinates
  std::uint64_t expanded_ = 0;
  double next_frame_at_ = 0;  // expansions
  Screen screen_;
};

// Plays a fleet's plan in the same way. Without a terminal, it prints the last frame.
void animate(const Map& map, std::span<const std::vector<NodeId>> paths);

}  // namespace astar::cli
