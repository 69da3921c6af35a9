#include "wire/voxel_chunks.h"

#include <algorithm>
#include <bit>
#include <string>

#include "wire/query.h"
#include "wire/sizes.h"

namespace astar::wire {

void write_shape(const VoxelGrid& voxels, v1::VoxelShape& shape) {
  shape.set_width(voxels.extent().width());
  shape.set_height(voxels.extent().height());
  shape.set_depth(voxels.extent().depth());
  shape.set_moves(to_wire(voxels.moves()));
  shape.set_weighted(!voxels.is_uniform());
}

std::size_t fill_chunk(const VoxelGrid& voxels, std::size_t first, v1::MapChunk& chunk) {
  const std::size_t most = voxels.is_uniform() ? 8 * kFullMessageBytes : kFullMessageBytes / sizeof(double);
  const std::size_t end = std::min(first + most, voxels.node_count());
  if (!voxels.is_uniform()) {
    chunk.mutable_costs()->Add(voxels.cost_table() + first, voxels.cost_table() + end);
    return end;
  }
  std::string& bits = *chunk.mutable_wall_bits();
  bits.resize((end - first + 7) / 8);
  voxels.for_each_run(first, end, [&](NodeId node, std::uint32_t count, double cost) {
    for (std::size_t bit = node - first; cost == kInfinity && count > 0; ++bit, --count)
      bits[bit / 8] = static_cast<char>(bits[bit / 8] | (1U << (bit % 8)));
  });
  return end;
}

Extent extent_of(const v1::VoxelShape& shape) {
  const Extent extent(shape.width(), shape.height(), shape.depth());
  if (shape.weighted()) extent.check_room_for_costs();
  return extent;
}

VoxelGrid voxels_from(const Extent& extent, Moves moves, std::span<const std::uint8_t> wall_bits,
                      std::span<const double> costs) {
  if (!costs.empty()) return VoxelGrid::from_costs(extent, costs, moves);
  return VoxelGrid::painted(extent, moves, [&](const auto& set) {
    for (std::size_t byte = 0; byte < wall_bits.size(); ++byte) {
      for (unsigned walls = wall_bits[byte]; walls != 0; walls &= walls - 1) {
        const std::size_t node = (8 * byte) + std::countr_zero(walls);
        if (node < extent.count()) set(node, kInfinity);
      }
    }
  });
}

}  // namespace astar::wire
