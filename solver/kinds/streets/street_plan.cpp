#include "solver/kinds/streets/street_plan.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

#include "solver/fail.h"
#include "solver/index/network.h"
#include "solver/kinds/graph/graph.h"

namespace astar {
namespace {

static_assert(std::endian::native == std::endian::little, "plans are packed as they lie in memory");

constexpr std::uint8_t kPlanVersion = 1;

// Packing and unpacking are one walk over the plan. A `Coder` copies bytes one way or the other, and a list
// is its length and then its items.
void code_values(auto& coder, auto&... values) { (coder.copy(&values, sizeof values), ...); }

void code_lists(auto& coder, auto&... lists) {
  const auto code = [&](auto& list) {
    coder.fit(list, sizeof list[0]);
    if (!list.empty()) coder.copy(list.data(), list.size() * sizeof list[0]);
  };
  (code(lists), ...);
}

void code_plan(auto& coder, auto& plan, auto& speeds) {
  std::uint8_t version = kPlanVersion;
  code_values(coder, version);
  if (version != kPlanVersion)
    reject("the map's streets are in version {} of their format; upgrade", version);
  auto& rules = plan.rules;
  code_values(coder, plan.metric, plan.restrictions, plan.restrictions_left_out, rules.left, rules.right,
              rules.u_turn, rules.traffic_signals, rules.turns_round_at_junctions,
              rules.turns_round_at_stops);
  code_lists(coder, plan.profile, plan.bends.items, plan.bends.ends, plan.usual_speeds, speeds, plan.fixtures,
             plan.bans.items, plan.bans.ends);
  constexpr std::size_t kLeastBytesPerWay = 21;
  coder.fit(plan.ways, kLeastBytesPerWay);
  for (auto& way : plan.ways) {
    code_values(coder, way.id, way.end, way.traits);
    code_lists(coder, way.name);
  }
}

struct PlanPacker {
  void copy(const void* from, std::size_t count) {
    if (bytes != nullptr) bytes->append(static_cast<const char*>(from), count);
    size += count;
  }
  void fit(const auto& list, std::size_t /*item_bytes*/) {
    const std::uint64_t length = list.size();
    copy(&length, sizeof length);
  }

  std::string* bytes = nullptr;  // null to only count them
  std::size_t size = 0;
};

struct PlanUnpacker {
  void need(std::uint64_t count, std::size_t each) const {
    if (count > bytes.size() / each) reject("the map's streets are cut off");
  }
  void copy(void* to, std::size_t count) {
    need(count, 1);
    std::memcpy(to, bytes.data(), count);
    bytes.remove_prefix(count);
  }
  void fit(auto& list, std::size_t item_bytes) {
    std::uint64_t length = 0;
    copy(&length, sizeof length);
    need(length, item_bytes);
    list.resize(length);
  }

  std::string_view bytes;
};

void check_plan_part(bool is_sound, std::string_view part) {
  if (!is_sound) reject("the {} of the map's streets are damaged, or belong to another graph", part);
}

bool are_sound_lists(const auto& lists) {
  return std::ranges::is_sorted(lists.ends) &&
         (lists.ends.empty() ? 0 : lists.ends.back()) == lists.items.size();
}

}  // namespace

void StreetPlan::check(const Graph& graph) const {
  check_plan_part(graph.coordinates() != Coordinates::none, "coordinates");
  check_plan_part(are_sound_lists(bends) && bends.size() <= (has_ways() ? 0 : graph.arc_count()), "shapes");
  for (const Point point : bends.items) check_point(point, graph.coordinates());

  const std::size_t arcs = has_ways() ? graph.arc_count() : 0;
  const auto is_named = [](const Way& way) { return way.name.size() <= kMaxStreetNameBytes; };
  check_plan_part(
      !has_ways() || (graph.coordinates() == Coordinates::geographic && ways.back().end == arcs &&
                      std::ranges::is_sorted(ways, {}, &Way::end) &&
                      std::ranges::is_sorted(ways, {}, &Way::id) && std::ranges::all_of(ways, is_named)),
      "ways");
  check_plan_part(usual_speeds.size() == arcs && std::ranges::all_of(usual_speeds, is_speed), "speeds");
  check_plan_part(fixtures.size() == (has_ways() ? graph.node_count() : 0), "nodes");
  check_plan_part(
      are_sound_lists(bans) && std::ranges::all_of(bans.items, [&](ArcId arc) { return arc < arcs; }),
      "restrictions");
  for (std::size_t ban = 0; ban < bans.size(); ++ban) check_plan_part(bans[ban].size() >= 2, "restrictions");
  for (const double seconds : {rules.left, rules.right, rules.u_turn, rules.traffic_signals})
    check_plan_part(seconds >= 0 && seconds <= 1e9, "turn costs");
  check_plan_part(metric <= Metric::distance && profile.size() <= kMaxStreetNameBytes, "settings");
}

std::size_t StreetPlan::bytes() const {
  using indexing::bytes_of;
  return bytes_of(bends.items) + bytes_of(bends.ends) + bytes_of(ways) + bytes_of(usual_speeds) +
         bytes_of(fixtures) + bytes_of(bans.items) + bytes_of(bans.ends);
}

std::string pack_plan(const StreetPlan& plan, std::span<const float> speeds) {
  std::string bytes;
  PlanPacker packer{&bytes};
  code_plan(packer, plan, speeds);
  return bytes;
}

std::size_t packed_size(const StreetPlan& plan, std::span<const float> speeds) {
  PlanPacker counter;
  code_plan(counter, plan, speeds);
  return counter.size;
}

StreetPlan unpack_plan(std::string_view bytes, std::vector<float>& speeds) {
  StreetPlan plan;
  PlanUnpacker unpacker{bytes};
  code_plan(unpacker, plan, speeds);
  check_plan_part(unpacker.bytes.empty(), "last bytes");
  return plan;
}

}  // namespace astar
