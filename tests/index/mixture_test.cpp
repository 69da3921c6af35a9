// Queries with every option that an index serves, between edits of every kind.

#include <deque>
#include <string>

#include "solver/kinds/grid/index/leg_space.h"
#include "solver/query/flood.h"
#include "solver/query/search.h"
#include "solver/revision/live_map.h"
#include "solver/revision/revision_index.h"
#include "solver/search/workspace.h"
#include "tests/index/editing.h"
#include "tests/index/exactness.h"

namespace astar::reference {
namespace {

// Free, and so far apart that one is lost when it is added to another.
double extreme_cost(Random& random) { return std::array{0.0, 1e-80, 1.0, 0.3, 1e17, 1e90}[below(random, 6)]; }

struct GridModel {
  Edit edit(Random& random) {
    Edit edit = edit_at_random(grid, weighted, random);
    if (extreme && chance(random, 0.5))
      grid.fill(edit.cells[0].area, edit.cells[0].cost = extreme_cost(random));
    return edit;
  }
  Network network(const std::vector<Place>& avoid) const {
    PlainGrid left = grid;
    for (const Place& place : avoid)
      left.fill({x_of(std::get<NodeId>(place)), y_of(std::get<NodeId>(place))}, kInfinity);
    return left.network(moves);
  }
  NodeId any_node(Random& random) const {
    const int x = below(random, grid.width);
    return cell_at(x, below(random, grid.height));
  }

  PlainGrid grid;
  Moves moves;
  bool weighted;
  bool extreme;
};

struct GraphModel {
  Edit edit(Random& random) {
    if (chance(random, 0.1)) return reweigh_all(random);
    if (chance(random, 0.2)) return replace_node(random);
    Edit edit = edit_at_random(graph, random);
    for (const auto& [arc, weight] : edit.weights) {
      if (removed.contains(arc)) graph.arcs[arc].weight = kInfinity;
    }
    std::erase_if(edit.weights, [&](const auto& change) { return removed.contains(change.first); });
    return edit;
  }
  Edit reweigh_all(Random& random) {
    std::vector<double> weights;
    for (ArcId id = 0; Arc& arc : graph.arcs) {
      weights.push_back(extreme ? extreme_cost(random) : below(random, 20));
      if (!removed.contains(id++)) arc.weight = weights.back();
    }
    return {.all_weights = std::make_shared<std::vector<double>>(weights)};
  }
  // It comes back at once, with other arcs.
  Edit replace_node(Random& random) {
    const auto node = static_cast<NodeId>(below(random, first_nodes));
    for (ArcId id = 0; id < graph.arcs.size(); ++id) {
      if (graph.arcs[id].tail != node && graph.arcs[id].head != node) continue;
      graph.arcs[id].weight = kInfinity;
      removed.insert(id);
    }
    Edit edit{.remove_nodes = {node}, .add_nodes = {{std::to_string(node), graph.points[node]}}};
    for (const Arc arc : {Arc{node, any_node(random), 2}, Arc{any_node(random), node, 0}}) {
      graph.arcs.push_back(arc);
      edit.add_arcs.push_back({{arc.tail, arc.head}, arc.weight});
    }
    return edit;
  }
  Network network(const std::vector<Place>& avoid) const {
    Network left = graph.network();
    for (const Place& place : avoid) left.usable[std::get<NodeId>(place)] = false;
    return left;
  }
  NodeId any_node(Random& random) const { return below(random, static_cast<int>(graph.points.size())); }

  PlainGraph graph;
  bool extreme;
  int first_nodes = static_cast<int>(graph.points.size());
  std::set<ArcId> removed;
};

std::vector<Place> any_places(const auto& model, int count, Random& random) {
  std::vector<Place> places;
  while (std::ssize(places) < count) places.emplace_back(model.any_node(random));
  return places;
}

// Dijkstra's search gives the cost of a path, and plain A* says where the path should end.
void expect_as_unprepared(const Snapshot& revision, Search& search, Options options, const Network& network,
                          NodeId start, const std::vector<Place>& goals, Random& random) {
  search.start(start, goals);
  for (const std::uint64_t budget = chance(random, 0.5) ? 3 : kUnlimited; !search.advance(budget);) {
  }
  const Result& result = search.result();
  options.algorithm = Algorithm::astar;
  options.heuristic.clear();
  const Result plain = Search(solver(), revision, options).solve(start, goals);
  ASSERT_EQ(result.cost == kInfinity, plain.cost == kInfinity);
  // Under a limit, a method need not find out that there is no path at all.
  if (result.cost == kInfinity && options.max_cost) return;
  ASSERT_EQ(name_of(result.outcome), name_of(plain.outcome));
  if (result.cost == kInfinity) return;
  EXPECT_NEAR(result.cost, plain.cost, 1e-9 * plain.cost);
  const std::vector<NodeId>& path = result.path.nodes;
  expect_answer(network, network.index(start), network.index(path.back()),
                network.distances(network.index(start)) [network.index(path.back())],
                { .outcome = Outcome::found, .cost = result.cost, .optimal = true, .path = result.path });
  EXPECT_EQ(std::set(path.begin(), path.end()).size(), path.size());
}

void expect_exact_matrix(const Snapshot& revision, const Travel& travel, const Network& network,
                         const std::vector<Place>& ends) {
  MatrixRows rows(solver(), revision, travel, ends, ends.size());
  for (const Place& start : ends) {
    for (rows.start(start); !rows.advance(300);) {
    }
    const std::vector<double> distances = network.distances(network.index(std::get<NodeId>(start)));
    for (std::size_t goal = 0; goal < ends.size(); ++goal) {
      const double distance = distances[network.index(std::get<NodeId>(ends[goal]))];
      ASSERT_PRED2(is_close, rows.costs()[goal],
                   distance > travel.max_cost.value_or(kInfinity) ? kInfinity : distance);
    }
  }
}

// Returns how many queries the index answered.
int mix_edits_and_queries(LiveMap& live, auto model, Random& random) {
  int indexed = 0;
  std::deque<std::pair<Snapshot, decltype(model)>> held;  // so that edits go by way of copies and spares
  for (int round = 0; round < 12 && !testing::Test::HasFailure(); ++round) {
    SCOPED_TRACE(round);
    held.emplace_back(live.snapshot(), model);
    {
      const auto& [revision, then] = chance(random, 0.2) ? held.front() : held.back();
      Options options{.algorithm = chance(random, 0.3) ? Algorithm::index : Algorithm::automatic};
      if (chance(random, 0.8)) Search(solver(), revision, {.algorithm = Algorithm::index});
      if (options.algorithm == Algorithm::automatic && chance(random, 0.6))
        options.avoid = any_places(then, 1 + below(random, 10), random);
      if (chance(random, 0.3)) options.within = below(random, 200) / 10.0;
      if (chance(random, 0.2)) options.max_cost = below(random, 40) + 0.0137;
      options.partial = !options.max_cost && chance(random, 0.4);
      if (options.algorithm == Algorithm::automatic && chance(random, 0.1)) options.heuristic = "landmarks";
      const Network network = then.network(options.avoid);
      Search search(solver(), revision, options);
      for (const int goals : {1, 1, 1, 1, 2, 9, chance(random, 0.2) ? 400 : 1}) {
        const NodeId start = then.any_node(random);
        expect_as_unprepared(revision, search, options, network, start, any_places(then, goals, random),
                             random);
        indexed += static_cast<int>(search.result().method.algorithm == Algorithm::index);
      }
      expect_exact_matrix(revision, options, network, any_places(then, 1 + below(random, 6), random));
    }
    while (!held.empty() && chance(random, 0.5)) held.pop_front();
    for (int edits = below(random, 4); edits > 0; --edits) live.edit(model.edit(random));
    if (chance(random, 0.05)) live.prepare({.threads = 1});
  }
  return indexed;
}

// Edits it until its index has let go of the hierarchy, if it ever does.
void prepare_without_hierarchy(LiveMap& live, GridModel& model, Random& random) {
  auto index = build_index(live.snapshot()->map(), model.moves, {.threads = 1});
  for (int tries = 0; index->hierarchy() != nullptr && tries < 200; ++tries) {
    const Edit edit = model.edit(random);
    live.edit(edit);
    Changes changes;
    changes.add(live.snapshot()->map().check(edit), live.snapshot()->map());
    ASSERT_TRUE(index->follow(live.snapshot()->map(), changes, {.queries = 0, .search_effort = 1e9}));
  }
  live.snapshot()->index(model.moves).set(std::move(index), {});
}

TEST(Mixture, AgreesWithSearchesOnGrids) {
  int indexed = 0;
  for (int seed = 0; seed < seeds(40) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    GridModel model{PlainGrid::random(random, 28, seed % 3 == 0), kAllMoves[seed % 4], seed % 5 < 3,
                    seed % 7 == 0};
    LiveMap live(model.grid.grid(model.moves), 1, LiveMap::Rebuilds::by_owner);
    if (chance(random, 0.4)) {
      prepare_without_hierarchy(live, model, random);
    } else {
      live.prepare({.threads = 1});
    }
    indexed += mix_edits_and_queries(live, model, random);
  }
  EXPECT_GT(indexed, 1000);
}

TEST(Mixture, AgreesWithSearchesOnGraphs) {
  int indexed = 0;
  for (int seed = 0; seed < seeds(40) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const GraphModel model{seed % 4 == 0 ? streets(14, [&] { return extreme_cost(random); })
                                         : PlainGraph::random(random, seed % 4 == 1 ? 6 : 200),
                           seed % 3 == 0};
    LiveMap live(model.graph.graph(), 1, LiveMap::Rebuilds::by_owner);
    live.prepare({.threads = 1});
    indexed += mix_edits_and_queries(live, model, random);
  }
  EXPECT_GT(indexed, 1000);
}

// Each goal is in a wall, with an open cell on either side.
TEST(Mixture, HeadsForMoreNearestCellsThanAQueryHasGoals) {
  PlainGrid grid{1002, 41, std::vector<double>(1002 * 41, 1)};
  grid.fill({1, 20, 1000, 1}, kInfinity);
  std::vector<Place> goals;
  for (int x = 1; x <= 1000; ++x) goals.emplace_back(cell_at(x, 20));
  LiveMap live(grid.grid(Moves::four));
  live.prepare({.threads = 1});
  Options options{.partial = true};
  options.avoid = {cell_at(500, 10)};
  Search search(solver(), live.snapshot(), options);
  const Result& result = search.solve(cell_at(500, 0), goals);
  EXPECT_EQ(result.outcome, Outcome::partial);
  EXPECT_EQ(result.method.algorithm, Algorithm::index);
  EXPECT_EQ(result.cost, 20);
  // Labels are mapped pages, where no sanitizer sees a write past the end.
  EXPECT_GE(solver().workspaces().leased_bytes(), 2 * goals.size() * sizeof(indexing::LegSpace::Label));
}

}  // namespace
}  // namespace astar::reference
