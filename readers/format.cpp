#include "readers/format.h"

#include <array>
#include <string>

#include "readers/text.h"
#include "solver/names.h"

namespace astar::formats {
namespace {

constexpr std::array kFormats = {
    &kImage,         &kNumpyArray,    &kMatrixMarket, &kEsriRaster,      &kMovingAi, &kMovingAiVoxels,
    &kSavedVoxels,   &kRosMap,        &kSavedGrid,    &kSavedGraph,      &kDimacs,   &kDimacsPoints,
    &kDimacsQueries, &kScenario,      &kEdgeTable,    &kAdjacencyMatrix, &kGeotiff,  &kGraphml,
    &kGeojson,       &kOpenStreetMap, &kTiledMap,     &kTileset,
};

template <class Test>
const Format* find_format(Test test) {
  for (const Format* format : kFormats) {
    if (test(*format)) return format;
  }
  return nullptr;
}

const Format* format_of_content(Input& input) {
  constexpr int kLinesToTry = 20;  // not counting comments
  Input lines(NamedBytes{"", input.head()});
  for (int tried = 0; tried < kLinesToTry;) {
    const auto line = lines.next_filled_line();
    if (!line) break;
    const Format* declared = find_format([&](const Format& format) {
      return format.is_declared_by != nullptr && format.is_declared_by(*line);
    });
    if (declared != nullptr) return declared;
    if (Words(*line).next() != "c" && !line->starts_with("# ")) ++tried;
  }
  return nullptr;
}

const Format* format_of_name(std::string_view file_name) {
  std::string name = lower_case(file_name);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  const std::size_t dot = name.rfind('.');
  if (dot == std::string::npos) return nullptr;
  return find_format([&](const Format& format) { return is_among(name.substr(dot), format.extensions); });
}

}  // namespace

std::optional<TableKind> table_kind(const LoadOptions& options) {
  if (options.format.empty()) return std::nullopt;
  static constexpr std::array<std::string_view, 3> kKinds = {"edges", "adjacency", "matrix"};
  return static_cast<TableKind>(find_name("format", kKinds, options.format));
}

const Format* declared_format(Input& input) {
  const Format* declared = format_of_content(input);
  return declared != nullptr ? declared : format_of_name(input.name());
}

const Format& detect_format(Input& input, const LoadOptions& options) {
  const Format* binary = find_format([&](const Format& format) {
    return format.has_signature != nullptr && format.has_signature(input.head());
  });
  if (binary != nullptr) return *binary;
  input.begin_text();

  // What a file says of itself comes first, since `format` must not turn a raster's header into titles. Only
  // a scenario's "version 2" may as well be a title above a table.
  const Format* declared = format_of_content(input);
  if (declared != nullptr && declared != &kScenario) return *declared;
  if (const auto kind = table_kind(options)) {
    return *std::array{&kEdgeTable, &kAdjacencyMatrix, &kTextGrid}.at(static_cast<std::size_t>(*kind));
  }
  if (const std::string name = lower_case(input.name()); name.ends_with(".xyz") || name.ends_with(".xyz.gz"))
    reject("this is an XYZ raster, which astar does not read; save it as an ESRI ASCII raster");
  if (declared == nullptr) declared = format_of_name(input.name());
  if (declared != nullptr && declared != &kScenario) return *declared;
  if (looks_like_dimacs_arcs(input)) return kDimacs;
  if (looks_like_adjacency_matrix(input)) return kAdjacencyMatrix;
  if (looks_like_edge_table(input, options)) return kEdgeTable;
  if (declared != nullptr) return *declared;
  return looks_like_maze_cases(input) ? kMazeCases : kTextGrid;
}

}  // namespace astar::formats
