#include "readers/number_array.h"

#include <cmath>
#include <vector>

#include "readers/adjacency.h"
#include "readers/graph_limits.h"
#include "readers/legend.h"
#include "readers/name_list.h"
#include "readers/node_file.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

template <class Take>
void for_each_row(const NumberArray& array, Take take) {
  std::vector<double> numbers(array.columns);
  for (std::int64_t row = 0; row < array.rows; ++row) {
    array.read_row(row, numbers);
    take(row, numbers);
  }
}

Grid read_array_of_cells(const MapFile& file, const NumberArray& array) {
  check_options(file.options, "an array that is read as a grid", "format moves wall terrain unknown");
  check_grid_size(array.columns, array.rows);
  CellRows rows(file.input, array.columns);
  Legend legend(file.input, rows, file.options);
  for_each_row(array, [&](std::int64_t, std::span<const double> numbers) {
    for (const double number : numbers) legend.add_number(number);
    rows.end_row();
  });
  return legend.build(Moves::four);
}

Graph read_array_of_weights(const MapFile& file, const NumberArray& array) {
  check_options(file.options, kAdjacencyMatrix.description, kAdjacencyMatrix.options);
  if (array.rows != array.columns)
    reject("an adjacency matrix is square, but this has {} rows and {} columns", array.rows, array.columns);
  check_grid_size(array.columns, array.rows);
  AdjacencyArcs arcs(file.options);
  for_each_row(array, [&](std::int64_t row, std::span<const double> numbers) {
    for (std::size_t column = 0; column < numbers.size(); ++column) arcs.add(row, column, numbers[column]);
    file.input.count_cells(numbers.size());
  });
  return place_graph(file, NodeNames::numbered(array.rows, array.first_node), arcs.arcs());
}

Graph read_array_of_edges(const MapFile& file, const NumberArray& array) {
  check_options(file.options, "an array of edges", "format nodes coordinates undirected");
  if (array.rows == 0 || (array.columns != 2 && array.columns != 3)) {
    reject("an array of edges has rows of tail, head and perhaps weight, but this has {} rows and {} columns",
           array.rows, array.columns);
  }
  check_arc_count(array.rows);
  NameList names;
  std::vector<Arc> arcs;
  for_each_row(array, [&](std::int64_t row, std::span<const double> numbers) {
    const auto node = [&](double number) {
      constexpr double kLargestExact = 9e15;
      if (number != std::floor(number) || std::abs(number) > kLargestExact)
        reject("row {} has the node {}, which is not a whole number of up to 15 digits", row, number);
      return names.number_of(std::to_string(static_cast<std::int64_t>(number)));
    };
    append_edge(arcs, {node(numbers[0]), node(numbers[1]), numbers.size() == 3 ? numbers[2] : 1},
                file.options.undirected);
  });
  return place_graph(file, NodeNames::listed(names.take()), arcs);
}

}  // namespace

AnyMap read_array_of_voxels(const MapFile& file, const NumberArray& array, const Extent& extent) {
  if (array.kind != TableKind::matrix) reject("an array of 3 dimensions holds voxels, and cannot be a graph");
  check_options(file.options, "an array of voxels", "format moves wall terrain unknown");
  CellRows rows(file.input, array.columns);
  Legend legend(file.input, rows, file.options);
  for_each_row(array, [&](std::int64_t, std::span<const double> numbers) {
    for (const double number : numbers) legend.add_number(number);
    rows.end_row_of(extent);
  });
  legend.finish();
  return rows.build_voxels(extent);
}

AnyMap read_number_array(const MapFile& file, const NumberArray& array) {
  if (array.kind == TableKind::matrix) return read_array_of_cells(file, array);
  return array.kind == TableKind::edges ? read_array_of_edges(file, array)
                                        : read_array_of_weights(file, array);
}

}  // namespace astar::formats
