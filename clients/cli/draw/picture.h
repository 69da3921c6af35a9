#pragma once

#include <string>

#include "clients/cli/draw/scene.h"

namespace astar::cli {

// Writes a PNG file, or throws if the map cannot be drawn. The start is a disc, and each goal a square.
void write_picture(const std::string& path, const Map& map, const Scene& scene);

}  // namespace astar::cli
