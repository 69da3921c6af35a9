// Random towns, against a plain search that keeps the last few nodes of each route.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <queue>
#include <set>

#include "solver/query/flood.h"
#include "tests/index/editing.h"
#include "tests/streets/osm_text.h"

namespace astar::streets_test {
namespace {

using reference::below;
using reference::chance;
using reference::Random;

// A lattice of junctions. Each street is a way, whose id is also that of a node at its middle. The file
// leaves those nodes out, so that they are spots.
class Town {
 public:
  static constexpr int kSide = 4;

  explicit Town(Random& random) {
    for (int id = 1; id <= kSide * kSide; ++id) {
      if (chance(random, 0.05)) barriers_.insert(id);
      points_[id] = {static_cast<double>((id - 1) % kSide),
                     static_cast<double>((id - 1) / kSide)};  // NOLINT(*-integer-division)
      file += node(id, points_[id].x, points_[id].y, barriers_.contains(id) ? "barrier=block" : "");
    }
    for (int id = 1; id <= kSide * kSide; ++id) {
      if (id % kSide != 0) add_street(random, id, id + 1);
      if (id + kSide <= kSide * kSide) add_street(random, id, id + kSide);
    }
    for (int count = 0; count < 14; ++count) add_restriction(random);
  }

  int any_place(Random& random) const {
    return std::next(exits_.begin(), below(random, static_cast<int>(exits_.size())))->first;
  }
  Point position(int place) const { return {points_.at(place).x / 1000, points_.at(place).y / 1000}; }
  void close(int street) { closed_.insert(street); }

  // By way of each place in turn.
  double cost(const std::vector<int>& places) const {
    std::set<Traveller> seen;
    std::priority_queue<std::pair<double, Traveller>, std::vector<std::pair<double, Traveller>>,
                        std::greater<>>
        queue;
    for (queue.push({0, {{places[0]}, has_public_exit(places[0]), 1}}); !queue.empty();) {
      const auto [cost, traveller] = queue.top();
      queue.pop();
      if (!seen.insert(traveller).second) continue;
      const auto& [past, was_public, leg] = traveller;
      const bool is_arriving = past.size() > 1 && was_public && is_local(past[past.size() - 2], past.back());
      if (past.back() == places[leg] && !(is_arriving && has_public_entry(past.back()))) {
        if (leg + 1 == places.size()) return cost;
        queue.push({cost, {past, was_public && !is_arriving, leg + 1}});
      }
      for (const int next : exits_.at(past.back())) {
        if (!may_go(past, next) || (is_arriving && !is_local(past.back(), next))) continue;
        std::vector<int> longer(past.begin() + (past.size() == 4 ? 1 : 0), past.end());
        longer.push_back(next);
        queue.push({cost + (kBlock / 2), {longer, was_public || !is_local(past.back(), next), leg}});
      }
    }
    return kInfinity;
  }

  std::string file;
  std::vector<int> streets;

 private:
  using Traveller = std::tuple<std::vector<int>, bool, std::size_t>;  // latest nodes, public so far, leg

  void add_street(Random& random, int from, int to) {
    if (chance(random, 0.12)) return;
    if (chance(random, 0.5)) std::swap(from, to);
    const int id = streets.emplace_back(100 + static_cast<int>(streets.size()));
    const bool one_way = chance(random, 0.25);
    if (chance(random, 0.15)) local_.insert(id);
    points_[id] = {(points_[from].x + points_[to].x) / 2, (points_[from].y + points_[to].y) / 2};
    exits_[from].push_back(id);
    exits_[id].push_back(to);
    exits_.try_emplace(to);
    if (!one_way) exits_[to].push_back(id), exits_[id].push_back(from);
    file += way(id, {from, to},
                fmt::format("highway=road|oneway={}|access={}", one_way ? "yes" : "no",
                            local_.contains(id) ? "private" : "yes"));
  }

  void add_restriction(Random& random) {
    std::vector<int> run = {streets[below(random, static_cast<int>(streets.size()))]};
    for (const std::size_t length = chance(random, 0.5) ? 3 : 5; run.size() < length;) {
      const std::vector<int>& exits = exits_[run.back()];
      if (exits.empty()) return;
      const int next = exits[below(random, static_cast<int>(exits.size()))];
      if (std::ranges::count(run, next) != 0) return;
      run.push_back(next);
    }
    const bool obliges = chance(random, 0.3);
    rules_.emplace_back(run, obliges);
    file += restriction(run.front(), run.size() == 3 ? "node" : "way", run[run.size() / 2], run.back(),
                        obliges ? "restriction=only_straight_on" : "restriction=no_left_turn");
  }

  bool is_local(int from, int to) const { return local_.contains(std::max(from, to)); }
  bool has_public_exit(int place) const {
    return std::ranges::any_of(exits_.at(place), [&](int next) { return !is_local(place, next); });
  }
  bool has_public_entry(int place) const {
    return std::ranges::any_of(exits_, [&](const auto& each) {
      return std::ranges::count(each.second, place) != 0 && !is_local(each.first, place);
    });
  }

  bool may_go(const std::vector<int>& past, int next) const {
    const int here = past.back();
    if (closed_.contains(std::max(here, next))) return false;
    if (past.size() == 1) return true;
    const int before = past[past.size() - 2];
    const auto is_way_on = [&](int exit) {
      return exit != before && (is_local(before, here) || !is_local(here, exit));
    };
    if (barriers_.contains(here) ? next != before
                                 : next == before && std::ranges::any_of(exits_.at(here), is_way_on))
      return false;
    for (const auto& [run, obliges] : rules_) {
      for (std::size_t done = 2; done < run.size() && done <= past.size(); ++done) {
        if (!std::ranges::equal(std::span(run).first(done), std::span(past).last(done))) continue;
        if (obliges ? next != run[done] : next == run[done] && done + 1 == run.size()) return false;
      }
    }
    return true;
  }

  std::map<int, Point> points_;
  std::map<int, std::vector<int>> exits_;
  std::set<int> barriers_;
  std::set<int> local_;
  std::set<int> closed_;
  std::vector<std::pair<std::vector<int>, bool>> rules_;
};

void expect_cost(double found, double expected) {
  EXPECT_TRUE(found == expected || std::abs(found - expected) <= 1e-3) << found << " is not " << expected;
}

// Those that are matched where they are: not on a scrap or a closed street.
std::vector<int> some_places(const Town& town, const LiveMap& map, Random& random) {
  std::vector<int> places;
  for (int tries = 0; tries < 100 && places.size() < 4; ++tries) {
    const int place = town.any_place(random);
    if (solve(map, town.position(place), town.position(place), in_world()).snapped_start.value().distance <
        0.01)
      places.push_back(place);
  }
  return places;
}

void check_routes(const Town& town, const LiveMap& map, Random& random) {
  const std::vector<int> places = some_places(town, map, random);
  std::vector<Place> points(places.size());
  std::ranges::transform(places, points.begin(), [&](int place) { return town.position(place); });
  MatrixRows matrix(reference::solver(), map.snapshot(), in_world(), points, points.size());
  for (std::size_t from = 0; from < places.size(); ++from) {
    matrix.start(points[from]);
    ASSERT_TRUE(matrix.advance(kUnlimited));
    for (std::size_t to = 0; to < places.size(); ++to) {
      SCOPED_TRACE(fmt::format("from {} to {}", places[from], places[to]));
      const double expected = town.cost({places[from], places[to]});
      expect_cost(matrix.costs()[to], expected);
      for (const char* heuristic : {"", "euclidean", "landmarks"}) {
        Options options = in_world();
        options.heuristic = heuristic;
        if (map.is_prepared() && options.heuristic.empty()) options.algorithm = Algorithm::index;
        const Result result = solve(map, points[from], points[to], options);
        expect_cost(result.cost, expected);
        expect_cost(result.path.journey.value_or(Journey{.metres = kInfinity}).metres, expected);
        EXPECT_TRUE(result.optimal);
      }
    }
  }

  Options options = in_world();
  options.via = {points[1], points[2]};
  const Result tour = solve(map, points[0], points[3], options);
  expect_cost(tour.cost, town.cost(places));
  expect_cost(tour.path.journey.value_or(Journey{.metres = kInfinity}).metres, tour.cost);

  Reach reach(reference::solver(), map.snapshot(), in_world(),
              {.ends = {points.data(), 1}, .direction = Direction::to});
  ASSERT_TRUE(reach.advance(kUnlimited));
  for (const Reached& each : reach.reached().last(std::min<std::size_t>(reach.reached().size(), 3)))
    expect_cost(each.cost, town.cost({std::stoi(map.snapshot()->map().describe(each.node)), places[0]}));
}

TEST(StreetRoutes, AgreeWithAPlainSearch) {
  for (int seed = 0; seed < reference::seeds(10) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Town town(random);
    LiveMap map(streets_of(town.file));
    check_routes(town, map, random);
    map.prepare({.threads = 1});
    check_routes(town, map, random);
    const int closed = town.streets[below(random, static_cast<int>(town.streets.size()))];
    town.close(closed);
    map.edit({.speeds = {{.way = closed}}});
    check_routes(town, map, random);
  }
}

TEST(StreetRoutes, AMatrixGoesStraightBetweenSpotsOnOneArc) {
  LiveMap map(streets_of(node(1, 0, 0) + node(2, 4, 0) + node(3, 2, 2) + way(1, {1, 2, 3, 1})));
  map.prepare({.threads = 1});
  const std::vector<Place> points = {Point{0.001, 0}, Point{0.002, 0}, Point{0.003, 0}};
  MatrixRows matrix(reference::solver(), map.snapshot(), in_world(), points, 1000);
  matrix.start(points[1]);
  ASSERT_TRUE(matrix.advance(kUnlimited));
  for (const int goal : {0, 1, 2}) expect_cost(matrix.costs()[goal], std::abs(goal - 1) * kBlock);
}

TEST(StreetRoutes, ListANodeTwiceWhenTheyTurnRoundBeyondIt) {
  const LiveMap map(streets_of(node(1, 0, 0) + node(2, 1, 0) + node(3, 3, 0) + way(1, {1, 2, 3}), "foot"));
  for (const auto& [stop, nodes] : {std::pair(0.002, std::vector<NodeId>{0, 1, 1, 0}), {0.001, {0, 1, 0}}}) {
    Options options = in_world();
    options.via = {Point{stop, 0}};
    EXPECT_EQ(solve(map, Point{0, 0}, Point{0, 0}, options).path.nodes, nodes);
  }
}

TEST(StreetRoutes, AvoidAStreetOrANodeAndTraceOnlyNodes) {
  LiveMap map(streets_of(node(1, 0, 0) + node(2, 1, 0) + node(3, 2, 0) + node(4, 1, 1) + way(1, {1, 2, 3}) +
                         way(2, {1, 4, 3})));
  map.prepare({.threads = 1});
  for (const Point avoided : {Point{0.0015, 0}, Point{0.001, 0}}) {
    Options options = in_world();
    options.avoid = {avoided};
    EXPECT_NEAR(solve(map, Point{0.0005, 0}, Point{0.002, 0}, options).cost, (0.5 + std::sqrt(8)) * kBlock,
                1e-3);
  }
  Search search(reference::solver(), map.snapshot(), in_world(), Tracing::on);
  search.solve(Point{0.0004, 0}, Point{0.0016, 0});
  ASSERT_FALSE(search.events().empty());
  for (const Event& event : search.events()) EXPECT_LT(std::max(event.node, event.parent), 4);
}

}  // namespace
}  // namespace astar::streets_test
