// Fields from and to several ends, as lists and as arrays.
#include <gtest/gtest.h>

#include <algorithm>

#include "solver/error.h"
#include "solver/query/flood.h"
#include "solver/revision/live_map.h"
#include "tests/index/editing.h"
#include "tests/solver/any_map.h"
#include "tests/solver/drawn.h"

namespace astar::reference {
namespace {

struct Arrays {
  Arrays(std::size_t size, bool has_steps)
      : costs(size, kInfinity), sources(has_steps ? size : 0, kNowhere), steps(sources) {}

  std::vector<double> costs;
  std::vector<std::int32_t> sources;
  std::vector<std::int32_t> steps;
};

Arrays dense_field(const Snapshot& map, const Travel& travel, const FieldQuery& query, Random& random) {
  Arrays arrays(map->map().node_count(), query.steps);
  // It must write every item.
  std::ranges::fill(arrays.costs, -7);
  std::ranges::fill(arrays.sources, 7);
  std::ranges::fill(arrays.steps, 7);
  DenseField field(solver(), map, travel, query, {arrays.costs, arrays.sources, arrays.steps});
  while (!field.advance(1 + below(random, 3000))) {
  }
  return arrays;
}

Arrays listed_field(const Snapshot& map, const Travel& travel, const FieldQuery& query, Random& random) {
  Arrays arrays(map->map().node_count(), query.steps);
  Reach reach(solver(), map, travel, query);
  std::vector<std::int32_t> listed;
  double latest = 0;
  for (bool done = false; !done;) {
    done = reach.advance(1 + below(random, 3000));
    const std::size_t first = listed.size();
    for (const auto& [node, cost] : reach.reached()) {
      listed.push_back(static_cast<std::int32_t>(map->map().index_of(node)));
      EXPECT_EQ(std::exchange(arrays.costs[listed.back()], cost), kInfinity);
      EXPECT_GE(cost, std::exchange(latest, cost));
    }
    for (std::size_t i = 0; i < reach.steps().size(); ++i) {
      arrays.sources[listed[first + i]] = reach.sources()[i];
      if (reach.steps()[i] != kNowhere) arrays.steps[listed[first + i]] = listed.at(reach.steps()[i]);
    }
  }
  return arrays;
}

Network reversed(const Network& network) {
  Network other = network;
  for (auto& steps : other.steps) steps.clear();
  for (int node = 0; node < network.size(); ++node) {
    for (const auto& [to, cost] : network.steps[node]) other.steps[to].push_back({node, cost});
  }
  return other;
}

// The network leads away from the ends.
void expect_field(const Network& network, const std::vector<int>& ends, double limit, const Arrays& field) {
  std::vector<double> least(network.size(), kInfinity);
  for (const int end : ends) {
    std::ranges::transform(least, network.distances(end), least.begin(),
                           [](double a, double b) { return std::min(a, b); });
  }
  for (int node = 0; node < network.size(); ++node) {
    const bool is_reached = least[node] != kInfinity && least[node] <= limit + 1e-9;
    ASSERT_EQ(field.costs[node] != kInfinity, is_reached) << node;
    if (is_reached) ASSERT_NEAR(field.costs[node], least[node], 1e-9 * least[node]) << node;
    if (field.steps.empty()) continue;
    const int step = field.steps[node];
    if (!is_reached) {
      ASSERT_EQ(std::pair(field.sources[node], step), std::pair(kNowhere, kNowhere)) << node;
    } else if (step == kNowhere) {
      ASSERT_EQ(field.sources[node], std::ranges::find(ends, node) - ends.begin()) << node;
    } else {
      ASSERT_EQ(field.sources[node], field.sources[step]) << node;
      ASSERT_NEAR(least[step] + network.walk({network.node(step), network.node(node)}), least[node],
                  1e-9 * least[node]);
      if (node % 16 == 0) ASSERT_EQ(follow_steps(field.steps, node).back(), ends.at(field.sources[node]));
    }
  }
}

TEST(Field, AgreesWithDijkstraInEveryForm) {
  for (int seed = 0; seed < seeds(150) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto [map, network] = any_kind_of_map(random, seed, 40);
    LiveMap live(map);
    if (map->can_index(map->moves_for({})) && chance(random, seed % 3 == 0 ? 0.6 : 0.1))
      live.prepare({.threads = 1});
    const std::vector<int> ends = any_nodes(random, network, chance(random, 0.3) ? 1 : 2 + below(random, 4));
    const std::vector<Place> places = places_of(network, ends);
    const FieldQuery query = {places, chance(random, 0.5) ? Direction::from : Direction::to,
                              chance(random, 0.7)};
    Travel travel;
    if (chance(random, 0.3)) travel.max_cost = below(random, 40);
    const Network away = query.direction == Direction::from ? network : reversed(network);
    const double limit = travel.max_cost.value_or(kInfinity);
    expect_field(away, ends, limit, listed_field(live.snapshot(), travel, query, random));
    expect_field(away, ends, limit, dense_field(live.snapshot(), travel, query, random));
  }
}

TEST(Field, KeepsClearOfWhatIsAvoided) {
  for (int seed = 0; seed < seeds(24) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainGrid plain = PlainGrid::random(random, 40, seed % 3 != 0);
    const auto moves = static_cast<Moves>(seed % 4);
    const Snapshot map = snapshot_of(plain.grid(moves));
    const std::vector<int> avoided = any_nodes(random, plain.network(moves), 30);
    for (const int cell : avoided) plain.costs[cell] = kInfinity;
    const Network network = plain.network(moves);
    const std::vector<int> ends = any_nodes(random, network, 3);
    const std::vector<Place> places = places_of(network, ends);
    const Travel travel = {.avoid = places_of(network, avoided)};
    expect_field(network, ends, kInfinity, listed_field(map, travel, {places, Direction::to, true}, random));
    expect_field(network, ends, kInfinity, dense_field(map, travel, {places, Direction::to, true}, random));
  }
}

TEST(Field, KeepsClearOfWhatIsAvoidedOnAPreparedGraph) {
  for (int seed = 0; seed < seeds(8) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainGraph plain = PlainGraph::random(random, 400);
    LiveMap live(plain.graph());
    live.prepare({.threads = 1});
    const std::vector<int> avoided = any_nodes(random, plain.network(), 10);
    const auto is_avoided = [&](int node) { return std::ranges::count(avoided, node) > 0; };
    std::erase_if(plain.arcs, [&](const Arc& arc) { return is_avoided(arc.tail) || is_avoided(arc.head); });
    Network network = plain.network();
    for (const int node : avoided) network.usable[node] = false;
    const std::vector<int> ends = any_nodes(random, network, 3);
    const std::vector<Place> places = places_of(network, ends);
    const Travel travel = {.avoid = places_of(network, avoided)};
    expect_field(reversed(network), ends, kInfinity,
                 dense_field(live.snapshot(), travel, {places, Direction::to, true}, random));
  }
}

TEST(Field, FollowsTheEditsOfAPreparedGraph) {
  Random random(1);
  PlainGraph plain;
  plain.points.resize(400);
  for (NodeId node = 0; node < 400; ++node) {
    for (const NodeId step : {1, 20, 380, 399})
      plain.arcs.push_back({node, (node + step) % 400, 1.0 + below(random, 9)});
  }
  LiveMap live(plain.graph());
  live.prepare({.threads = 1});
  for (int round = 0; round < 6; ++round) {
    const std::vector<int> ends = any_nodes(random, plain.network(), 3);
    const std::vector<Place> places = places_of(plain.network(), ends);
    expect_field(plain.network(), ends, kInfinity,
                 dense_field(live.snapshot(), {}, {places, Direction::from, true}, random));
    expect_field(reversed(plain.network()), ends, kInfinity,
                 dense_field(live.snapshot(), {}, {places, Direction::to, true}, random));
    const ArcId arc = below(random, 1600);
    live.edit({.weights = {{arc, plain.arcs[arc].weight = 0.5}}});
  }
}

TEST(Field, RefusesNoEndsAndStepsThatNoFieldHas) {
  EXPECT_THROW(Reach(solver(), snapshot_of(open_grid(2, 2)), {}, FieldQuery{}), Error);
  EXPECT_THROW(follow_steps(std::vector{1, 0}, 0), Error);
  EXPECT_THROW(follow_steps(std::vector{2, kNowhere}, 0), Error);
  EXPECT_THROW(follow_steps(std::vector{kNowhere}, 1), Error);
}

}  // namespace
}  // namespace astar::reference
