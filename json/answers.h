#pragma once

// The answers to queries, as JSON and as GeoJSON. docs/command.md lists their fields.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "json/distance_field.h"
#include "json/node_writer.h"
#include "json/text.h"
#include "readers/query_file.h"
#include "solver/query/result.h"

namespace astar {

// To the nanosecond, which is all that the clock has.
double tidy_micros(double micros);
std::array<std::pair<std::string_view, std::optional<Snapped>>, 2> snapped_ends(const Result& result);

// The members "algorithm" and "heuristic".
void append_method(std::string& out, const MethodInfo& method);
// One object, with no line break.
void append_answer(std::string& out, const NodeWriter& nodes, const FileQuery& query, const Result& result,
                   bool with_path);
void append_feature(std::string& out, const NodeWriter& nodes, const FileQuery& query, const Result& result);

struct Matrix {
  std::span<const double> row(std::size_t start) const {
    return std::span(costs).subspan(start * goals.size(), goals.size());
  }

  std::span<const Place> starts;
  std::span<const Place> goals;
  std::vector<double> costs;  // row by row
  std::uint64_t revision = 0;
};

// Each of these ends its last line.
void write_json(LongText& out, const NodeWriter& nodes, const DistanceField& field);
void write_geojson(LongText& out, const NodeWriter& nodes, const DistanceField& field);
void write_json(LongText& out, const NodeWriter& nodes, const Matrix& matrix);

}  // namespace astar
