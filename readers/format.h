#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "readers/input.h"
#include "readers/load_options.h"
#include "solver/kinds/graph/graph.h"
#include "solver/kinds/grid/grid.h"

namespace astar::formats {

using OpenFile = std::function<std::unique_ptr<Input>(const std::string& name)>;

// A map's file, at its start, with all else that reading it takes.
struct MapFile {
  Input& input;
  const LoadOptions& options;
  OpenFile open;                               // for the paths that the user gives
  OpenFile open_beside;                        // for the paths that the map gives
  std::vector<SavedIndex>* indexes = nullptr;  // receives those that the file holds
};

// A format of file. To add one, define it in a file of its own, declare it below, and list it in format.cpp.
struct Format {
  std::string_view description;  // for messages, such as "an edge table"
  std::string_view options;      // the load options that it uses, between spaces
  std::string_view extensions;   // those that are evidence of it, between spaces
  // Evidence in the content. A binary format, or one in XML or JSON, has `has_signature`, which sees the
  // first bytes. Another has `is_declared_by`, which sees each of the first lines, trimmed and never empty.
  bool (*has_signature)(std::string_view head) = nullptr;
  bool (*is_declared_by)(std::string_view line) = nullptr;
  // Runs inside Input::read_with. For a file that holds no map, it throws an error that says so.
  AnyMap (*read)(const MapFile& file) = nullptr;
};

extern const Format kImage, kNumpyArray, kMatrixMarket, kEsriRaster, kMovingAi, kRosMap, kSavedGrid,
    kSavedGraph, kDimacs, kEdgeTable, kAdjacencyMatrix, kTextGrid, kDimacsPoints, kDimacsQueries, kScenario,
    kMazeCases, kMovingAiVoxels, kSavedVoxels, kOpenStreetMap;
extern const Format kGraphml, kGeojson, kGeotiff, kTiledMap, kTileset;

// What the `format` option says that a table or an array is.
enum class TableKind : std::uint8_t { edges, adjacency, matrix };
std::optional<TableKind> table_kind(const LoadOptions& options);

// The format of a text file that says what it is, in its first lines or else by its name. Null for others.
const Format* declared_format(Input& input);

// The format of any file. Text is left at its start, past any byte-order mark.
const Format& detect_format(Input& input, const LoadOptions& options = {});

// Evidence for the formats that do not declare themselves. None of these moves the input.
bool looks_like_dimacs_arcs(Input& input);
bool looks_like_edge_table(Input& input, const LoadOptions& options);
bool looks_like_adjacency_matrix(Input& input);
bool looks_like_maze_cases(Input& input);

}  // namespace astar::formats
