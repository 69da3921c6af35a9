#pragma once

#include <functional>
#include <string_view>

#include "readers/input.h"
#include "solver/map/grid.h"

namespace astar::formats {

// A cell's cost from its pixel. `grey` runs from 0 (black) to 1, and `opacity` from 0 (clear) to 1.
using PixelCost = std::function<double(double grey, double opacity)>;

bool is_png(std::string_view head);
bool is_pgm(std::string_view head);

// A colour's grey is the mean of its channels, with no gamma correction, as ROS has it.
Grid read_png(Input& input, const PixelCost& cost_of);
Grid read_pgm(Input& input, const PixelCost& cost_of);

inline Grid read_image(Input& input, const PixelCost& cost_of) {
  return is_png(input.head()) ? read_png(input, cost_of) : read_pgm(input, cost_of);
}

}  // namespace astar::formats
