#include "json/answers.h"

#include <fmt/compile.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "json/geojson.h"

namespace astar {
namespace {

void append_revision(std::string& out, const NodeWriter& nodes, std::uint64_t revision) {
  if (nodes.is_kept()) out.append(R"(, "revision": )").append(fmt::to_string(revision));
}

void append_credit(std::string& out, const NodeWriter& nodes) {
  if (!nodes.credit().empty()) out.append(R"(, "credit": )").append(json_string(nodes.credit()));
}

// Cells are pairs, as in `path`, even where they were typed as text.
void append_place(std::string& out, const NodeWriter& nodes, const Place& place, std::string_view role) {
  if (const auto* node = std::get_if<NodeId>(&place)) {
    nodes.append_json(out, *node);
  } else if (const auto* name = std::get_if<std::string>(&place); name != nullptr && nodes.has_names()) {
    out += json_string(*name);
  } else if (const std::optional<Point3> voxel = point3_in(place)) {
    append_point(out += '[', *voxel);
    out += ']';
  } else {
    append_point(out += '[', point_of(place, role));
    out += ']';
  }
}

void append_members(std::string& out, const NodeWriter& nodes, const FileQuery& query, const Result& result) {
  out.append(R"("outcome": ")").append(name_of(result.outcome));
  append_json_number(out += R"(", "cost": )", result.cost);
  append_method(out += result.optimal ? R"(, "optimal": true, )" : R"(, "optimal": false, )", result.method);
  out.append(R"(, "expanded": )").append(fmt::to_string(result.counters.expanded));
  append_number(out += R"(, "micros": )", tidy_micros(result.micros));
  append_revision(out, nodes, result.revision);
  append_place(out += R"(, "from": )", nodes, query.from, "start");
  append_place(out += R"(, "to": )", nodes, query.to, "goal");
  if (result.goal) out.append(R"(, "goal": )").append(fmt::to_string(*result.goal));
  if (result.start) out.append(R"(, "start": )").append(fmt::to_string(*result.start));
  if (!result.legs.empty()) out += fmt::format(R"(, "legs": [{}])", fmt::join(result.legs, ","));
  if (!result.stop_distances.empty())
    out += fmt::format(R"(, "stop_distances": [{}])", fmt::join(result.stop_distances, ","));
  if (query.expected) append_json_number(out += R"(, "expected": )", query.expected->cost);
  for (const auto& [name, end] : snapped_ends(result)) {
    if (!end) continue;
    nodes.append_json(out += fmt::format(R"(, "snapped_{}": )", name), end->node);
    append_json_number(out += fmt::format(R"(, "snapped_{}_distance": )", name), end->distance);
    if (!end->spot) continue;
    append_point(out += fmt::format(R"(, "{}_spot": [)", name), *end->spot);
    out += ']';
  }
}

// The members "way" and "name".
void append_way(std::string& out, std::int64_t way, const std::string& name) {
  out += fmt::format(R"("way": {}, "name": {})", way == 0 ? "null" : fmt::to_string(way),
                     name.empty() ? "null" : json_string(name));
}

void append_journey(std::string& out, const Path& path, bool with_streets) {
  if (!path.journey) return;
  append_json_number(out += R"(, "seconds": )", path.journey->seconds);
  append_json_number(out += R"(, "metres": )", path.journey->metres);
  if (!with_streets) return;
  out += R"(, "streets": [)";
  for (const Street& street : path.journey->streets) {
    append_way(out += &street == path.journey->streets.data() ? "{" : ",{", street.way, street.name);
    append_json_number(out += R"(, "metres": )", street.metres);
    out += '}';
  }
  out += ']';
}

// Calls append(text, item) for each, with commas between them.
void write_list(LongText& out, const auto& items, const auto& append) {
  for (const auto& item : items) {
    if (&item != items.data()) out.text += ',';
    append(out.text, item);
    out.send_if_full();
  }
}

// The members of a stretch, but for its line.
void append_stretch(std::string& out, const Stretch& stretch) {
  append_way(out, stretch.way, stretch.name);
  append_number(out += R"(, "cost": )", stretch.cost);
}

void write_features(LongText& out, const NodeWriter& nodes, std::span<const Stretch> stretches) {
  out.text += R"({"type": "FeatureCollection")";
  append_credit(out.text, nodes);
  out.text += R"(, "features": [)";
  write_list(out, stretches, [&](std::string& text, const Stretch& stretch) {
    append_stretch(text +=
                   "\n"
                   R"({"type": "Feature", "properties": {)",
                   stretch);
    append_geojson(text += R"(}, "geometry": )", nodes.content(), stretch.line);
    text += '}';
  });
  out.text += kFeaturesEnd;
}

}  // namespace

double tidy_micros(double micros) { return std::round(micros * 1000) / 1000; }

std::array<std::pair<std::string_view, std::optional<Snapped>>, 2> snapped_ends(const Result& result) {
  return {{{"start", result.snapped_start}, {"goal", result.snapped_goal}}};
}

void append_method(std::string& out, const MethodInfo& method) {
  out.append(R"("algorithm": ")").append(name_of(method.algorithm)).append(R"(", "heuristic": )");
  out += method.heuristic.empty() ? "null" : json_string(method.heuristic);
}

void append_answer(std::string& out, const NodeWriter& nodes, const FileQuery& query, const Result& result,
                   bool with_path) {
  append_members(out += '{', nodes, query, result);
  append_journey(out, result.path, with_path);
  append_credit(out, nodes);
  if (with_path) {
    nodes.append_json(out += R"(, "path": )", result.path);
    if (nodes.has_names()) out += fmt::format(R"(, "arcs": [{}])", fmt::join(result.path.arcs, ","));
    if (nodes.has_names() && !result.path.line.empty())
      nodes.append_json(out += R"(, "line": )", result.path.line);
  }
  out += '}';
}

void append_feature(std::string& out, const NodeWriter& nodes, const FileQuery& query, const Result& result) {
  append_members(out += R"({"type": "Feature", "properties": {)", nodes, query, result);
  append_journey(out, result.path, true);
  append_credit(out, nodes);
  out += R"(}, "geometry": )";
  if (result.path.empty()) {
    out += "null}";
    return;
  }
  std::vector<Point> positions = result.path.line;
  if (!nodes.in_metres()) {
    for (Point& point : positions) point = nodes.content().in_world(point);
  }
  if (positions.empty()) {
    for (const NodeId node : result.path.nodes) positions.push_back(nodes.position_of(node));
  }
  append_geojson(out, nodes.content(), positions);
  out += '}';
}

void write_json(LongText& out, const NodeWriter& nodes, const DistanceField& field) {
  append_revision(out.text += fmt::format(R"({{"count": {})", field.nodes.size()), nodes, field.revision);
  append_credit(out.text, nodes);
  out.text += R"(, "nodes": [)";
  write_list(out, field.nodes, [&](std::string& text, NodeId node) { nodes.append_json(text, node); });
  out.text += R"(], "costs": [)";
  // Equal costs stand together, and finding a fraction's digits takes longer than all else.
  double last = -1;
  std::string digits;
  write_list(out, field.costs, [&](std::string& text, double cost) {
    if (std::exchange(last, cost) != cost) append_number(digits.erase(), cost);
    text += digits;
  });
  out.text += fmt::format(R"(], "{}": [)", field.name_of_source());
  write_list(out, field.nodes, [&](std::string& text, const NodeId& node) {
    text += field.sources.empty() ? "0" : fmt::to_string(field.sources[&node - field.nodes.data()]);
  });
  if (field.leads_to_goals()) {
    out.text += R"(], "next": [)";
    write_list(out, field.nodes, [&](std::string& text, const NodeId& node) {
      if (const std::optional<NodeId> next = field.next(&node - field.nodes.data()))
        return nodes.append_json(text, *next);
      text += "null";
    });
  }
  if (!field.stretches.empty()) {
    out.text += R"(], "stretches": [)";
    write_list(out, field.stretches, [&](std::string& text, const Stretch& stretch) {
      append_stretch(text += '{', stretch);
      nodes.append_json(text += R"(, "line": )", stretch.line);
      text += '}';
    });
  }
  out.text += "]}\n";
}

void write_geojson(LongText& out, const NodeWriter& nodes, const DistanceField& field) {
  if (field.is_of_ways()) return write_features(out, nodes, field.stretches);
  out.text += features_begin(nodes.content());
  for (std::size_t at = 0; at < field.nodes.size(); ++at) {
    out.text += fmt::format(R"({}{{"type": "Feature", "properties": {{"node": {}, "cost": {})",
                            at == 0 ? "" : ",\n", json_string(nodes.text(field.nodes[at])), field.costs[at]);
    if (!field.sources.empty())
      out.text += fmt::format(R"(, "{}": {})", field.name_of_source(), field.sources[at]);
    if (field.leads_to_goals()) {
      const std::optional<NodeId> next = field.next(at);
      out.text += R"(, "next": )" + (next ? json_string(nodes.text(*next)) : "null");
    }
    out.text += R"(}, "geometry": )";
    append_geojson(out.text, nodes.content(), nodes.position_of(field.nodes[at]));
    out.text += '}';
    out.send_if_full();
  }
  out.text += kFeaturesEnd;
}

void write_json(LongText& out, const NodeWriter& nodes, const Matrix& matrix) {
  const auto append_text = [&](std::string& text, const Place& place) {
    const auto* node = std::get_if<NodeId>(&place);
    text += json_string(node != nullptr ? nodes.text(*node) : text_of(place));
  };
  out.text += R"({"from": [)";
  write_list(out, matrix.starts, append_text);
  out.text += R"(], "to": [)";
  write_list(out, matrix.goals, append_text);
  append_revision(out.text += ']', nodes, matrix.revision);
  append_credit(out.text, nodes);
  out.text += R"(, "costs": [)";
  for (std::size_t start = 0; start < matrix.starts.size(); ++start) {
    out.text += start == 0 ? "[" : ",[";
    write_list(out, matrix.row(start), append_json_number);
    out.text += ']';
  }
  out.text += "]}\n";
}

}  // namespace astar
