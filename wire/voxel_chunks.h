// A voxel grid's part in map_chunks.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "astar/v1/map.pb.h"
#include "solver/kinds/voxel/voxel_grid.h"

namespace astar::wire {

void write_shape(const VoxelGrid& voxels, v1::VoxelShape& shape);
// Fills an empty chunk from one voxel on, and returns the next.
std::size_t fill_chunk(const VoxelGrid& voxels, std::size_t first, v1::MapChunk& chunk);

// Throws for a shape past the solver's limits.
Extent extent_of(const v1::VoxelShape& shape);
// One of the lists is whole, and the other empty.
VoxelGrid voxels_from(const Extent& extent, Moves moves, std::span<const std::uint8_t> wall_bits,
                      std::span<const double> costs);

}  // namespace astar::wire
