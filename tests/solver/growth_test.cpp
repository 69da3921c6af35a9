// Random mixtures of edits and queries on graphs that gain and lose nodes and arcs.

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <map>
#include <thread>

#include "solver/revision/derived.h"
#include "solver/revision/kept_states.h"
#include "solver/revision/live_map.h"
#include "tests/index/maps.h"
#include "tests/solver/drawn.h"
#include "tests/solver/expect_error.h"

namespace astar::reference {
namespace {

// A graph as plain lists, which makes up edits and follows them.
struct Model {
  explicit Model(PlainGraph plain)
      : graph(std::move(plain)), has_node(graph.points.size(), true), has_arc(graph.arcs.size(), true) {
    for (std::size_t node = 0; node < graph.points.size(); ++node) names.push_back(std::to_string(node));
  }

  // -1 if a few tries find none.
  static int pick(Random& random, const std::vector<bool>& present, bool wanted = true) {
    for (int tries = 0; tries < 50 && !present.empty(); ++tries) {
      if (const int number = below(random, static_cast<int>(present.size())); present[number] == wanted)
        return number;
    }
    return -1;
  }
  NodeId some_node(Random& random) const {
    const int node = pick(random, has_node);
    return node >= 0 ? node : std::ranges::find(has_node, true) - has_node.begin();
  }
  Place place(Random& random, NodeId node) const { return chance(random, 0.5) ? Place(node) : names[node]; }
  static double some_weight(Random& random) {
    return chance(random, 0.05) ? kInfinity : below(random, 200) / 4.0;
  }
  static Point some_point(Random& random) { return {1.0 * below(random, 40), 1.0 * below(random, 40)}; }

  template <class Test>
  void remove_arcs_if(Test test) {
    for (ArcId id = 0; id < graph.arcs.size(); ++id) {
      if (!test(id, graph.arcs[id])) continue;
      has_arc[id] = false;
      graph.arcs[id].weight = kInfinity;
    }
  }

  void reweigh(Random& random, Edit& edit) {
    if (chance(random, 0.1)) {
      std::vector<double> all;
      for (ArcId id = 0; id < graph.arcs.size(); ++id) {
        all.push_back(1 + some_weight(random));
        if (has_arc[id]) graph.arcs[id].weight = all.back();
      }
      edit.all_weights = std::make_shared<std::vector<double>>(all);
    }
    for (int count = below(random, 4), id = 0; count-- > 0 && (id = pick(random, has_arc)) >= 0;) {
      double& weight = graph.arcs[id].weight;
      weight = chance(random, 0.7) ? weight + below(random, 9) : some_weight(random);
      edit.weights.emplace_back(id, weight);
    }
  }

  void remove(Random& random, Edit& edit) {
    const std::vector<bool> had_arc = has_arc;
    for (int count = below(random, 3), id = 0; count-- > 0 && (id = pick(random, had_arc)) >= 0;) {
      const Arc chosen = graph.arcs[id];
      if (chance(random, 0.5)) {
        edit.remove_arcs.emplace_back(static_cast<ArcId>(id));
        remove_arcs_if([&](ArcId other, const Arc&) { return other == static_cast<ArcId>(id); });
      } else {
        edit.remove_arcs.emplace_back(ArcEnds{place(random, chosen.tail), place(random, chosen.head)});
        remove_arcs_if(
            [&](ArcId, const Arc& arc) { return arc.tail == chosen.tail && arc.head == chosen.head; });
      }
    }
    while (chance(random, 0.3) && std::ranges::count(has_node, true) > 1) {
      const NodeId node = some_node(random);
      edit.remove_nodes.push_back(place(random, node));
      has_node[node] = false;
      remove_arcs_if([&](ArcId, const Arc& arc) { return arc.tail == node || arc.head == node; });
    }
  }

  void add(Random& random, Edit& edit, bool placed) {
    while (chance(random, 0.35)) {
      int node = chance(random, 0.5) ? pick(random, has_node, false) : -1;
      if (node < 0) {
        node = static_cast<int>(names.size());
        names.push_back((chance(random, 0.1) ? "n" : "") + std::to_string(node));
        has_node.push_back(false);
        graph.points.emplace_back();
      }
      has_node[node] = true;
      graph.points[node] = some_point(random);
      edit.add_nodes.push_back({names[node], placed ? std::optional(graph.points[node]) : std::nullopt});
    }
    while (chance(random, 0.75)) {
      const Arc arc = graph.arcs.emplace_back(some_node(random), some_node(random), some_weight(random));
      has_arc.push_back(true);
      edit.add_arcs.push_back({{place(random, arc.tail), place(random, arc.head)}, arc.weight});
    }
  }

  Edit next_edit(Random& random, bool placed) {
    Edit edit;
    reweigh(random, edit);
    if (chance(random, 0.5)) remove(random, edit);
    if (chance(random, 0.5)) add(random, edit, placed);
    return edit;
  }

  PlainGraph graph;
  std::vector<std::string> names;
  std::vector<bool> has_node;
  std::vector<bool> has_arc;
};

double distance(Point from, Point to) {
  return std::sqrt(((from.x - to.x) * (from.x - to.x)) + ((from.y - to.y) * (from.y - to.y)));
}

void expect_same_content(const Model& model, const Graph& graph) {
  ASSERT_EQ(graph.node_count(), model.names.size());
  ASSERT_EQ(graph.arc_count(), model.graph.arcs.size());
  std::vector<std::vector<ArcId>> leaving(graph.node_count());
  for (ArcId id = 0; id < graph.arc_count(); ++id) {
    const Arc arc = graph.arc(id);
    const Arc plain = model.graph.arcs[id];
    ASSERT_EQ(std::tie(arc.tail, arc.head, arc.weight), std::tie(plain.tail, plain.head, plain.weight));
    ASSERT_NE(graph.is_removed(id), model.has_arc[id]);
    if (model.has_arc[id]) leaving[arc.tail].push_back(id);
  }
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    ASSERT_EQ(graph.describe(node), model.names[node]);
    ASSERT_EQ(graph.names().find(model.names[node]), node);
    ASSERT_EQ(graph.is_open(node), model.has_node[node]);
    ASSERT_TRUE(std::ranges::equal(graph.arcs_from(node), leaving[node], {}, &OutArc::id));
  }
}

void expect_same_geometry(const Model& model, const Graph& graph, Random& random) {
  const std::vector<Point>& points = model.graph.points;
  double longest = 0;
  double lowest = kInfinity;
  for (ArcId id = 0; id < graph.arc_count(); ++id) {
    const double length = distance(points[graph.arc(id).tail], points[graph.arc(id).head]);
    if (!model.has_arc[id] || length == 0) continue;
    longest = std::max(longest, length);
    lowest = std::min(lowest, graph.arc(id).weight / length);
  }
  EXPECT_EQ(graph.longest_arc(), longest);
  EXPECT_EQ(graph.cost_per_length(), lowest == kInfinity ? 0 : lowest);

  const Point point = Model::some_point(random);
  double nearest = kInfinity;
  std::vector<NodeId> near;
  for (NodeId node = 0; node < points.size(); ++node) {
    if (!model.has_node[node]) continue;
    nearest = std::min(nearest, distance(point, points[node]));
    if (distance(point, points[node]) <= 10.5) near.push_back(node);
  }
  const NodeId found = graph.point_tree().nearest(point, kInfinity, [](NodeId) { return true; }).value();
  EXPECT_TRUE(model.has_node[found]);
  EXPECT_EQ(distance(point, points[found]), nearest);
  EXPECT_EQ(graph.point_tree().within(point, 10.5), near);
}

void expect_cheapest(const Model& model, const Snapshot& revision, Random& random) {
  const Network network = model.graph.network();
  const NodeId start = model.some_node(random);
  const std::vector<double> distances = network.distances(static_cast<int>(start));
  for (const char* heuristic : {"", "landmarks", "landmarks"}) {
    const NodeId goal = model.some_node(random);
    const Result result = answer(revision, model.names[start], model.names[goal], {.heuristic = heuristic});
    EXPECT_TRUE(result.optimal);
    expect_answer(network, static_cast<int>(start), static_cast<int>(goal), distances[goal], result);
  }
}

Graph graph_of(const Model& model, bool placed) {
  return placed ? model.graph.graph() : Graph(NodeNames::listed(model.names), model.graph.arcs);
}

TEST(Growth, AgreesWithAPlainModelOnEveryRevisionThatIsHeld) {
  for (int seed = 0; seed < seeds(30) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const bool placed = seed % 3 != 0;
    // The first has arcs enough for several blocks, and for its copies to be kept as spares.
    Model model(seed == 1 ? streets(24, [&] { return 1.0 + below(random, 50); })
                          : PlainGraph::random(random, 60));
    LiveMap map(graph_of(model, placed));
    std::deque<std::pair<Model, Snapshot>> held;
    for (int round = 0; round < 60 && !HasFailure(); ++round) {
      map.edit(model.next_edit(random, placed));
      held.emplace_back(model, map.snapshot());
      const auto& [then, revision] = held[chance(random, 0.7) ? held.size() - 1 : 0];
      expect_same_content(then, as<Graph>(revision->map()));
      if (placed && round > seed) expect_same_geometry(then, as<Graph>(revision->map()), random);
      if (chance(random, 0.7)) expect_cheapest(then, revision, random);
      while (!held.empty() && chance(random, 0.5)) held.pop_front();
    }
  }
}

TEST(Growth, RacesWithSearches) {
  Random random(1);
  std::vector<Model> models = {Model(streets(12, [&] { return 1.0 + below(random, 50); }))};
  std::vector<Edit> edits;
  while (edits.size() < 150) {
    models.push_back(models.back());
    edits.push_back(models.back().next_edit(random, true));
  }
  LiveMap map(models[0].graph.graph());
  std::atomic<std::size_t> searches = 0;
  std::atomic<bool> done = false;
  std::vector<std::thread> threads;
  for (const int seed : {2, 3, 4}) {
    threads.emplace_back([&, seed] {
      for (Random own(seed); !done; ++searches) {
        const Snapshot revision = map.snapshot();
        expect_cheapest(models[revision->number() - 1], revision, own);
        expect_same_geometry(models[revision->number() - 1], as<Graph>(revision->map()), own);
      }
    });
  }
  for (const Edit& edit : edits) {
    for (const std::size_t before = searches; searches == before;) std::this_thread::yield();
    map.edit(edit);
  }
  done = true;
  for (std::thread& thread : threads) thread.join();
}

Graph two_towns() {
  return {NodeNames::listed({"a", "b"}),
          std::vector<Arc>{{0, 1, 1}, {1, 0, 2}},
          Coordinates::planar,
          {{0, 0}, {1, 0}}};
}

TEST(Growth, WhatIsRemovedStaysSoUntilANodeIsAddedAgain) {
  LiveMap map(two_towns());
  map.edit({.remove_nodes = {"b"}});
  for (const Place& place : {Place("b"), Place(NodeId{1})})
    expect_error([&] { answer(map.snapshot(), "a", place); }, Fault::invalid_input, {"'b'", "removed"});
  expect_error([&] { map.edit({.weights = {{1, 5}}}); }, Fault::invalid_input, {"arc 1", "removed"});
  expect_error([&] { map.edit({.remove_arcs = {ArcId{0}}}); }, Fault::invalid_input, {"arc 0", "removed"});
  map.edit({.weights = {{1, kInfinity}}, .add_nodes = {{"b", Point{9, 0}}}});
  map.edit({.all_weights = std::make_shared<std::vector<double>>(2, 1.0)});
  EXPECT_EQ(answer(map.snapshot(), "a", "b").outcome, Outcome::unreachable);

  map.edit({.add_arcs = {{{"a", "b"}, 20}}});
  const Result result = answer(map.snapshot(), Point{1, 0}, Point{8, 1}, {Travel{.world = true}});
  EXPECT_EQ(result.path.nodes, (std::vector<NodeId>{0, 1}));
  EXPECT_EQ(result.path.arcs, std::vector<ArcId>{2});
}

TEST(Growth, IsWholeOrNothing) {
  LiveMap map(two_towns());
  const NewNode c{"c", Point{2, 0}};
  const std::vector<std::pair<Edit, const char*>> faults = {
      {{.add_nodes = {c, c}}, "already a node called 'c'"},
      {{.add_nodes = {c, {"a", Point{}}}}, "already a node called 'a'"},
      {{.add_nodes = {{"c"}}}, "needs a point"},
      {{.add_nodes = {{"c", Point{kInfinity, 0}}}}, "not a finite position"},
      {{.add_nodes = {c}, .add_arcs = {{{"a", "c"}, 1}, {{"c", "d"}, 1}}}, "head 'd' is not a node"},
      {{.add_arcs = {{{"a", "b"}, -1}}}, "negative"},
      {{.remove_nodes = {"b"}, .add_arcs = {{{"a", "b"}, 1}}}, "'b' is a node that the edit removes"},
      {{.remove_arcs = {ArcId{0}, ArcId{2}}}, "no arc 2"},
      {{.remove_nodes = {"a", "b"}}, "without a node"},
      {{.all_weights = std::make_shared<std::vector<double>>(3)}, "3 weights"},
      {{.all_weights = std::make_shared<std::vector<double>>(2, std::nan(""))}, "arc 0"},
      {{.weights = {{0, 7}, {2, 7}}}, "no arc 2"}};
  for (const auto& fault : faults)
    expect_error([&] { map.edit(fault.first); }, Fault::invalid_input, {fault.second});
  EXPECT_EQ(map.snapshot()->number(), 1);
  EXPECT_EQ(map.snapshot()->map().node_count(), 2);
  EXPECT_EQ(answer(map.snapshot(), "a", "b").cost, 1);
  expect_error([&] { LiveMap(open_grid(2, 2)).edit({.add_nodes = {c}}); }, Fault::invalid_input, {"grid"});
}

TEST(Growth, NamesAreFoundAsInAGraphThatWasLoadedWithThem) {
  LiveMap map(Graph(NodeNames::numbered(9, 1), {}));
  std::vector<std::string> names = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
  map.edit({.add_nodes = {{names.emplace_back("10")}}});
  EXPECT_EQ(map.snapshot()->map().node_names()->first_number(), 1);
  for (const char* added : {"50.0", "11", "depot"}) {
    map.edit({.add_nodes = {{names.emplace_back(added)}}});
    const Snapshot revision = map.snapshot();
    EXPECT_EQ(revision->map().node_names()->first_number(), std::nullopt);
    for (const char* name : {"7", "07", "7.0", "10", "11", "11.0", "50", "50.0", "depot"})
      EXPECT_EQ(revision->map().node_names()->find(name), NodeNames::listed(names).find(name)) << name;
  }
}

TEST(Growth, CostsWhatItChangesWhileSearchesHoldRevisions) {
  LiveMap map(two_towns());
  std::map<const Revision*, int> uses;
  std::vector<Snapshot> held(2);
  for (int node = 0; node < 3000; ++node) {
    held[node % 2] = map.snapshot();
    const std::string name = std::to_string(node);
    map.edit({.add_nodes = {{name, Point{1.0 * node, 1}}}, .add_arcs = {{{"a", name}, 1}}});
    if (node >= 1000) ++uses[map.snapshot().get()];
  }
  EXPECT_LE(uses.size(), 4);
  EXPECT_LT(map.snapshot()->map().bytes(), 3000 * 200);
}

TEST(Patches, GiveEachCellItsCost) {
  for (int seed = 0; seed < seeds(20) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainGrid plain = PlainGrid::random(random, 20, seed % 2 == 0);
    const Moves moves = kAllMoves[seed % kAllMoves.size()];
    LiveMap map(plain.grid(moves));
    for (int round = 0; round < 20; ++round) {
      CellChange patch{{below(random, plain.width), below(random, plain.height)}};
      patch.area.width += below(random, std::min(3, plain.width - patch.area.x));
      patch.area.height += below(random, std::min(3, plain.height - patch.area.y));
      for (int i = 0; i < patch.area.width * patch.area.height; ++i) {
        patch.costs.push_back(chance(random, 0.3) ? kInfinity : 1 + below(random, 4));
        plain.fill({patch.area.x + (i % patch.area.width), patch.area.y + (i / patch.area.width)},
                   patch.costs[i]);
      }
      map.edit({.cells = {patch}});
      const Network network = plain.network(moves);
      const int start = below(random, network.size());
      const std::vector<double> distances = network.distances(start);
      for (const char* heuristic : {"", "landmarks", "landmarks"}) {
        const int goal = below(random, network.size());
        expect_answer(
            network, start, goal, distances[goal],
            answer(map.snapshot(), network.node(start), network.node(goal), {.heuristic = heuristic}));
      }
    }
  }
  LiveMap map(open_grid(4, 4));
  expect_error([&] { map.edit({.cells = {{{1, 1, 2, 2}, 1, {1, 2, 3}}}}); }, Fault::invalid_input,
               {"4 costs"});
  expect_error([&] { map.edit({.cells = {{{1, 1, 2, 2}, 1, {1, 2, -3, 4}}}}); }, Fault::invalid_input,
               {"1,2"});
}

// Holding a state keeps another from being made at its address.
std::shared_ptr<const PluginState> state_of(const char* plugin, const Snapshot& revision) {
  return revision->derived().plugin(solver().plugins().find(plugin), Moves::four)->state();
}

TEST(KeptStates, LandmarksLastUntilAnEditMakesAShortCut) {
  const PlainGraph plain = streets(30, [] { return 10; });
  LiveMap map(plain.graph());
  const Snapshot first = map.snapshot();
  const auto tables = state_of("landmarks", first);
  const auto other = state_of("euclidean", first);
  const auto all = [&](double weight) {
    return std::make_shared<std::vector<double>>(plain.arcs.size(), weight);
  };
  for (const Edit& edit :
       {Edit{.weights = {{100, 30}, {101, kInfinity}}}, Edit{.weights = {{100, 10}, {101, 11}}},
        Edit{.all_weights = all(15)}, Edit{.all_weights = all(10)}, Edit{.remove_nodes = {"77"}},
        Edit{.add_arcs = {{{"0", "2"}, 20}}}}) {
    const Snapshot held = map.snapshot();
    map.edit(edit);
    EXPECT_EQ(state_of("landmarks", map.snapshot()), tables);
    EXPECT_NE(state_of("euclidean", map.snapshot()), other);
  }
  EXPECT_EQ(map.snapshot()->kept_states()->bytes(), tables->bytes);

  map.edit({.add_arcs = {{{"0", "899"}, 20}}});
  map.edit({.weights = {{100, 30}}});
  EXPECT_NE(state_of("landmarks", map.snapshot()), tables);
  EXPECT_EQ(answer(map.snapshot(), "1", "899", {.heuristic = "landmarks"}).cost, 30);
  EXPECT_EQ(answer(first, "1", "899", {.heuristic = "landmarks"}).cost, 570);
}

TEST(KeptStates, LandmarksLastWhileDoorsShutAndOpen) {
  LiveMap map(drawn({".....", "@@.@@", ".....", ".@@@.", "....."}));
  const auto tables = state_of("landmarks", map.snapshot());
  for (const double cost : {kInfinity, 1.0, 5.0}) {
    map.edit({.cells = {{{2, 1}, cost}}});
    EXPECT_EQ(state_of("landmarks", map.snapshot()), tables);
  }
  map.edit({.cells = {{{2, 3}, 1}}});
  EXPECT_NE(state_of("landmarks", map.snapshot()), tables);
}

}  // namespace
}  // namespace astar::reference
