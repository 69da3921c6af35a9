#include "solver/fleet/fleet.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <set>
#include <thread>

#include "solver/fleet/check.h"
#include "solver/revision/live_map.h"
#include "tests/index/editing.h"
#include "tests/solver/drawn.h"
#include "tests/solver/expect_error.h"
#include "tests/solver/plain_lattice.h"

namespace astar::reference {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Paths = std::vector<std::vector<NodeId>>;

constexpr int kNoGoal = -1;

// A map beside its plain model, and agents by the model's numbers.
struct Problem {
  std::vector<Agent> agents() const {
    std::vector<Agent> agents(starts.size());
    for (std::size_t i = 0; i < agents.size(); ++i) {
      agents[i].start = network.node(starts[i]);
      if (goals[i] != kNoGoal) agents[i].goal = network.node(goals[i]);
    }
    return agents;
  }

  void place_agents(Random& random, int most, double share_without_goal) {
    std::vector<int> open;
    for (int node = 0; node < network.size(); ++node) {
      if (network.usable[node]) open.push_back(node);
    }
    for (std::vector<int>* places : {&starts, &goals}) {
      std::ranges::shuffle(open, random);
      places->assign(open.begin(), open.begin() + std::min<int>(most, std::ssize(open)));
    }
    for (int& goal : goals) goal = chance(random, share_without_goal) ? kNoGoal : goal;
  }

  Snapshot map;
  Network network;
  std::vector<int> starts;
  std::vector<int> goals;
};

Problem on_grid(const PlainGrid& plain) {
  return {snapshot_of(plain.grid(Moves::eight)), plain.network(Moves::four)};
}

PlainGrid scattered(Random& random, int width, int height, double walls) {
  PlainGrid plain = {width, height, std::vector<double>(width * height, 1)};
  for (double& cost : std::span(plain.costs).subspan(2)) cost = chance(random, walls) ? kInfinity : 1;
  return plain;
}

// Pillars stand apart, so every open cell can be reached.
PlainGrid hall(int side) {
  PlainGrid plain = {side, side, std::vector<double>(side * side, 1)};
  for (int y = 1; y + 1 < side; y += 3) {
    for (int x = 1; x + 2 < side; x += 4) plain.fill({x, y, 2, 1}, kInfinity);
  }
  return plain;
}

// The links join cells by their numbers in the model.
Problem with_passages(const PlainGrid& plain, std::vector<ArrowChange> arrows,
                      const std::vector<std::pair<int, int>>& links) {
  Network network = plain.network(Moves::four);
  const auto forbid = [&](int from, int to) {
    if (from >= 0 && from < network.size())
      std::erase_if(network.steps[from], [&](const Network::Step& it) { return it.to == to; });
  };
  for (const auto& [area, arrow] : arrows) {
    const int against = std::array{0, 1, -1, plain.width, -plain.width}[static_cast<int>(arrow)];
    for (int x = area.x; x < area.x + area.width; ++x) {
      const int cell = (area.y * plain.width) + x;
      forbid(cell, cell + against);
      forbid(cell - against, cell);
    }
  }
  std::vector<NewArc> arcs;
  for (const auto& [from, to] : links) {
    arcs.push_back({{network.node(from), network.node(to)}, 1});
    network.steps[from].push_back({to, 1});
  }
  Grid grid = plain.grid(Moves::eight);
  grid.add_passages(std::move(arrows), std::move(arcs));
  return {snapshot_of(std::move(grid)), std::move(network)};
}

// With arrows on a few cells, and a link back to the first.
Problem with_passages(Random& random, const PlainGrid& plain) {
  std::vector<ArrowChange> arrows;
  int last = 0;
  for (int cell = 0; cell < std::ssize(plain.costs); ++cell) {
    if (plain.costs[cell] == kInfinity) continue;
    last = cell;
    if (chance(random, 0.2))
      arrows.push_back(
          {{cell % plain.width, cell / plain.width, 1, 1}, static_cast<Arrow>(1 + below(random, 4))});
  }
  return with_passages(plain, std::move(arrows), {{last, 0}});
}

// Hexes in any of their layouts, or voxels, whose own rule has diagonals.
Problem on_lattice(Random& random, int width, int height) {
  const Moves moves = std::array{Moves::hex_odd_rows, Moves::hex_even_rows, Moves::hex_odd_columns,
                                 Moves::hex_even_columns, Moves::twenty_six}[below(random, 5)];
  const int depth = is_for_voxels(moves) ? 2 : 1;
  PlainLattice plain{moves, width, height / depth, depth};
  plain.costs.assign(plain.size(), 1);
  for (double& cost : std::span(plain.costs).subspan(2)) cost = chance(random, 0.15) ? kInfinity : 1;
  Snapshot map = snapshot_of(plain.map());
  if (depth > 1) plain.moves = Moves::six;
  return {std::move(map), plain.network()};
}

// A ring with chords, some of them one-way, and loops and twins among the arcs.
Problem on_graph(Random& random, int nodes) {
  PlainGraph plain = {std::vector<Point>(nodes)};
  const double one_way = below(random, 3) * 0.3;
  for (int i = 0; i < nodes + (nodes / 2); ++i) {
    const NodeId tail = i % nodes;
    const NodeId head = i < nodes && chance(random, 0.9) ? (i + 1) % nodes : below(random, nodes);
    plain.arcs.push_back({tail, head, 1});
    if (!chance(random, one_way)) plain.arcs.push_back({head, tail, 1});
  }
  return {snapshot_of(plain.graph()), plain.network()};
}

bool collide(const std::vector<int>& before, const std::vector<int>& after) {
  for (std::size_t a = 0; a < after.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (after[a] == after[b] || (after[a] == before[b] && after[b] == before[a])) return true;
    }
  }
  return false;
}

// The first step at which the paths break a rule, or -1. It shares nothing with FleetCheck.
int first_fault(const Network& network, const Paths& paths) {
  std::vector<int> before;
  for (std::size_t step = 0; step < std::ranges::max(paths, {}, &Paths::value_type::size).size(); ++step) {
    std::vector<int> after;
    for (const auto& path : paths) after.push_back(network.index(path[std::min(step, path.size() - 1)]));
    if (step == 0) before = after;
    for (std::size_t i = 0; i < after.size(); ++i) {
      const bool has_arc = std::ranges::count(network.steps[before[i]], after[i], &Network::Step::to) > 0;
      if (!network.usable[after[i]] || (before[i] != after[i] && !has_arc)) return static_cast<int>(step);
    }
    if (collide(before, after)) return static_cast<int>(step);
    before = after;
  }
  return -1;
}

void expect_sound(const Problem& problem, const FleetPlan& plan) {
  ASSERT_EQ(plan.outcome, Outcome::found) << plan.reason;
  ASSERT_EQ(plan.paths.size(), problem.starts.size());
  EXPECT_EQ(first_fault(problem.network, plan.paths), -1);
  std::size_t cost = 0;
  std::size_t makespan = 0;
  for (std::size_t i = 0; const auto& path : plan.paths) {
    EXPECT_EQ(problem.network.index(path.front()), problem.starts[i]);
    if (problem.goals[i] != kNoGoal) EXPECT_EQ(problem.network.index(path.back()), problem.goals[i]);
    EXPECT_TRUE(path.size() == 1 || path.back() != path[path.size() - 2]);
    cost += path.size() - 1;
    makespan = std::max(makespan, path.size() - 1);
    ++i;
  }
  EXPECT_EQ(plan.cost, cost);
  EXPECT_EQ(plan.makespan, makespan);
  EXPECT_LE(plan.lower_bound, cost);
}

// Dijkstra's search over every joint move. A state ends with the set of agents that have stopped for good.
int cheapest(const Problem& problem) {
  const int count = static_cast<int>(problem.starts.size());
  using State = std::pair<std::vector<int>, int>;
  std::set<std::pair<int, State>> open = {{0, {problem.starts, 0}}};
  std::set<State> closed;
  while (!open.empty()) {
    const auto taken = open.extract(open.begin()).value();
    const int cost = taken.first;
    const std::vector<int>& before = taken.second.first;
    const int stopped = taken.second.second;
    if (stopped == (1 << count) - 1) return cost;
    if (!closed.insert(taken.second).second) continue;
    std::vector<int> after = before;
    const auto move = [&](const auto& next, int agent, int paid) -> void {
      if (agent == count) {
        if (!collide(before, after) && !closed.contains({after, stopped}))
          open.insert({paid, {after, stopped}});
        return;
      }
      after[agent] = before[agent];
      if (((stopped >> agent) & 1) != 0) return next(next, agent + 1, paid);
      next(next, agent + 1, paid + 1);
      for (const Network::Step& step : problem.network.steps[before[agent]]) {
        after[agent] = step.to;
        next(next, agent + 1, paid + 1);
      }
    };
    move(move, 0, cost);
    for (int agent = 0; agent < count; ++agent) {
      if (problem.goals[agent] == kNoGoal || problem.goals[agent] == before[agent])
        open.insert({cost, {before, stopped | (1 << agent)}});
    }
  }
  return -1;
}

FleetPlan plan_for(const Snapshot& map, std::vector<Agent> agents, FleetOptions options = {.seconds = 600},
                   std::uint64_t slice = 1000) {
  Fleet fleet(solver(), map, std::move(agents), std::move(options));
  while (!fleet.advance(slice)) {
  }
  return fleet.plan();
}

std::optional<Flaw> flaw_of(const Snapshot& map, const Paths& paths, std::vector<Agent> agents = {}) {
  agents.resize(paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i) agents[i].path_nodes = paths[i];
  FleetCheck check(map, std::move(agents), {});
  while (!check.advance(16)) {
  }
  return check.flaw();
}

TEST(Fleet, AgreesWithExhaustiveSearch) {
  std::map<std::string, int> seen;
  for (int seed = 0; seed < seeds(160); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlainGrid plain = scattered(random, 2 + below(random, 3), 2, 0.25);
    Problem problem = std::array{on_graph(random, 3 + below(random, 4)), on_grid(plain),
                                 with_passages(random, plain), on_lattice(random, 3, 2)}[seed % 4];
    problem.place_agents(random, seed % 10 < 2 && problem.network.size() < 6 ? 4 : 2 + below(random, 2),
                         0.15);
    const FleetPlan plan = plan_for(problem.map, problem.agents(), {.seconds = 600, .seed = random()});
    const int least = cheapest(problem);
    EXPECT_EQ(plan.optimal, least >= 0);
    if (least < 0) {
      EXPECT_EQ(plan.outcome, Outcome::unreachable);
      ++seen[plan.agents.size() == 1 ? "cut off" : "stuck"];
      continue;
    }
    expect_sound(problem, plan);
    EXPECT_EQ(plan.cost, least);
    ++seen[plan.cost > plan.lower_bound ? "delayed" : "free"];
  }
  EXPECT_EQ(seen.size(), 4);
}

TEST(Fleet, PlansCrowdsAndKnowsTheirDistances) {
  for (int seed = 0; seed < seeds(8); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Problem problem = std::array{on_grid(hall(12)), on_graph(random, 150), with_passages(random, hall(14)),
                                 on_lattice(random, 12, 12)}[seed % 4];
    problem.place_agents(random, seed % 4 == 0 ? 70 : 36, 0.1);
    double distances = 0;
    for (std::size_t i = 0; i < problem.goals.size(); ++i) {
      const std::vector<double> from_start = problem.network.distances(problem.starts[i]);
      int& goal = problem.goals[i];
      if (goal != kNoGoal && from_start[goal] == kInfinity) goal = kNoGoal;
      distances += goal == kNoGoal ? 0 : from_start[goal];
    }
    const FleetPlan first = plan_for(problem.map, problem.agents(), {.iterations = 0});
    const FleetPlan later = plan_for(problem.map, problem.agents(), {.iterations = 150});
    expect_sound(problem, first);
    expect_sound(problem, later);
    EXPECT_EQ(first.lower_bound, distances);
    EXPECT_LT(later.cost, first.cost);
    EXPECT_EQ(later.iterations, 150);
  }
}

// An agent at its goal shuts its aisle, and cannot back out of it.
TEST(Fleet, PlansForOneWayAisles) {
  PlainGrid plain = {36, 25, std::vector<double>(36 * 25, 1)};
  std::vector<ArrowChange> aisles;
  for (int y = 0; y < plain.height; y += 3) {
    for (int x = 2; x + 10 < plain.width; x += 11) {
      aisles.push_back({{x, y, 10, 1}, y % 2 == 0 ? Arrow::right : Arrow::left});
      if (y + 1 < plain.height) plain.fill({x, y + 1, 10, 2}, kInfinity);
    }
  }
  for (int seed = 0; seed < seeds(3); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Problem problem = with_passages(plain, aisles, {});
    problem.place_agents(random, 60, 0);
    expect_sound(problem, plan_for(problem.map, problem.agents(), {.iterations = 0}));
  }
}

TEST(Fleet, RepeatsItselfWhateverTheSlicesAndTheCache) {
  Random random(1);
  Problem problem = on_grid(hall(14));
  problem.place_agents(random, 20, 0);
  const auto paths = [&](std::uint64_t seed, std::uint64_t slice) {
    return plan_for(problem.map, problem.agents(), {.iterations = 100, .seed = seed}, slice).paths;
  };
  EXPECT_EQ(paths(7, 1), paths(7, 1'000'000));
  EXPECT_NE(paths(7, 1), paths(8, 1));
}

TEST(Fleet, GivesEverCheaperPlansWhileHelpersWork) {
  Random random(2);
  Problem problem = on_grid(hall(12));
  problem.place_agents(random, 60, 0.1);
  Fleet fleet(solver(), problem.map, problem.agents(), {.seconds = 600});
  const auto help = [&](unsigned number) {
    for (Fleet::Helper helper(fleet, number); !helper.advance(100);) {
    }
  };
  std::array helpers = {std::thread(help, 1), std::thread(help, 2)};
  FleetPlan last = {.cost = std::numeric_limits<std::uint64_t>::max()};
  for (int plans = 0; plans < 12 && !fleet.advance(2000);) {
    if (!fleet.has_better_plan({})) continue;
    const FleetPlan plan = fleet.plan();
    expect_sound(problem, plan);
    EXPECT_LT(plan.cost, last.cost);
    EXPECT_FALSE(plan.is_final);
    last = plan;
    ++plans;
  }
  fleet.stop();
  for (std::thread& helper : helpers) helper.join();
  EXPECT_TRUE(fleet.advance(1));
  expect_sound(problem, fleet.plan());
  EXPECT_TRUE(fleet.plan().is_final);
}

TEST(Fleet, PlansAgainFromWhereTheAgentsAre) {
  for (int seed = 0; seed < seeds(6); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainGrid plain = hall(20);
    Problem problem = on_grid(plain);
    problem.place_agents(random, 30, 0.1);
    LiveMap live(plain.grid(Moves::four));
    const FleetPlan before = plan_for(live.snapshot(), problem.agents(), {.iterations = 50});
    constexpr std::size_t kElapsed = 4;
    Paths rest;
    for (std::size_t i = 0; const auto& path : before.paths) {
      rest.emplace_back(path.begin() + std::min(kElapsed, path.size() - 1), path.end());
      problem.starts[i++] = problem.network.index(rest.back().front());
    }
    const auto again = [&] {
      std::vector<Agent> agents = problem.agents();
      for (std::size_t i = 0; i < agents.size(); ++i) agents[i].path_nodes = before.paths[i];
      return plan_for(live.snapshot(), agents, {.iterations = 0, .elapsed = kElapsed});
    };
    EXPECT_EQ(again().paths, rest);

    // A door shuts on one path, two agents trade goals, and one is late.
    const auto is_taken = [&](int cell) {
      return std::ranges::count(problem.starts, cell) + std::ranges::count(problem.goals, cell) > 0;
    };
    const auto& longest = *std::ranges::max_element(rest, {}, &Paths::value_type::size);
    const NodeId door = *std::ranges::find_if(longest, [&](NodeId cell) {
      return !is_taken(problem.network.index(cell)) &&
             problem.network.steps[problem.network.index(cell)].size() > 2;
    });
    plain.fill({x_of(door), y_of(door), 1, 1}, kInfinity);
    live.edit({.cells = {{.area = {x_of(door), y_of(door), 1, 1}, .cost = kInfinity}}});
    problem.network = plain.network(Moves::four);
    std::swap(problem.goals[0], problem.goals[1]);
    const int left = problem.network.index(before.paths[2][0]);
    if (!is_taken(left) && problem.network.usable[left]) problem.starts[2] = left;
    const FleetPlan after = again();
    expect_sound(problem, after);
    EXPECT_GE(
        std::inner_product(rest.begin(), rest.end(), after.paths.begin(), 0, std::plus(), std::equal_to()),
        15);
  }
}

TEST(Fleet, MovesAnAgentWithNoGoalOnlyAsFarAsItMust) {
  const Snapshot map = snapshot_of(drawn({".....", "@@.@."}));
  const FleetPlan plan = plan_for(map, {{"0,0", "4,0"}, {"2,0"}, {"4,1"}}, {.seconds = 600, .order = true});
  EXPECT_TRUE(plan.optimal);
  EXPECT_THAT(plan.paths[1], ElementsAre(cell_at(2, 0), cell_at(2, 1)));
  EXPECT_THAT(plan.paths[2], ElementsAre(cell_at(4, 1)));
  EXPECT_THAT(plan.order, ElementsAre(Passage{cell_at(2, 0), 1, 0}, Passage{cell_at(2, 0), 0, 2}));
}

// Agents dawdle at random, and each enters a place only in its turn, as the one before it leaves or after.
TEST(Fleet, TheOrderOfPassingMakesLateAgentsSafe) {
  for (int seed = 0; seed < seeds(4); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Problem problem = on_grid(hall(12));
    problem.place_agents(random, 40, 0.1);
    FleetPlan plan = plan_for(problem.map, problem.agents(), {.iterations = 50, .order = true});
    std::map<NodeId, std::deque<std::size_t>> turns;
    for (const Passage& passage : plan.order) {
      if (passage.step > 0) turns[passage.node].push_back(passage.agent);
    }
    Paths walked;
    for (std::vector<NodeId>& path : plan.paths) {
      path.erase(std::ranges::unique(path).begin(), path.end());
      walked.push_back({path.front()});
      path.erase(path.begin());
    }
    for (int step = 0; step < 1000; ++step) {
      std::set<std::size_t> movers;
      for (std::size_t i = 0; i < walked.size(); ++i) {
        if (plan.paths[i].empty() || chance(random, 0.2)) continue;
        if (const auto& turn = turns[plan.paths[i].front()]; turn.empty() || turn.front() == i)
          movers.insert(i);
      }
      for (std::size_t before = 0; std::exchange(before, movers.size()) != movers.size();) {
        for (std::size_t other = 0; other < walked.size(); ++other) {
          if (!movers.contains(other))
            std::erase_if(movers,
                          [&](std::size_t i) { return plan.paths[i].front() == walked[other].back(); });
        }
      }
      for (std::vector<NodeId>& path : walked) path.push_back(path.back());
      for (const std::size_t i : movers) {
        walked[i].back() = plan.paths[i].front();
        plan.paths[i].erase(plan.paths[i].begin());
        if (auto& turn = turns[walked[i].back()]; !turn.empty()) turn.pop_front();
      }
    }
    EXPECT_THAT(plan.paths, testing::Each(testing::IsEmpty()));
    EXPECT_EQ(first_fault(problem.network, walked), -1);
  }
}

TEST(Fleet, SaysWhyThereIsNoPlan) {
  std::vector<std::string> rows(12, std::string(12, '.'));
  rows[0] = "....@.......";
  rows[1] = "@@@@@.......";
  const Snapshot map = snapshot_of(drawn(rows));
  const auto expect = [&](std::vector<Agent> agents, Outcome outcome, const char* reason,
                          FleetOptions options = {.seconds = 600}) {
    for (int x = 0; x < 12; ++x) agents.push_back({cell_at(x, 5), cell_at(11 - x, 9)});
    const FleetPlan plan = plan_for(map, agents, std::move(options));
    EXPECT_EQ(plan.outcome, outcome);
    EXPECT_THAT(plan.reason, HasSubstr(reason));
    EXPECT_TRUE(plan.paths.empty() && !plan.optimal);
  };
  expect({{"0,0", "3,0"}, {"3,0", "0,0"}}, Outcome::unreachable, "agents 0 and 1 cannot get past");
  expect({{"6,0", "7,0"}, {"0,0", "6,0"}}, Outcome::unreachable, "goal of agent 1, 6,0, is cut off");
  expect({{"4,0", "6,0"}}, Outcome::start_blocked, "start of agent 0, 4,0");
  expect({{"6,0", "7,0"}}, Outcome::goal_blocked, "goal of agent 0, 7,0", {.travel = {.avoid = {"7,0"}}});
  expect({}, Outcome::limit_reached, "in time", {.seconds = 0});
}

TEST(Fleet, RefusesWhatItCannotHonour) {
  const Snapshot map = snapshot_of(open_grid(4, 4, Moves::eight));
  const auto refused = [&](const std::vector<Agent>& agents, const FleetOptions& options, const char* words) {
    expect_error([&] { plan_for(map, agents, options); }, Fault::invalid_input, {words});
  };
  const std::vector<Agent> one = {{"0,0", "3,3"}};
  EXPECT_EQ(plan_for(map, one).cost, 6);
  refused({{"0,0", "1,1"}, {"2,2"}, {"0,0", "3,3"}}, {}, "agents 0 and 2 have the same start, 0,0");
  refused({{"0,0", "1,1"}, {"2,2", "1,1"}}, {}, "agents 0 and 1 have the same goal, 1,1");
  refused({{"0,0", "1,1"}, {"9,2"}}, {}, "agent 1: ");
  refused({}, {}, "at least one agent");
  refused(one, {.travel = {.moves = Moves::eight}}, "use moves 4");
  refused(one, {.travel = {.agent_size = 2}}, "agent_size");
  refused(one, {.travel = {.max_cost = 9}}, "max_cost");
  refused(one, {.seconds = -1}, "seconds is -1");
  expect_error([] { plan_for(snapshot_of(drawn({"..", ".3"})), {{"0,0", "1,0"}}); }, Fault::invalid_input,
               {"from 1,0 to 1,1 costs 2"});
  const Solver poor(PluginSet(), {.leased_bytes = 100});
  expect_error(
      [&] { Fleet(poor, map, {{"0,0", "3,3"}, {"3,3", "0,0"}}, {.seconds = 600}).advance(1'000'000); },
      Fault::over_limit, {"limit of 100"});
  EXPECT_EQ(poor.leased_bytes(), 0);
}

TEST(FleetCheck, FindsTheFirstFaultOfRandomWalks) {
  int faults = 0;
  const int rounds = seeds(400);
  for (int seed = 0; seed < rounds; ++seed) {
    Random random(seed);
    Problem problem = seed % 2 == 0 ? on_graph(random, 12) : on_grid(scattered(random, 4, 4, 0.15));
    problem.place_agents(random, 4, 0);
    Paths paths;
    for (int node : problem.starts) {
      paths.push_back({problem.network.node(node)});
      for (int length = below(random, 6); length > 0; --length) {
        const auto& steps = problem.network.steps[node];
        if (!steps.empty() && chance(random, 0.8)) node = steps[below(random, std::ssize(steps))].to;
        if (chance(random, 0.02)) node = below(random, problem.network.size());
        paths.back().push_back(problem.network.node(node));
      }
    }
    const std::optional<Flaw> flaw = flaw_of(problem.map, paths);
    EXPECT_EQ(flaw ? static_cast<int>(flaw->step) : -1, first_fault(problem.network, paths)) << seed;
    faults += flaw ? 1 : 0;
  }
  EXPECT_GT(faults, rounds / 4);
  EXPECT_LT(faults, rounds * 9 / 10);
}

TEST(FleetCheck, NamesTheAgentsAndThePlace) {
  const Snapshot map = snapshot_of(drawn({"...@"}));
  EXPECT_EQ(flaw_of(map, {{0, 1}, {1, 0}})->reason,
            "agents 0 and 1 change places between 0,0 and 1,0 at step 1");
  EXPECT_EQ(flaw_of(map, {{1}, {2, 2, 1}})->reason, "agents 0 and 1 are both at 1,0 at step 2");
  EXPECT_THAT(flaw_of(map, {{0, 2}})->reason, HasSubstr("no step leads there from 0,0"));
  EXPECT_THAT(flaw_of(map, {{2, 3}})->reason, HasSubstr("3,0 at step 1, which is blocked"));
  EXPECT_THAT(flaw_of(map, {{0, 1}}, {{"0,0", "2,0"}})->reason, HasSubstr("its goal is 2,0"));
  EXPECT_THAT(flaw_of(map, {{0, 1}}, {{"1,0", "1,0"}})->reason, HasSubstr("but starts at 1,0"));
}

}  // namespace
}  // namespace astar::reference
