#include "json/fleet.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "json/answers.h"
#include "json/value.h"
#include "solver/fail.h"

namespace astar {
namespace {

void write_order(LongText& out, const NodeWriter& nodes, std::span<const Passage> order) {
  for (auto first = order.begin(), end = first; first != order.end(); first = end) {
    std::vector<std::uint32_t> agents;
    std::vector<std::uint32_t> steps;
    for (; end != order.end() && end->node == first->node; ++end) {
      agents.push_back(end->agent);
      steps.push_back(end->step);
    }
    nodes.append_json(out.text += first == order.begin() ? R"({"place": )" : R"(,{"place": )", first->node);
    out.text +=
        fmt::format(R"(, "agents": [{}], "steps": [{}]}})", fmt::join(agents, ","), fmt::join(steps, ","));
    out.send_if_full();
  }
}

Place place_in(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_array() || value.size() < 2 || value.size() > 3)
    reject("a place must be [x, y], [x, y, z] or a name in quotes");
  if (value.size() == 3)
    return Point3{value[0].get<double>(), value[1].get<double>(), value[2].get<double>()};
  return Point{value[0].get<double>(), value[1].get<double>()};
}

}  // namespace

void write_json(LongText& out, const NodeWriter& nodes, const FleetPlan& plan, bool with_order) {
  const bool found = plan.outcome == Outcome::found;
  const auto if_found = [found](auto number) { return found ? fmt::to_string(number) : "null"; };
  out.text += fmt::format(
      R"({{"outcome": "{}", "cost": {}, "optimal": {}, "lower_bound": {}, "makespan": {}, "first_micros": {}, )"
      R"("micros": {}, "iterations": {})",
      name_of(plan.outcome), if_found(plan.cost), plan.optimal, plan.lower_bound, if_found(plan.makespan),
      if_found(tidy_micros(plan.first_micros)), tidy_micros(plan.micros), plan.iterations);
  if (nodes.is_kept()) out.text += fmt::format(R"(, "revision": {})", plan.revision);
  if (!found)
    out.text += fmt::format(R"(, "reason": {}, "agents": [{}])", json_string(plan.reason),
                            fmt::join(plan.agents, ","));
  for (const std::vector<NodeId>& path : plan.paths) {
    nodes.append_json(out.text += &path == plan.paths.data() ? R"(, "paths": [)" : ",", path);
    out.send_if_full();
  }
  if (!plan.paths.empty()) out.text += ']';
  if (found && with_order) {
    out.text += R"(, "order": [)";
    write_order(out, nodes, plan.order);
    out.text += ']';
  }
  out.text += '}';
}

std::string json_of(const std::optional<Flaw>& flaw) {
  if (!flaw) return R"({"valid": true})";
  return fmt::format(R"({{"valid": false, "reason": {}, "agents": [{}], "step": {}}})",
                     json_string(flaw->reason), fmt::join(flaw->agents, ","), flaw->step);
}

std::vector<std::vector<Place>> parse_plan_paths(std::istream& json) try {
  const Json plan = Json::parse(json);
  if (!plan.contains("paths") || !plan["paths"].is_array())
    reject("it has no list of paths; make it with --paths");
  std::vector<std::vector<Place>> paths;
  for (const Json& path : plan["paths"]) {
    if (!path.is_array()) reject("path {} is no list of places", paths.size());
    std::ranges::transform(path, std::back_inserter(paths.emplace_back()), place_in);
  }
  return paths;
} catch (const Json::exception& error) {
  const std::string_view what = error.what();
  reject("{:.200}", what.substr(what.find(' ') + 1));
}

}  // namespace astar
