/* Planning for fleets, and checking plans. */
#include "checks.h"

static int stop_at_first(void* user, const astar_fleet_plan* plan) {
  *(uint64_t*)user = plan->cost;
  return 1;
}

void test_fleets(astar_solver* solver, astar_map* map) {
  astar_error error;
  astar_agent agents[2] = {{astar_at(2, 0), astar_at(4, 0), true}, {astar_at(4, 0), astar_at(2, 0), true}};
  astar_options options = astar_default_options();
  options.threads = 2;
  astar_fleet_options settings = astar_default_fleet_options();
  settings.seconds = 600;
  settings.order = true;
  astar_fleet_plan* plan = NULL;
  OK(astar_plan_fleet(solver, map, agents, 2, &options, &settings, &plan, &error));
  CHECK(plan->outcome == ASTAR_FOUND && plan->optimal && plan->cost == 9 && plan->lower_bound == 4);
  CHECK(plan->path_count == 2 && plan->paths[0].length + plan->paths[1].length == 11);
  CHECK(plan->order_count >= 6 && astar_x(plan->order[0].node) == 2 && plan->order[0].agent == 0);

  astar_flaw flaw;
  for (int i = 0; i < 2; ++i) {
    agents[i].path = plan->paths[i].nodes;
    agents[i].path_length = plan->paths[i].length;
  }
  OK(astar_check_fleet(map, agents, 2, NULL, &flaw, &error));
  CHECK(flaw.agent_count == 0);
  agents[1].goal = astar_at(0, 0);
  OK(astar_check_fleet(map, agents, 2, NULL, &flaw, &error));
  CHECK(flaw.agent_count == 1 && flaw.agents[0] == 1 && strstr(flaw.reason, "its goal is 0,0") != NULL);

  uint64_t first_cost = 0;
  astar_fleet_plan* again = NULL;
  settings.on_plan = stop_at_first;
  settings.on_plan_user = &first_cost;
  OK(astar_plan_fleet(solver, map, agents, 2, NULL, &settings, &again, &error));
  CHECK(again->outcome == ASTAR_FOUND && again->cost == first_cost);
  astar_fleet_plan_free(again);

  agents[1].start = agents[0].start;
  FAILS(astar_plan_fleet(solver, map, agents, 2, NULL, NULL, &again, &error), ASTAR_INVALID_INPUT,
        "same start");
  CHECK(again == NULL);
  astar_fleet_plan_free(plan);
}
