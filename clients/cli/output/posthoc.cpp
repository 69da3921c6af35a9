#include "clients/cli/output/posthoc.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <system_error>
#include <utility>

#include "json/text.h"

namespace astar::cli {
namespace {

constexpr std::string_view kGridViews = R"("views": {"main": [
  {"$": "rect", "x": "${{ $.x }}", "y": "${{ $.y }}", "width": 1, "height": 1, "fill": "${{ color[$.type] }}"}]},
"pivot": {"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1},
)";

constexpr std::string_view kGraphViews = R"("views": {"main": [
  {"$": "path", "line-width": 0.1, "fill": "${{ color[$.type] }}", "points": [
    {"x": "${{ parent ? parent.x : $.x }}", "y": "${{ parent ? parent.y : $.y }}"},
    {"x": "${{ $.x }}", "y": "${{ $.y }}"}]},
  {"$": "circle", "x": "${{ $.x }}", "y": "${{ $.y }}", "radius": 0.25, "fill": "${{ color[$.type] }}"}]},
"pivot": {"x": "${{ $.x }}", "y": "${{ $.y }}", "scale": 1},
)";

// A cell is one unit wide. A graph is scaled to put its nodes a few units apart, which suits the same pens.
Point trace_position(const Plane& plane, NodeId node) {
  if (const Point centre = plane.position(node); plane.is_tiled())
    return {(centre.x / plane.tile_side()) - 0.5, (centre.y / plane.tile_side()) - 0.5};
  const Box& bounds = plane.bounds();
  const double side = 4 * std::sqrt(plane.map().node_count());
  const View view = {{bounds.left, bounds.top}, side / std::max(bounds.width(), bounds.height())};
  const Point point = view.pixel_of(plane.position(node));
  return {std::round(point.x * 100) / 100, std::round(point.y * 100) / 100};
}

}  // namespace

PosthocTrace::PosthocTrace(const std::string& path, const Map& map)
    : path_(path), map_(map), plane_(Plane::of(map)) {}

void PosthocTrace::start(NodeId start, std::span<const NodeId> goals) {
  // Opened only now, so that a query that is refused leaves an earlier file alone.
  file_.open(path_, std::ios::binary);
  check();
  file_ << "{\"version\": \"1.4.0\",\n";
  if (plane_) file_ << (plane_->is_tiled() ? kGridViews : kGraphViews);
  file_ << "\"events\": [";
  begin_event("source", start, start);
  end_event(start);
  for (const NodeId goal : goals) {
    begin_event("destination", goal, goal);
    end_event(goal);
  }
}

void PosthocTrace::add(std::span<const Event> events) {
  for (const Event& event : events) {
    const bool expanded = event.kind == EventKind::expanded;
    begin_event(expanded ? "expanding" : "generating", static_cast<NodeId>(event.node),
                static_cast<NodeId>(event.parent));
    append_number(text_ += R"(, "g": )", event.g);
    if (std::isfinite(event.f)) {
      append_number(text_ += R"(, "f": )", event.f);
    } else {
      text_ += R"(, "f": null)";
    }
    end_event(static_cast<NodeId>(event.node));
    if (expanded) last_expanded_ = event;
  }
  flush();
}

void PosthocTrace::finish(const Result& result) {
  // Posthoc draws the way back from the event that is selected, so the last one shows the path.
  if (result.outcome == Outcome::found && !result.path.empty()) {
    const std::vector<NodeId>& nodes = result.path.nodes;
    const NodeId end = nodes.empty() ? static_cast<NodeId>(last_expanded_.node) : nodes.back();
    const NodeId before = nodes.size() < 2 ? end : nodes[nodes.size() - 2];
    begin_event("end", end, last_expanded_.node == end ? static_cast<NodeId>(last_expanded_.parent) : before);
    append_number(text_ += R"(, "g": )", result.cost);
    end_event(end);
  }
  text_ += "\n]}\n";
  flush();
  file_.close();
  check();
}

void PosthocTrace::begin_event(std::string_view type, NodeId node, NodeId parent) {
  text_.append(std::exchange(separator_, ",\n")).append(R"({"type": ")").append(type).append(R"(", "id": )");
  append_id(node);
  text_ += R"(, "pId": )";
  if (parent == node) {
    text_ += "null";
  } else {
    append_id(parent);
  }
}

void PosthocTrace::end_event(NodeId node) {
  if (plane_) {
    const Point position = trace_position(*plane_, node);
    append_number(text_ += R"(, "x": )", position.x);
    append_number(text_ += R"(, "y": )", position.y);
  }
  text_ += '}';
}

// Always a string, since Posthoc takes a parent of 0 for none. It also runs what follows "${{" as code.
void PosthocTrace::append_id(NodeId node) {
  if (map_.node_names() == nullptr) {
    text_.append(1, '"').append(map_.describe(node)).append(1, '"');
    return;
  }
  std::string name = map_.describe(node);
  for (auto at = name.find("${{"); at != std::string::npos; at = name.find("${{", at))
    name.insert(at + 1, 1, ' ');
  text_ += json_string(name);
}

void PosthocTrace::flush() {
  file_ << text_;
  text_.clear();
  check();
}

void PosthocTrace::check() const {
  if (!file_) throw std::system_error(errno, std::generic_category(), "cannot write " + path_);
}

}  // namespace astar::cli
