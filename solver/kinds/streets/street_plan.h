#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/map/node.h"

namespace astar {

class Graph;

inline constexpr double kMaxKmh = 1e4;
inline constexpr double kMinKmh = 1e-3;  // as a float it is a little more
inline constexpr std::size_t kMaxStreetNameBytes = 1024;

inline bool is_speed(double kmh) { return kmh >= kMinKmh && kmh <= kMaxKmh; }

// Lists that are laid end to end.
template <class Item>
struct Lists {
  void add(std::span<const Item> list) {
    items.insert(items.end(), list.begin(), list.end());
    ends.push_back(items.size());
  }
  std::size_t size() const { return ends.size(); }
  // Empty past the last.
  std::span<const Item> operator[](std::size_t list) const {
    if (list >= size()) return {};
    return {items.data() + (list == 0 ? 0 : ends[list - 1]), items.data() + ends[list]};
  }

  std::vector<Item> items;
  std::vector<std::uint64_t> ends;
};

// A line for each arc.
using ArcShapes = Lists<Point>;

enum class Metric : std::uint8_t { time, distance };
inline constexpr std::array<std::string_view, 2> kMetrics = {"time", "distance"};
inline std::string_view name_of(Metric metric) { return kMetrics[static_cast<int>(metric)]; }

// A way of OpenStreetMap, as far as one profile may use it.
struct Way {
  // Bits of `traits`. A local way may begin or end a route, and never lies in its middle.
  static constexpr std::uint8_t kLocal = 1;
  static constexpr std::uint8_t kFerry = 2;

  std::int64_t id = 0;
  std::string name;
  ArcId end = 0;  // of its arcs, which begin where those of the way before end
  std::uint8_t traits = 0;
};

// What may stand at a node, as bits.
enum Fixture : std::uint8_t { kBarrier = 1, kPrivateGate = 2, kTurningPlace = 4, kTrafficSignals = 8 };

struct TurnRules {
  // In seconds. The first two are for a right angle.
  double left = 0;
  double right = 0;
  double u_turn = 0;
  double traffic_signals = 0;
  std::uint8_t turns_round_at_junctions = 0;  // and not only where there is no way on
  std::uint8_t turns_round_at_stops = 1;
};

// What a street map holds beyond its graph. A graph from elsewhere than OpenStreetMap has only `bends`.
struct StreetPlan {
  bool has_ways() const { return !ways.empty(); }
  // Throws unless it is a plan for this graph.
  void check(const Graph& graph) const;
  std::size_t bytes() const;

  ArcShapes bends;  // between each arc's tail and its head

  std::string profile;
  Metric metric = Metric::time;
  TurnRules rules;
  std::vector<Way> ways;               // in order of id
  std::vector<float> usual_speeds;     // km/h, by arc
  std::vector<std::uint8_t> fixtures;  // by node
  Lists<ArcId> bans;                   // no route takes the arcs of one of these in a row
  std::uint32_t restrictions = 0;      // that the bans came from
  std::uint32_t restrictions_left_out = 0;
};

// A plan with the present speeds of its arcs, as bytes for a file or a message.
std::string pack_plan(const StreetPlan& plan, std::span<const float> speeds);
std::size_t packed_size(const StreetPlan& plan, std::span<const float> speeds);
// Throws for bytes that are cut off or of a later version. It does not check what they say.
StreetPlan unpack_plan(std::string_view bytes, std::vector<float>& speeds);

}  // namespace astar
