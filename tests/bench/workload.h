// What the programs that time a file of queries share: their arguments, the timing and the report.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "readers/query_file.h"
#include "readers/read_map.h"
#include "solver/fail.h"
#include "solver/map/place.h"
#include "solver/query/result.h"
#include "tests/solver/kinds.h"

namespace bench {

using namespace astar;

template <class Action>
double seconds_for(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// MAP QUERIES NAME=VALUE...
class Arguments {
 public:
  // `defaults` names the program's own settings.
  Arguments(std::span<char*> words, std::map<std::string, std::string> defaults)
      : values_(std::move(defaults)) {
    values_.insert({{"moves", ""}, {"terrain", ""}, {"nodes", ""}, {"every", "1"}, {"rounds", "1"}});
    std::string usage = fmt::format("usage: {} MAP QUERIES", words[0]);
    for (const auto& [name, value] : values_) usage += fmt::format(" [{}={}]", name, value);
    if (words.size() < 3) reject("{}", usage);
    for (const std::string word : words.subspan(3)) {
      const std::size_t sign = word.find('=');
      const auto setting = values_.find(word.substr(0, sign));
      if (sign == std::string::npos || setting == values_.end()) reject("{}", usage);
      setting->second = word.substr(sign + 1);
    }
    values_.insert({{"map", words[1]}, {"queries", words[2]}});
  }

  const std::string& operator[](const std::string& name) const { return values_.at(name); }
  std::size_t count(const std::string& name) const { return std::max(1, std::stoi(values_.at(name))); }

  AnyMap map() const {
    return read_map(
        values_.at("map"),
        {.moves = values_.at("moves"), .nodes = values_.at("nodes"), .terrain = values_.at("terrain")});
  }

 private:
  std::map<std::string, std::string> values_;
};

struct Trip {
  NodeId from;
  NodeId to;
};

inline std::vector<Trip> trips_of(const Arguments& arguments, const Map& map) {
  const auto queries = read_queries(arguments["queries"]).queries;
  std::vector<Trip> trips;
  for (std::size_t i = 0; i < queries.size(); i += arguments.count("every")) {
    trips.push_back({map.locate(queries[i].from, "start"), map.locate(queries[i].to, "goal")});
  }
  return trips;
}

inline Moves moves_of(const Map& map) { return map.moves_for({}); }

inline void walk(const Map& map, Trip trip, const Result& result) {
  double total = 0;
  for (std::size_t i = 1; i < result.path.nodes.size(); ++i) {
    double step = kInfinity;
    map.for_each_arc(result.path.nodes[i - 1], moves_of(map), [&](NodeId head, double cost) {
      if (head == result.path.nodes[i]) step = std::min(step, cost);
    });
    total += step;
  }
  if (result.path.empty() || result.path.nodes.front() != trip.from || result.path.nodes.back() != trip.to ||
      !(std::abs(total - result.cost) <= 1e-9 * result.cost)) {
    reject("the path from {} to {} is broken, or does not cost {}", map.describe(trip.from),
           map.describe(trip.to), result.cost);
  }
}

// One pass over the queries, in sums.
struct Round {
  // Checks the path too.
  void add(const Map& map, Trip trip, const Result& result) {
    expanded += static_cast<double>(result.counters.expanded);
    costs.push_back(result.outcome == Outcome::found ? result.cost : -1);
    if (result.outcome == Outcome::found) walk(map, trip, result);
  }

  double micros = 0;
  double wall_micros = 0;
  double expanded = 0;
  std::vector<double> costs;  // -1 for no path
};

// Plays the rounds and returns the quickest.
template <class Play>
Round best_round(const Arguments& arguments, Play play) {
  std::vector<Round> rounds(arguments.count("rounds"));
  std::ranges::generate(rounds, play);
  return std::ranges::min(rounds, {}, &Round::micros);
}

// Prints two lines of JSON: the means per query with the program's own `figures`, then the costs.
inline void print(const Round& round, const std::map<std::string, double>& figures = {}) {
  const auto queries = static_cast<double>(round.costs.size());
  fmt::print(R"({{"micros": {:.3f}, "wall_micros": {:.3f}, "expanded": {:.1f})", round.micros / queries,
             round.wall_micros / queries, round.expanded / queries);
  for (const auto& [name, value] : figures) fmt::print(R"(, "{}": {:.6g})", name, value);
  fmt::print("}}\n[{}]\n", fmt::join(round.costs, ", "));
}

}  // namespace bench
