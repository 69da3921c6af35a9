#include "solver/index/index_builder.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "solver/fail.h"
#include "solver/index/path_query.h"

namespace astar::indexing {
namespace {

// No hierarchy takes less.
constexpr std::size_t kLeastBytesPerVertex = 32;
constexpr std::size_t kLeastBytesPerLink = 24;
// Fronts come to about twice the largest separator.
constexpr std::size_t kMaxSeparator = kMaxFront / 2;
// Runs take this share of the hierarchy's memory.
constexpr std::size_t kBytesPerRunByte = 20;

// The hierarchy of a mesh takes about this much for the square of its first separator. One with a narrower
// separator than the second is quick to try whatever the budget.
constexpr double kBytesPerSquaredSeparator = 800;
constexpr std::size_t kNarrowSeparator = 256;

std::size_t widest_separator(std::size_t max_bytes) {
  const double widest = std::sqrt(static_cast<double>(max_bytes) / kBytesPerSquaredSeparator);
  return std::clamp(static_cast<std::size_t>(widest), kNarrowSeparator, kMaxSeparator);
}

Adjacency without_directions(const Network& network) {
  const Adjacency with_repeats(network.vertex_count, [&](auto add) {
    for (const Link& link : network.links) {
      add(link.tail, link.head);
      add(link.head, link.tail);
    }
  });
  Adjacency graph;
  std::vector<Vertex> latest(network.vertex_count, kNone);
  for (Vertex vertex = 0; vertex < network.vertex_count; ++vertex) {
    latest[vertex] = vertex;
    for (const Vertex neighbour : with_repeats[vertex]) {
      if (std::exchange(latest[neighbour], vertex) != vertex) graph.add_neighbour(neighbour);
    }
    graph.end_vertex();
  }
  return graph;
}

// Most paths share the same main roads, which those between a sample of vertices find.
void write_out_main_roads(Hierarchy& hierarchy, std::size_t most_steps, ThreadTeam& team) {
  PathQuery query(hierarchy);
  const std::uint64_t vertices = hierarchy.vertex_count();
  const auto scattered = [&](std::uint64_t i) {
    return Terminal{static_cast<Vertex>(((i * i * 0x9E3779B97F4A7C15U) >> 32U) % vertices), 0};
  };
  // The sample takes about twice as long as customizing did.
  const std::uint64_t samples =
      2 * hierarchy.effort_to_customize(vertices) / (hierarchy.effort_to_query() + 1);
  for (std::uint64_t i = 0; i < samples; ++i) {
    team.report(static_cast<double>(i) / static_cast<double>(samples));
    if (query.find(std::array{scattered(2 * i)}, std::array{scattered((2 * i) + 1)}, kInfinity) == kInfinity)
      continue;
    query.trace();
    if (!hierarchy.write_out(query.shortcuts(), most_steps)) return;
  }
}

// From the kept order if that fits, and otherwise from a new one, which is then kept.
std::optional<Hierarchy> plan_hierarchy(const Network& network, std::size_t max_bytes, KeptOrder& kept,
                                        ThreadTeam& team) {
  const auto plan = [&](const std::optional<Order>& order) {
    return order ? Hierarchy::plan(network, *order, max_bytes, [&] { team.checkpoint(0); }) : std::nullopt;
  };
  if (std::optional<Hierarchy> hierarchy = plan(unpack_order(kept.bytes, network))) {
    kept.left_out_tables = kept.haste != KeptOrder::Haste::none;
    return hierarchy;
  }
  if (kept.haste == KeptOrder::Haste::or_cancel)
    fail(Fault::cancelled, "the saved index does not fit the map");
  const std::optional<Order> order = dissect(without_directions(network), widest_separator(max_bytes), team);
  kept.bytes = order ? pack_order(*order, network) : "";
  return plan(order);
}

}  // namespace

bool IndexBuilder::may_fit(std::size_t vertices, std::size_t links) const {
  return (vertices * kLeastBytesPerVertex) + (links * kLeastBytesPerLink) <= max_bytes;
}

bool IndexBuilder::may_separate(const Network& window, std::size_t shrink) const {
  ThreadTeam alone(1, [this](double) {  // so that the sample does not count as progress
    team.checkpoint(0);
    return true;
  });
  return dissect(without_directions(window), widest_separator(max_bytes) / shrink, alone).has_value();
}

std::size_t IndexBuilder::room_for_tables(std::size_t spent) const {
  if (kept != nullptr && kept->left_out_tables) return 0;
  return max_bytes_with_tables - std::min(spent, max_bytes_with_tables);
}

std::unique_ptr<HubLabels> IndexBuilder::labels_for(const Hierarchy& hierarchy, std::size_t spent) const {
  team.begin_stage(1);
  return HubLabels::within(room_for_tables(spent), hierarchy, team);
}

std::optional<Hierarchy> IndexBuilder::hierarchy_of(const Network& network, std::size_t spent) const {
  if (spent > max_bytes) return std::nullopt;
  const Checkpoint checkpoint = [this] { team.checkpoint(0); };
  team.begin_stage(0.7);
  KeptOrder unkept;
  KeptOrder& order = kept != nullptr ? *kept : unkept;
  std::optional<Hierarchy> hierarchy = plan_hierarchy(network, max_bytes - spent, order, team);
  if (!hierarchy) return std::nullopt;
  team.begin_stage(0.8);
  hierarchy->customize(checkpoint);
  if (order.left_out_tables) return hierarchy;

  team.begin_stage(0.85);
  const std::size_t run_bytes =
      std::min(max_bytes - spent - hierarchy->bytes(), hierarchy->bytes() / kBytesPerRunByte);
  write_out_main_roads(*hierarchy, run_bytes / sizeof(Step), team);
  return hierarchy;
}

}  // namespace astar::indexing
