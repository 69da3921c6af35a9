#include "json/node_writer.h"

#include <fmt/compile.h>

#include <array>
#include <cmath>
#include <cstdint>

#include "json/text.h"

namespace astar {
namespace {

// To the nanometre, which hides the rounding of a cell's centre.
double tidy(double metres) { return std::round(metres * 1e9) / 1e9; }

}  // namespace

void NodeWriter::append_text(std::string& out, NodeId node) const {
  if (!in_metres_) return append_name(out, node);
  append_text(out, position_of(node));
}

void NodeWriter::append_text(std::string& out, Point point) const {
  append_point(out, in_metres_ ? Point{tidy(point.x), tidy(point.y)} : point);
}

std::string NodeWriter::text(NodeId node) const {
  std::string text;
  append_text(text, node);
  return text;
}

void NodeWriter::append_json(std::string& out, NodeId node) const {
  if (has_names_) {
    out += json_string(text(node));
  } else {
    append_text(out += '[', node);
    out += ']';
  }
}

void NodeWriter::append_json(std::string& out, std::span<const NodeId> nodes) const {
  out += '[';
  for (const NodeId& node : nodes) {
    if (&node != nodes.data()) out += ',';
    append_json(out, node);
  }
  out += ']';
}

void NodeWriter::append_json(std::string& out, std::span<const Point> line) const {
  out += '[';
  for (const Point& point : line) {
    append_text(out += &point == line.data() ? "[" : ",[", point);
    out += ']';
  }
  out += ']';
}

void NodeWriter::append_json(std::string& out, const Path& path) const {
  goes_by_line(path) ? append_json(out, path.line) : append_json(out, path.nodes);
}

std::string text_of(const Place& place) {
  if (const auto* name = std::get_if<std::string>(&place)) return *name;
  std::string text;
  if (const auto* voxel = std::get_if<Point3>(&place)) {
    append_point(text, *voxel);
  } else {
    append_point(text, std::get<Point>(place));
  }
  return text;
}

void append_point(std::string& out, Point point) {
  // Most points are cells, and a field has millions.
  const auto is_cell = [](double it) {
    return it >= 0 && it <= UINT16_MAX && it == static_cast<std::uint16_t>(it);
  };
  if (is_cell(point.x) && is_cell(point.y)) {
    std::array<char, sizeof("65535,65535")> text;  // NOLINT(*-member-init)
    const char* end = fmt::format_to(text.data(), FMT_COMPILE("{},{}"), static_cast<unsigned>(point.x),
                                     static_cast<unsigned>(point.y));
    out.append(text.data(), end - text.data());
    return;
  }
  append_number(out, point.x);
  append_number(out += ',', point.y);
}

void append_point(std::string& out, Point3 point) {
  append_point(out, Point{point.x, point.y});
  append_number(out += ',', point.z);
}

}  // namespace astar
