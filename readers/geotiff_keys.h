#pragma once

// Where a GeoTIFF lies in the world, to and from its tags.

#include <cstdint>
#include <optional>

#include "readers/tiff_file.h"
#include "solver/kinds/grid/grid.h"

namespace astar::formats {

// Nothing for a TIFF that does not say. Throws unless its cells are squares on the ground.
std::optional<WorldFrame> read_geotiff_frame(const TiffFile& tiff, std::int64_t height);
void write_geotiff_frame(TiffFile& tiff, const WorldFrame& frame, std::int64_t height);

}  // namespace astar::formats
