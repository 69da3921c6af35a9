// Planning for fleets, and checking plans.
#include "solver/fleet/fleet.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "capi/boundary.h"
#include "capi/convert.h"
#include "capi/handles.h"
#include "capi/reporter.h"
#include "solver/fleet/check.h"
#include "solver/thread_team.h"

using namespace astar;
using namespace astar::capi;

namespace {

static_assert(offsetof(astar_passage, agent) == offsetof(Passage, agent) &&
              offsetof(astar_passage, step) == offsetof(Passage, step));

struct OwnedPlan : astar_fleet_plan {
  explicit OwnedPlan(FleetPlan made) : astar_fleet_plan{}, plan(std::move(made)) {
    for (const std::vector<NodeId>& path : plan.paths) views.push_back({path.data(), path.size()});
    static_cast<astar_fleet_plan&>(*this) = {.outcome = static_cast<astar_outcome>(plan.outcome),
                                             .optimal = plan.optimal,
                                             .cost = plan.cost,
                                             .lower_bound = plan.lower_bound,
                                             .makespan = plan.makespan,
                                             .paths = views.data(),
                                             .path_count = views.size(),
                                             .order = same_layout<astar_passage>(plan.order.data()),
                                             .order_count = plan.order.size(),
                                             .reason = plan.reason.c_str(),
                                             .agents = plan.agents.data(),
                                             .agent_count = plan.agents.size(),
                                             .iterations = plan.iterations,
                                             .revision = plan.revision,
                                             .first_micros = plan.first_micros,
                                             .micros = plan.micros};
  }

  FleetPlan plan;
  std::vector<astar_fleet_path> views;
};

std::vector<Agent> to_agents(const astar_agent* given, std::size_t count) {
  check_agent_count(count);
  std::vector<Agent> agents;
  for (const astar_agent& it : array(given, count, "agents")) {
    Agent& agent = agents.emplace_back(Agent{to_place(it.start)});
    if (it.has_goal) agent.goal = to_place(it.goal);
    if (it.path_places != nullptr) agent.path = to_places(it.path_places, it.path_length, "path_places");
    if (it.path_places != nullptr && it.path == nullptr) continue;
    const auto nodes = array(it.path, it.path_length, "path");
    agent.path_nodes.assign(nodes.begin(), nodes.end());
  }
  return agents;
}

FleetOptions to_fleet_options(const astar_options& options, const astar_fleet_options& fleet) {
  return {.travel = to_travel(options),
          .seconds = std::isnan(fleet.seconds) ? std::nullopt : std::optional(fleet.seconds),
          .iterations = fleet.iterations == ASTAR_UNLIMITED ? std::nullopt : std::optional(fleet.iterations),
          .seed = fleet.seed,
          .elapsed = fleet.elapsed,
          .order = fleet.order};
}

void lead(Fleet& fleet, const astar_options& options, const astar_fleet_options& settings) try {
  for (Reporter reporter(options.progress, options.progress_user); !fleet.advance(kSlice);
       reporter.report(0)) {
    if (settings.on_plan == nullptr || !fleet.has_better_plan(kPlanInterval)) continue;
    const OwnedPlan plan(fleet.plan());
    if (settings.on_plan(settings.on_plan_user, &plan) != 0) fleet.stop();
    fleet.note_sent();
  }
} catch (...) {
  fleet.stop();
  throw;
}

}  // namespace

astar_status astar_plan_fleet(const astar_solver* solver, const astar_map* map, const astar_agent* agents,
                              size_t count, const astar_options* options,
                              const astar_fleet_options* fleet_options, astar_fleet_plan** plan,
                              astar_error* error) {
  return guarded(error, [&] {
    auto& out = output(plan, "plan");
    const astar_options given = sized(options, astar_default_options(), "options");
    const astar_fleet_options settings = sized(fleet_options, astar_default_fleet_options(), "fleet_options");
    const FleetOptions converted = to_fleet_options(given, settings);
    Fleet fleet(*required(solver, "solver").solver, required(map, "map").live.snapshot(),
                to_agents(agents, count), converted);
    // A helper keeps its item until the fleet is done, so one is left for this thread.
    ThreadTeam team(converted.threads_for(given.threads), nullptr);
    team.for_each(team.size(), 1, [&](std::size_t /*item*/, unsigned worker) {
      if (worker == 0) return lead(fleet, given, settings);
      Fleet::Helper(fleet, worker).advance(ASTAR_UNLIMITED);
    });
    out = new OwnedPlan(fleet.plan());
  });
}

void astar_fleet_plan_free(astar_fleet_plan* plan) { delete static_cast<OwnedPlan*>(plan); }

astar_status astar_check_fleet(const astar_map* map, const astar_agent* agents, size_t count,
                               const astar_options* options, astar_flaw* flaw, astar_error* error) {
  return guarded(error, [&] {
    astar_flaw& out = required(flaw, "flaw") = {};
    const astar_options given = sized(options, astar_default_options(), "options");
    FleetCheck check(required(map, "map").live.snapshot(), to_agents(agents, count), to_travel(given));
    for (Reporter reporter(given.progress, given.progress_user); !check.advance(kSlice);) reporter.report(0);
    if (!check.flaw()) return;
    out.agent_count = check.flaw()->agents.size();
    std::ranges::copy(check.flaw()->agents, out.agents);
    out.step = check.flaw()->step;
    check.flaw()->reason.copy(out.reason, sizeof out.reason - 1);
  });
}
