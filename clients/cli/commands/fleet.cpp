#include "json/fleet.h"

#include <fstream>
#include <utility>

#include "clients/cli/commands/commands.h"
#include "clients/cli/draw/animation.h"
#include "clients/cli/output/notation.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

void add_paths(const std::string& file, std::vector<Agent>& agents, const OpenMap& map, bool world) try {
  std::ifstream text(file);
  if (!text) fail(Fault::not_found, "it cannot be opened");
  std::vector<std::vector<Place>> paths = parse_plan_paths(text);
  if (paths.size() != agents.size())
    reject("it has {} paths, but there are {} agents", paths.size(), agents.size());
  for (std::size_t i = 0; i < paths.size(); ++i) {
    Agent& agent = agents[i];
    // Nodes travel faster than places.
    for (const Place& place : paths[i]) {
      if (const auto node = world ? std::nullopt : map.node_at(place)) agent.path_nodes.push_back(*node);
    }
    if (agent.path_nodes.size() == paths[i].size()) continue;
    agent.path_nodes.clear();
    agent.path = std::move(paths[i]);
  }
} catch (const Error& error) {
  fail(error.fault(), "{}: {}", file, error.what());
}

}  // namespace

int plan_fleet(const Arguments& given) {
  Arguments arguments = given;
  const FleetArguments& asked = arguments.fleet;
  QueryFile file = read_queries(arguments.file, GoalColumn::optional);
  if (asked.agents > file.queries.size())
    reject("--agents is {}, but {} has only {}", *asked.agents, arguments.file, file.queries.size());
  file.queries.resize(asked.agents.value_or(file.queries.size()));
  OpenMap map = OpenMap::from(arguments, file.queries);
  map.check_made_for(file, arguments);

  FleetCall call = {.options = arguments.options, .fleet = asked.options, .threads = arguments.threads};
  for (const FileQuery& query : file.queries) call.agents.push_back({query.from, query.goal()});
  if (const std::string& plan = asked.check.empty() ? asked.previous : asked.check; !plan.empty())
    add_paths(plan, call.agents, map, arguments.options.world);
  if (!asked.check.empty()) {
    const std::optional<Flaw> flaw = map.service().check_fleet(map.info().name, call);
    print(json_of(flaw) + '\n');
    return flaw ? kExitNo : kExitYes;
  }

  call.paths = arguments.paths || arguments.watch || asked.options.order;
  FleetPlan plan = map.service().plan_fleet(map.info().name, call);
  if (arguments.watch && plan.outcome == Outcome::found) {
    const Map& content = map.content();
    for (const std::vector<NodeId>& path : plan.paths) {
      for (const NodeId node : path) map.checked(node);
    }
    animate(content, plan.paths);
  }
  if (!arguments.paths) plan.paths.clear();
  LongText out = {print};
  write_json(out, Notation(map, arguments.options.world), plan, asked.options.order);
  out.text += '\n';
  out.flush();
  return plan.outcome == Outcome::found ? kExitYes : kExitNo;
}

}  // namespace astar::cli
