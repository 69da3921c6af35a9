#include "solver/implicit/implicit_search.h"

#include <gtest/gtest.h>

#include <array>

#include "tests/solver/expect_error.h"
#include "tests/solver/reference.h"

namespace astar::reference {
namespace {

// A network behind scattered 64-bit names, estimating a random share of each true distance.
class Disguised {
 public:
  static State name(int node) { return ~(static_cast<State>(node) << 40U); }
  static int node(State state) { return static_cast<int>(~state >> 40U); }

  Disguised(const Network& network, int goal, std::vector<double> estimates)
      : network_(network), goal_(goal), estimates_(std::move(estimates)) {}

  std::span<const Successor> successors(State state) {
    successors_.clear();
    for (const auto& [to, cost] : network_.steps[node(state)]) {
      if (cost != kInfinity) successors_.push_back({name(to), cost});
    }
    return successors_;
  }
  double estimate(State state) { return estimates_[node(state)]; }
  bool is_goal(State state) const { return node(state) == goal_; }

 private:
  const Network& network_;
  int goal_;
  std::vector<double> estimates_;
  std::vector<Successor> successors_;
};

TEST(Implicit, AgreesWithDijkstra) {
  for (int seed = 0; seed < seeds(100) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainGraph plain = PlainGraph::random(random, 2000);
    const Network network = plain.network();
    for (Arc& arc : plain.arcs) std::swap(arc.tail, arc.head);
    const int start = below(random, network.size());
    const int goal = below(random, network.size());
    std::vector<double> estimates = plain.network().distances(goal);
    const double distance = estimates[start];
    const Promise promise = seed % 2 == 0 ? Promise::admissible : Promise::consistent;
    for (double& estimate : estimates)
      estimate *= promise == Promise::admissible ? (1 + below(random, 9)) / 10.0 : 0.5;

    Disguised graph(network, goal, estimates);
    ImplicitSearch search(graph, Disguised::name(start), {.promise = promise},
                          seed % 3 == 0 ? Tracing::on : Tracing::off);
    while (!search.advance(100)) {
    }
    const ImplicitResult& found = search.result();
    Result result{found.outcome, found.cost, found.optimal};
    for (const State state : found.path) result.path.nodes.push_back(Disguised::node(state));
    expect_answer(network, start, goal, distance, result);
    EXPECT_TRUE(found.optimal);
  }
}

// Counts upwards for ever.
struct Endless {
  std::span<const Successor> successors(State state) { return {&(next = {state + 1, next.cost}), 1}; }
  static double estimate(State /*state*/) { return 0; }
  static bool is_goal(State /*state*/) { return false; }

  Successor next{0, 1};
};

TEST(Implicit, StopsAtItsLimits) {
  Endless graph;
  for (const ImplicitOptions& options :
       {ImplicitOptions{.max_bytes = 100'000}, {.max_bytes = 0}, {.max_cost = 50}, {.max_expansions = 50}}) {
    ImplicitSearch search(graph, 0, options);
    ASSERT_TRUE(search.advance(10'000));
    EXPECT_EQ(search.result().outcome, Outcome::limit_reached);
  }
}

// Each state leads to the next and back to half of itself, so a state that the table lost would come twice.
struct Ladder {
  static constexpr State kTop = 600'000;

  std::span<const Successor> successors(State state) {
    next = {{{state + 1, 1}, {state / 2, 1}}};
    return next;
  }
  static double estimate(State /*state*/) { return 0; }
  static bool is_goal(State state) { return state == kTop; }

  std::array<Successor, 2> next{};
};

TEST(Implicit, KeepsEveryStateAsItsTableGrowsAndIsReused) {
  Ladder graph;
  for (int round = 0; round < 2; ++round) {
    ImplicitSearch search(graph, 0, {.promise = Promise::consistent});
    ASSERT_TRUE(search.advance(kUnlimited));
    EXPECT_EQ(search.result().cost, Ladder::kTop);
    EXPECT_EQ(search.result().counters.opened, Ladder::kTop + 1);
  }
}

TEST(Implicit, RefusesANegativeStep) {
  Endless graph;
  graph.next.cost = -1;
  expect_error([&] { ImplicitSearch(graph, 4, {}).advance(10); }, Fault::invalid_input, {"state 4", "-1"});
}

}  // namespace
}  // namespace astar::reference
