#pragma once

#include <optional>
#include <string>

#include "clients/cli/draw/painter.h"
#include "clients/cli/text/terminal.h"

namespace astar::cli {

// Draws scenes on a map as lines of text that fit the terminal. The map must outlive it.
class TerminalMap {
 public:
  TerminalMap(const Map& map, const Terminal& terminal);

  // Keeps the view of the last call for as long as the scene stays inside it.
  std::string render(const Scene& scene);
  // Says which part of a grid the last `render` showed; empty if it showed every cell.
  std::string caption() const;
  // In the last `render`.
  double nodes_per_pixel() const { return plane_->nodes_per_pixel(painter_->view()); }

 private:
  std::unique_ptr<Plane> plane_;
  Terminal terminal_;
  int columns_;
  int rows_;
  // The characters that a cell takes. With 0, a character holds two pixels, one above the other.
  int cell_width_ = 0;
  std::optional<Painter> painter_;
};

// Prints a scene and its caption to standard output, leaving room for a few lines below.
void print_scene(const Map& map, const Scene& scene);

}  // namespace astar::cli
