// Links, one-way cells, classes, turn costs and clearance, mixed with each other, every option and edits.
#include <gtest/gtest.h>

#include "solver/kinds/grid/overlay.h"
#include "solver/query/flood.h"
#include "solver/revision/live_map.h"
#include "tests/index/editing.h"
#include "tests/solver/drawn.h"
#include "tests/solver/expect_error.h"
#include "tests/solver/plain_world.h"

namespace astar::reference {
namespace {

template <class Value>
Value one_of(Random& random, std::initializer_list<Value> values) {
  return values.begin()[below(random, static_cast<int>(values.size()))];
}

void expect_cost(double cost, double expected) {
  if (expected == kInfinity) {
    EXPECT_EQ(cost, kInfinity);
  } else {
    EXPECT_NEAR(cost, expected, 1e-9 * expected);
  }
}

class Mixture {
 public:
  Mixture(int seed, int side) : random_(seed), is_weighted_(chance(random_, 0.5)) {
    world_.cells = PlainGrid::random(random_, side, false);
    // Large grids prune more moves, and only those without specks are searched by jumps.
    if (side > 128) world_.cells = {side, side, std::vector(static_cast<std::size_t>(side) * side, 1.0)};
    world_.prices = {{'.', 1}, {'S', is_weighted_ ? 3 : 1}, {'W', kInfinity}, {'T', kInfinity}};
    world_.arrows.resize(world_.cells.costs.size());
    CellClasses classes;
    for (const char name : PlainWorld::kClasses) classes.add({{std::string(1, name)}, world_.prices[name]});
    for (const double cost : world_.cells.costs) {
      world_.classes += cost == 1 ? '.' : one_of(random_, {'W', 'T'});
      classes.push_back(PlainWorld::kClasses.find(world_.classes.back()) + 1);
    }
    live_.emplace(Grid::from_classes(world_.cells.width, world_.cells.height, classes, moves_), 1,
                  LiveMap::Rebuilds::by_owner, solver().plugins().landmarks());
    for (int edits = side > 128 ? 12 : 2; edits > 0; --edits) edit();
    if (chance(random_, 0.3)) prepare();
    for (Agent& agent : agents_) agent = some_agent();
  }

  void edit() {
    Edit edit;
    for (int i = below(random_, 4); i > 0; --i) {
      edit.cells.push_back({some_area(), is_weighted_ ? some_cost() : one_of(random_, {1.0, kInfinity})});
      if (chance(random_, 0.6)) edit.cells.back().class_name = PlainWorld::kClasses[below(random_, 4)];
    }
    for (int i = has_arrows_ ? below(random_, 4) : 0; i > 0; --i)
      edit.one_way.push_back({some_area(), static_cast<Arrow>(below(random_, 5))});
    if (!world_.links.empty() && chance(random_, 0.5)) {
      const auto [tail, head] = world_.links.begin()->first;
      edit.links.push_back({{world_.cell(tail), world_.cell(head)}, kInfinity});
    }
    for (int i = below(random_, links_per_edit_ + 1); i > 0; --i) {
      const NodeId tail = some_cell();
      const NodeId head =
          chance(random_, 0.2) ? world_.cell(std::max(world_.index(tail) - 1, 0)) : some_cell();
      edit.links.push_back({{tail, head}, one_of(random_, {0.0, 0.3, 1.0, 7.7, 40.0, 1e12})});
      if (chance(random_, 0.4)) edit.links.push_back({{head, tail}, edit.links.back().weight});
    }
    // Jumps, tiles and the index come back, and must have followed the edits that they sat out.
    if (chance(random_, 0.15)) {
      edit.one_way = {{{0, 0, world_.cells.width, world_.cells.height}, Arrow::none}};
      edit.links.clear();
      for (const auto& [ends, cost] : world_.links)
        edit.links.push_back({{world_.cell(ends.first), world_.cell(ends.second)}, kInfinity});
    }
    // An edit of a revision that is held goes to a copy.
    const Snapshot held = chance(random_, 0.3) ? live_->snapshot() : nullptr;
    live_->edit(edit);
    world_.apply(edit);
  }

  // The same agents come back after edits, to find their tables up to date.
  void ask(int queries) {
    for (const auto& [travel, pricing] : agents_) {
      const PlainMoves moves(world_, world_.cells_for(travel, pricing), travel.moves.value_or(moves_),
                             travel.turn_cost);
      const NodeId start = likely_usable_cell(moves);
      const std::vector<double> distances = moves.distances(world_.index(start));
      SCOPED_TRACE(testing::Message() << "terrain " << travel.terrain << ", turn cost " << travel.turn_cost);
      for (int query = 0; query < queries; ++query) search(some_options(travel), moves, start, distances);
      fill_in_row(travel, start, distances);
      flood(travel, moves, start, distances);
      fill_in_field(travel, moves);
      if (moves.is_usable(world_.index(start))) go_by_stops(travel, moves, start);
    }
  }

 private:
  struct Agent {
    Travel travel;
    std::map<char, double> pricing;
  };

  // With little memory, a map gets landmarks in place of a network.
  void prepare() {
    const std::size_t cells = world_.classes.size();
    try {
      live_->prepare(
          {.threads = 1, .max_bytes = chance(random_, 0.5) ? 0 : cells * (10 + below(random_, 60))});
    } catch (const Error& error) {
      EXPECT_EQ(error.fault(), Fault::over_limit) << error.what();
    }
  }

  double some_cost() { return one_of(random_, {1.0, 1.0, 2.0, 0.5, 9.25, kInfinity, kInfinity, 0.0}); }
  NodeId some_cell() {
    return cell_at(below(random_, world_.cells.width), below(random_, world_.cells.height));
  }
  NodeId likely_usable_cell(const PlainMoves& moves) {
    NodeId cell = some_cell();
    for (int tries = 0; tries < 4 && !moves.is_usable(world_.index(cell)); ++tries) cell = some_cell();
    return cell;
  }
  Rectangle some_area() {
    const NodeId corner = some_cell();
    const auto extent = [&](int from, int side) {
      return std::min(chance(random_, 0.3) ? 1 : 1 + below(random_, 1 + (side / 4)), side - from);
    };
    return {x_of(corner), y_of(corner), extent(x_of(corner), world_.cells.width),
            extent(y_of(corner), world_.cells.height)};
  }

  Agent some_agent() {
    Agent agent;
    Travel& travel = agent.travel;
    if (chance(random_, 0.3)) travel.moves = static_cast<Moves>(below(random_, 4));
    if (chance(random_, 0.35)) travel.turn_cost = one_of(random_, {0.1, 1.0, 2.5, 50.0});
    if (chance(random_, 0.25))
      travel.clearance = {one_of(random_, {1.0, 2.0, 3.5}), one_of(random_, {0.5, 6.0})};
    if (chance(random_, 0.2)) travel.agent_size = 2;
    if (travel.agent_size == 1 && chance(random_, 0.15)) travel.radius = one_of(random_, {0.4, 1.1});
    while (chance(random_, 0.25)) travel.avoid.emplace_back(some_cell());
    while (chance(random_, 0.45)) {
      const char name = PlainWorld::kClasses[below(random_, 4)];
      agent.pricing[name] = some_cost();
      travel.terrain += name + ('=' + std::to_string(agent.pricing[name])) + ',';
    }
    return agent;
  }

  Options some_options(const Travel& travel) {
    Options options{travel};
    if (chance(random_, 0.4))
      options.algorithm = one_of(
          random_, {Algorithm::astar, Algorithm::astar, Algorithm::greedy, Algorithm::jps, Algorithm::index});
    if (chance(random_, 0.25))
      options.heuristic = one_of(random_, {"zero", "euclidean", "patchy", "landmarks"});
    if (chance(random_, 0.1)) options.weight = one_of(random_, {0.5, 2.0});
    if (chance(random_, 0.2)) options.within = one_of(random_, {1.0, 2.5, 6.0});
    if (chance(random_, 0.15)) options.max_cost = below(random_, 60) + 0.0123;
    options.partial = chance(random_, 0.3);
    options.smooth = travel.turn_cost == 0 && chance(random_, 0.1);
    if (chance(random_, 0.1)) options.path = one_of(random_, {PathForm::waypoints, PathForm::none});
    return options;
  }

  // The distances are from the nearest start, by way of the stops.
  void search(const Options& options, const PlainMoves& moves, NodeId start,
              const std::vector<double>& distances) {
    std::vector<Place> goals = {some_cell()};
    while (chance(random_, 0.2)) goals.emplace_back(some_cell());
    Result result;
    try {
      result = Search(solver(), live_->snapshot(), options, chance(random_, 0.1) ? Tracing::on : Tracing::off)
                   .solve(start, goals);
    } catch (const Error& error) {
      EXPECT_TRUE(options.algorithm == Algorithm::jps || options.algorithm == Algorithm::index)
          << error.what();
      return;
    }
    SCOPED_TRACE(testing::Message() << name_of(result.method.algorithm) << ' ' << result.method.heuristic);
    ASSERT_EQ(result.outcome == Outcome::start_blocked, !moves.is_usable(world_.index(start)));
    if (result.outcome == Outcome::start_blocked) return;

    // How far the best end is from counting as a goal, and its cost.
    const auto shortfall = [&](int at) {
      double least = kInfinity;
      for (const Place& goal : goals)
        least = std::min<double>(least, squared_distance(world_.cell(at), std::get<NodeId>(goal)));
      return least <= options.within * options.within ? 0 : least;
    };
    std::pair best(kInfinity, kInfinity);
    for (int at = 0; at < std::ssize(distances); ++at) {
      if (distances[at] != kInfinity) best = std::min(best, {shortfall(at), distances[at]});
    }
    const bool is_exact = options.algorithm != Algorithm::greedy && options.weight <= 1;
    if (options.max_cost && (!is_exact || best.second > *options.max_cost || best.first > 0)) {
      if (is_exact) EXPECT_NE(result.outcome, Outcome::found);
      return;
    }
    ASSERT_EQ(result.outcome == Outcome::found, best.first == 0);
    ASSERT_EQ(result.outcome == Outcome::partial, best.first > 0 && options.partial);
    if (result.cost == kInfinity) return;
    EXPECT_EQ(result.optimal, is_exact && best.first == 0 && !options.smooth);
    if (is_exact) EXPECT_LE(result.cost, best.second * (1 + 1e-9));
    if (!options.smooth) EXPECT_GE(result.cost, best.second * (1 - 1e-9));
    if (options.path == PathForm::none) return;
    const std::size_t first = result.start.value_or(0);
    EXPECT_EQ(result.path.nodes.front(),
              first == 0 ? start : std::get<NodeId>(options.more_starts[first - 1]));
    EXPECT_EQ(shortfall(world_.index(result.path.nodes.back())), best.first);
    if (options.smooth || options.path != PathForm::full) return;
    EXPECT_LE(moves.walk(result.path.nodes), result.cost * (1 + 1e-9));
  }

  void fill_in_row(const Travel& travel, NodeId start, const std::vector<double>& distances) {
    std::vector<Place> goals(one_of(random_, {1, 5, 40}));
    for (Place& goal : goals) goal = some_cell();
    MatrixRows rows(solver(), live_->snapshot(), travel, goals, 8);
    rows.start(start);
    while (!rows.advance(500)) continue;
    for (std::size_t i = 0; i < goals.size(); ++i)
      expect_cost(rows.costs()[i], distances[world_.index(std::get<NodeId>(goals[i]))]);
  }

  void flood(const Travel& travel, const PlainMoves& moves, NodeId start,
             const std::vector<double>& distances) {
    Reach reach(solver(), live_->snapshot(), travel, start);
    reach.advance(kUnlimited);
    EXPECT_EQ(std::ssize(reach.reached()), std::ssize(distances) - std::ranges::count(distances, kInfinity));
    for (const auto [node, cost] : reach.reached()) expect_cost(cost, distances[world_.index(node)]);

    const Place goal = start;
    Reach back(solver(), live_->snapshot(), travel, {.ends = {&goal, 1}, .direction = Direction::to});
    back.advance(kUnlimited);
    std::vector<double> costs(distances.size(), kInfinity);
    for (const auto [node, cost] : back.reached()) costs[world_.index(node)] = cost;
    const int from = world_.index(some_cell());
    expect_cost(costs[from], moves.distances(from)[world_.index(start)]);
  }

  void fill_in_field(Travel travel, const PlainMoves& moves) {
    std::vector<Place> ends(1 + below(random_, 3));
    for (Place& end : ends) end = likely_usable_cell(moves);
    const auto end_at = [&](std::size_t end) { return world_.index(std::get<NodeId>(ends.at(end))); };
    if (chance(random_, 0.3)) travel.max_cost = below(random_, 40) + 0.0123;
    const bool is_from = chance(random_, 0.5);
    std::vector<double> costs(world_.classes.size());
    std::vector<std::int32_t> sources(chance(random_, 0.7) ? costs.size() : 0);
    std::vector<std::int32_t> steps(sources.size());
    DenseField field(solver(), live_->snapshot(), travel, {ends, is_from ? Direction::from : Direction::to},
                     {costs, sources, steps});
    while (!field.advance(700)) continue;

    std::vector<std::vector<double>> from_ends;
    for (std::size_t end = 0; end < ends.size() && is_from; ++end)
      from_ends.push_back(moves.distances(end_at(end)));
    for (int samples = is_from ? 100 : 2; samples > 0; --samples) {
      const int at = world_.index(some_cell());
      const std::vector<double> from_here = is_from ? std::vector<double>() : moves.distances(at);
      const auto between = [&](std::size_t end) {
        return is_from ? from_ends.at(end)[at] : from_here[end_at(end)];
      };
      double least = kInfinity;
      for (std::size_t end = 0; end < ends.size(); ++end) least = std::min(least, between(end));
      if (least > travel.max_cost.value_or(kInfinity)) least = kInfinity;
      expect_cost(costs[at], least);
      if (steps.empty() || least == kInfinity) continue;
      expect_cost(between(sources[at]), least);
      if (!field.steps_join_up()) continue;
      std::vector<NodeId> path;
      for (const int cell : follow_steps(steps, at)) path.push_back(world_.cell(cell));
      EXPECT_EQ(world_.index(path.back()), end_at(sources[at]));
      if (is_from) std::ranges::reverse(path);
      expect_cost(moves.walk(path), least);
    }
  }

  void go_by_stops(const Travel& travel, const PlainMoves& moves, NodeId start) {
    Options options = some_options(travel);
    std::vector<int> stops(below(random_, 3));
    for (int& stop : stops)
      options.via.emplace_back(world_.cell(stop = world_.index(likely_usable_cell(moves))));
    std::vector<double> distances = moves.distances(world_.index(start), stops);
    while (chance(random_, 0.4)) {
      const NodeId other = some_cell();
      options.more_starts.emplace_back(other);
      std::ranges::transform(distances, moves.distances(world_.index(other), stops), distances.begin(),
                             std::ranges::min);
    }
    // A partial path would end short of the stop that is out of reach.
    if (std::ranges::min(distances) == kInfinity) options.partial = false;
    search(options, moves, start, distances);
  }

  Random random_;
  bool is_weighted_;
  bool has_arrows_ = chance(random_, 0.5);
  int links_per_edit_ = one_of(random_, {0, 0, 1, 3, 6, 60});
  Moves moves_ = static_cast<Moves>(one_of(random_, {0, 0, 1, 1, 2, 3}));
  PlainWorld world_;
  std::optional<LiveMap> live_;
  std::array<Agent, 2> agents_;
};

TEST(Worlds, MixturesAgreeWithDijkstra) {
  for (int seed = 0; seed < seeds(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Mixture mixture(seed, 24);
    for (int round = 0; round < 3; ++round, mixture.edit()) mixture.ask(8);
  }
}

TEST(Worlds, LargeMixturesAgreeWithDijkstra) {
  for (int seed = 0; seed < seeds(2) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Mixture mixture(seed, 130);
    for (int round = 0; round < 2; ++round, mixture.edit()) mixture.ask(6);
  }
}

Grid with_passages(Grid grid, std::vector<ArrowChange> one_way, std::vector<NewArc> links = {}) {
  grid.add_passages(std::move(one_way), std::move(links));
  return grid;
}

TEST(Worlds, WaypointsAndSmoothingKeepBothEndsOfALink) {
  const Snapshot map = snapshot_of(with_passages(open_grid(30, 3), {}, {{{"3,2", "25,0"}, 2}}));
  Options options;
  options.smooth = true;
  const Result smooth = answer(map, "0,0", "29,1", options);
  EXPECT_EQ(smooth.path.nodes, (std::vector{cell_at(0, 0), cell_at(3, 2), cell_at(25, 0), cell_at(29, 1)}));
  EXPECT_DOUBLE_EQ(smooth.cost, std::hypot(3, 2) + 2 + std::hypot(4, 1));
  options = {};
  options.path = PathForm::waypoints;
  EXPECT_EQ(answer(map, "0,2", "29,0", options).path.nodes,
            (std::vector{cell_at(0, 2), cell_at(3, 2), cell_at(25, 0), cell_at(29, 0)}));
}

TEST(Worlds, SmoothingCrossesNoCellAgainstItsArrow) {
  Options options;
  options.smooth = true;
  const Snapshot map = snapshot_of(with_passages(open_grid(9, 5), {{{4, 0, 1, 4}, Arrow::left}}));
  EXPECT_GT(answer(map, "0,0", "8,1", options).cost, 10);
  EXPECT_DOUBLE_EQ(answer(map, "8,1", "0,0", options).cost, std::hypot(8, 1));
}

// A plugin may take a grid's costs from the goal for those to it.
TEST(Worlds, APluginIsShownStepsThatGoBothWays) {
  const AnyMap map = with_passages(open_grid(3, 1), {{{1, 0}, Arrow::right}}, {{{"2,0", "0,0"}, 1}});
  const OpenedPlugin opened(solver().plugins().find("zero"), map, Moves::four);
  std::vector<std::size_t> shown;
  std::vector<NodeId> heads;
  for (const NodeId cell : {0, 1, 2}) {
    shown.push_back(opened.view().arcs(&opened.view(), cell, nullptr, 0));
    map->for_each_arc(cell, Moves::four, [&](NodeId head, double) { heads.push_back(head); });
  }
  EXPECT_EQ(shown, (std::vector<std::size_t>{1, 2, 1}));
  EXPECT_EQ(heads, (std::vector<NodeId>{1, 2, 0}));
}

TEST(Worlds, AGridWithoutClassesIsPricedByItsCosts) {
  LiveMap live(drawn({".5.@."}));
  Options options;
  options.terrain = "5=3,@=7,W=2";
  EXPECT_EQ(answer(live.snapshot(), "0,0", "4,0", options).cost, 12);
  live.edit({.cells = {{{2, 0}, 5}, {.area = {3, 0}, .class_name = "."}}});
  EXPECT_EQ(answer(live.snapshot(), "0,0", "4,0", options).cost, 8);
}

TEST(Worlds, APriceReachesCellsThatDoNotCostWhatTheirClassDoes) {
  Grid grid = drawn({".55"});
  add_overlay(grid, "class 2 \"mud\"\nclass 1 \"ice\"\ncells 2 1 1 2\nend\n");
  EXPECT_EQ(answer(snapshot_of(grid), "0,0", "2,0", {{.terrain = "mud=2"}}).cost, 5.5);
}

TEST(Worlds, ClassesPastAByteKeepTheirNames) {
  CellClasses classes;
  for (int tile = 0; tile < 300; ++tile)
    classes.push_back(classes.add({{std::to_string(tile), tile % 2 == 0 ? "even" : "odd"}}));
  Options options;
  options.terrain = "odd=3,2.99e2=5";
  EXPECT_EQ(
      answer(snapshot_of(Grid::from_classes(300, 1, classes, Moves::four)), "0,0", "299,0", options).cost,
      599);
}

TEST(Worlds, MetresMeasureTurnsAndClearance) {
  Grid grid = drawn({"@...", "...."});
  grid.set_frame({0.5});
  Options options;
  options.world = true;
  options.turn_cost = 10;
  options.clearance = {1, 4};
  // The start is one cell from the wall, so it costs 3, and the next is two away.
  EXPECT_DOUBLE_EQ(answer(snapshot_of(grid), cell_at(1, 0), cell_at(3, 1), options).cost,
                   10 + (0.5 * (2 + 1 + 1)));
}

TEST(Worlds, WhatCannotBeDoneIsRefused) {
  LiveMap live(with_passages(open_grid(4, 4), {}, {{{"0,0", "3,3"}, 1}}));
  live.prepare();
  const auto expect_refusal = [&](const Snapshot& map, void (*set)(Options&), const char* word,
                                  Fault fault = Fault::invalid_input) {
    Options options;
    set(options);
    expect_error([&] { answer(map, NodeId{0}, NodeId{1}, options); }, fault, {word});
  };
  const Snapshot grid = live.snapshot();
  expect_refusal(grid, [](Options& it) { it.algorithm = Algorithm::index; }, "links");
  expect_refusal(grid, [](Options& it) { it.turn_cost = -1; }, "turn_cost is -1");
  expect_refusal(grid, [](Options& it) { it.turn_cost = it.smooth = true; }, "smooth");
  expect_refusal(grid, [](Options& it) { it.clearance = {2, NAN}; }, "clearance");
  expect_refusal(grid, [](Options& it) { it.clearance = {2000, 1}; }, "1024", Fault::over_limit);
  expect_refusal(grid, [](Options& it) { it.terrain = "water=2"; }, "no class 'water'");
  expect_refusal(grid, [](Options& it) { it.terrain = "W=-2"; }, "W=-2");
  const Snapshot graph = snapshot_of(PlainGraph{{{0, 0}, {1, 1}}, {{0, 1, 2}}}.graph());
  expect_refusal(graph, [](Options& it) { it.terrain = "W=2"; }, "graph");
  expect_refusal(graph, [](Options& it) { it.turn_cost = 1; }, "square grids");

  const auto expect_bad_edit = [&](const Edit& edit, const char* word) {
    expect_error([&] { live.edit(edit); }, Fault::invalid_input, {word});
  };
  expect_bad_edit({.links = {{{"0,0", "4,0"}, 1}}}, "outside");
  expect_bad_edit({.links = {{{"0,0", "1,0"}, -1}}}, "costs -1");
  expect_bad_edit({.links = {{{"3,3", "0,0"}, kInfinity}}}, "there is none");
  expect_bad_edit({.one_way = {{{3, 3, 2, 1}, Arrow::up}}}, "outside");
  expect_bad_edit({.cells = {{.area = {0, 0}, .class_name = "mud"}}}, "no class 'mud'");
  expect_error([&] { graph->map().check({.links = {{{"0", "1"}, 1}}}); }, Fault::invalid_input, {"graph"});
}

}  // namespace
}  // namespace astar::reference
