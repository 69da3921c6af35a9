#include "clients/cli/output/notation.h"

#include <fmt/format.h>

#include <cmath>

#include "clients/cli/text/numbers.h"
#include "clients/cli/text/quote.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

// To the nanometre, which hides the rounding of a cell's centre.
double tidy(double metres) { return std::round(metres * 1e9) / 1e9; }

}  // namespace

std::string Notation::text(NodeId node) const {
  if (!in_metres_) return map_.name_of(node);
  const Point position = map_.position_of(node);
  return text_of(Point{tidy(position.x), tidy(position.y)});
}

std::string Notation::text(std::span<const NodeId> nodes, std::string_view separator) const {
  std::string joined;
  for (const NodeId& node : nodes) {
    if (&node != nodes.data()) joined += separator;
    joined += text(node);
  }
  return joined;
}

void Notation::append_json(std::string& out, NodeId node) const {
  if (has_names_) {
    out += json_string(text(node));
  } else if (in_metres_) {
    out += fmt::format("[{}]", text(node));
  } else {
    map_.shape().append_name(out += '[', node);
    out += ']';
  }
}

void Notation::append_json(std::string& out, std::span<const NodeId> nodes) const {
  out += '[';
  for (const NodeId& node : nodes) {
    if (&node != nodes.data()) out += ',';
    append_json(out, node);
  }
  out += ']';
}

std::string Notation::text(const Snapped& end) const {
  const bool metres = in_metres_ || map_.shape().coordinates() == Coordinates::geographic;
  return fmt::format("{}, {}{} away", text(end.node), rounded(end.distance), metres ? " m" : "");
}

std::string text_of(const Place& place) {
  const auto* point = std::get_if<Point>(&place);
  return point != nullptr ? exact_number(point->x) + ',' + exact_number(point->y)
                          : std::get<std::string>(place);
}

void append_json(std::string& out, const Place& place) {
  if (std::holds_alternative<Point>(place)) {
    out.append("[").append(text_of(place)).append("]");
  } else {
    out += json_string(text_of(place));
  }
}

void check_geojson_fits(Coordinates coordinates) {
  if (coordinates != Coordinates::geographic) {
    reject("--output geojson needs a graph with longitudes and latitudes; see --nodes and --coordinates");
  }
}

std::string revision_field(const OpenMap& map, std::uint64_t revision) {
  return map.is_kept() ? fmt::format(R"(, "revision": {})", revision) : "";
}

}  // namespace astar::cli
