#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "readers/format.h"
#include "solver/kinds/voxel/voxel.h"

namespace astar::formats {

// Rows of numbers whose size is known, and which may stand for a grid or for a graph.
struct NumberArray {
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  TableKind kind = TableKind::matrix;
  std::uint32_t first_node = 0;  // what an adjacency matrix's first row is called
  // Called once for each row, in order.
  std::function<void(std::int64_t row, std::span<double> numbers)> read_row;
};

// Those of all three kinds.
inline constexpr std::string_view kNumberArrayOptions =
    "format moves wall terrain unknown nodes coordinates undirected";

AnyMap read_number_array(const MapFile& file, const NumberArray& array);
// The rows come layer by layer.
AnyMap read_array_of_voxels(const MapFile& file, const NumberArray& array, const Extent& extent);

}  // namespace astar::formats
