#include "clients/cli/output/notation.h"

#include <fmt/format.h>

#include "clients/cli/text/numbers.h"

namespace astar::cli {

void Notation::append_name(std::string& out, NodeId node) const {
  if (!has_names()) return map_.shape().append_name(out, node);
  out += map_.name_of(node);
}

std::string Notation::text(std::span<const NodeId> nodes, std::string_view separator) const {
  std::string joined;
  for (const NodeId& node : nodes) {
    if (&node != nodes.data()) joined += separator;
    joined += text(node);
  }
  return joined;
}

std::string Notation::text(const Path& path, std::string_view separator) const {
  if (!goes_by_line(path)) return text(path.nodes, separator);
  std::string joined;
  for (const Point point : path.line) append_text(joined += joined.empty() ? "" : separator, point);
  return joined;
}

std::string Notation::length(double distance) const {
  return rounded(distance).append(map_.shape().coordinates() == Coordinates::geographic ? " m" : cost_unit());
}

std::string Notation::text(const Snapped& end) const {
  const std::string place =
      end.spot ? fmt::format("{:.9g},{:.9g}", end.spot->x, end.spot->y) : text(end.node);
  return fmt::format("{}, {} away", place, length(end.distance));
}

}  // namespace astar::cli
