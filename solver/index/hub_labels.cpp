#include "solver/index/hub_labels.h"

#include <algorithm>
#include <numeric>

namespace astar::indexing {
namespace {

constexpr std::size_t kBytesPerEntry = sizeof(double) + sizeof(std::uint16_t);
// Labels for a smaller share of the vertices spare a search only the fronts that are in the cache anyway.
constexpr std::size_t kVerticesPerLabel = 64;

Piece shortcut_up(const FrontLayout& layout, Side side, std::uint32_t own, std::uint32_t member) {
  return side == kForward ? Piece::shortcut(layout.outward(own, member)) : layout.to_own(member, own);
}

}  // namespace

std::unique_ptr<HubLabels> HubLabels::within(std::size_t max_bytes, const Hierarchy& hierarchy,
                                             ThreadTeam& team) {
  auto labels = std::make_unique<HubLabels>();
  std::vector<Node>& nodes = labels->nodes_;
  nodes.resize(hierarchy.front_count());
  labels->tables_.resize(hierarchy.is_symmetric() ? 1 : 2);
  std::vector<std::size_t> subtrees(nodes.size());
  std::vector<FrontId> fronts_under(nodes.size(), 1);
  for (auto id = static_cast<FrontId>(nodes.size()); id-- > 0;) {
    nodes[id].parent = hierarchy.front(id).parent;
    nodes[id].end = std::max(nodes[id].end, id + 1);
    subtrees[id] += hierarchy.front(id).own;
    if (nodes[id].end - id != fronts_under[id]) return nullptr;
    if (nodes[id].parent == kNone) continue;
    fronts_under[nodes[id].parent] += fronts_under[id];
    nodes[nodes[id].parent].end = std::max(nodes[nodes[id].parent].end, nodes[id].end);
    subtrees[nodes[id].parent] += subtrees[id];
  }

  std::vector<FrontId> chosen(nodes.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  std::ranges::stable_sort(chosen, std::greater(), [&](FrontId id) { return subtrees[id]; });
  const std::size_t room = max_bytes - std::min(max_bytes, bytes_of(nodes));
  const std::size_t most_entries =
      std::min<std::size_t>(room / kBytesPerEntry / labels->tables_.size(), kNone / 2);
  std::size_t entries = 0;
  std::size_t vertices = 0;
  for (const FrontId id : chosen) {
    Node& node = nodes[id];
    const std::size_t own = hierarchy.front(id).own;
    node.first_column = node.parent == kNone ? 0 : nodes[node.parent].last_column;
    node.last_column = static_cast<std::uint32_t>(node.first_column + own);
    if (entries + (own * node.last_column) + kSpare > most_entries) break;
    node.first_label = static_cast<std::uint32_t>(entries);
    entries += own * node.last_column;
    vertices += own;
  }
  if (vertices <= hierarchy.vertex_count() / kVerticesPerLabel) return nullptr;

  for (Table& table : labels->tables_) {
    table.costs.assign(entries + kSpare, kInfinity);
    table.first_hops.resize(entries);
  }
  for (FrontId id = 0; id < nodes.size(); ++id) {
    for (std::size_t side = 0; side < labels->tables_.size() && labels->has_labels(id); ++side)
      labels->fill(hierarchy, static_cast<Side>(side), id);
    team.poll();
  }
  return labels;
}

// A path to an ancestor's vertex begins with a shortcut to the boundary, and goes on by the label there.
void HubLabels::fill(const Hierarchy& hierarchy, Side side, FrontId id) {
  const FrontLayout layout = hierarchy.layout_of(hierarchy.front(id));
  const Node& node = nodes_[id];
  for (std::uint32_t own = 0; own < layout.own; ++own) {
    const std::uint32_t label = node.first_label + (own * node.last_column);
    double* costs = &tables_[side].costs[label];
    std::uint16_t* hops = &tables_[side].first_hops[label];
    for (std::uint32_t member = 0; member < layout.size; ++member) {
      const double to_member = hierarchy.costs()[shortcut_up(layout, side, own, member).place()];
      if (member < layout.own) {
        costs[node.first_column + member] = to_member;
        hops[node.first_column + member] = static_cast<std::uint16_t>(member);
        continue;
      }
      const Access next = access_to(hierarchy.home_of(hierarchy.member(id, member)), kNone, to_member, 0);
      const double* onward = &tables_[side].costs[next.label];
      for (std::uint32_t column = 0, end = to_member == kInfinity ? 0 : nodes_[next.front].last_column;
           column < end; ++column) {
        if (to_member + onward[column] >= costs[column]) continue;
        costs[column] = to_member + onward[column];
        hops[column] = static_cast<std::uint16_t>(member);
      }
    }
  }
}

void HubLabels::meet(std::span<Access> forward, std::span<Access> backward, Meeting& best,
                     Scratch& scratch) const {
  make_room(scratch.rows, std::max(forward.size(), backward.size()));
  if (!backward.empty()) meet_in(0, forward, backward, best, scratch);
}

// Every access is in the front's subtree.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
void HubLabels::meet_in(FrontId id, std::span<Access> forward, std::span<Access> backward, Meeting& best,
                        Scratch& scratch) const {
  const Node& node = nodes_[id];
  const std::uint32_t own = node.last_column - node.first_column;
  auto& costs = scratch.costs;
  for (const Side side : {kForward, kBackward}) {
    std::size_t count = 0;
    for (const Access& access : side == kForward ? forward : backward)
      scratch.rows[count++] = {access.cost, access.label};
    costs[side].assign(own + kSpare, kInfinity);
    min_plus().relax(std::span(scratch.rows).first(count), &table(side).costs[node.first_column],
                     std::span(costs[side]).first(own));
  }
  std::fill_n(&costs[kBackward][own], kSpare, kInfinity);
  if (const double least =
          min_plus().least_sum(costs[kForward].data(), std::span(costs[kBackward]).first(own));
      least < best.cost) {
    best = {least, id};
    while (costs[kForward][best.position] + costs[kBackward][best.position] != least) ++best.position;
  }

  // Moves those under a front to the start of the list, and returns them.
  const auto take_under = [this](std::span<Access> accesses, FrontId front) {
    std::size_t count = 0;
    for (Access& access : accesses) {
      const bool is_taken = is_under(access.front, front);
      std::swap(access, accesses[count]);
      count += static_cast<std::size_t>(is_taken);
    }
    return accesses.first(count);
  };
  while (!forward.empty()) {
    FrontId child = forward[0].front;
    if (child == id) {
      forward = forward.subspan(1);
      continue;
    }
    while (nodes_[child].parent != id) child = nodes_[child].parent;
    const std::span<Access> starts = take_under(forward, child);
    if (std::ranges::any_of(backward, [&](const Access& access) { return is_under(access.front, child); }))
      meet_in(child, starts, take_under(backward, child), best, scratch);
    forward = forward.subspan(starts.size());
  }
}

const HubLabels::Access& HubLabels::trace(const Hierarchy& hierarchy, Side side,
                                          std::span<const Access> accesses, const Meeting& meeting,
                                          std::vector<Piece>& shortcuts) const {
  const std::uint32_t column = nodes_[meeting.front].first_column + meeting.position;
  const Access* best = nullptr;
  double least = kInfinity;
  for (const Access& access : accesses) {
    const double cost = is_under(access.front, meeting.front)
                            ? access.cost + table(side).costs[access.label + column]
                            : kInfinity;
    best = cost < least ? &access : best;
    least = std::min(least, cost);
  }
  const std::size_t before = shortcuts.size();
  for (Hierarchy::Home home = hierarchy.home_of(best->vertex);
       home.front != meeting.front || home.position != meeting.position;) {
    const std::uint32_t hop = table(side).first_hops[access_to(home, kNone, 0, 0).label + column];
    shortcuts.push_back(
        shortcut_up(hierarchy.layout_of(hierarchy.front(home.front)), side, home.position, hop));
    home = hierarchy.home_of(hierarchy.member(home.front, hop));
  }
  std::reverse(shortcuts.begin() + static_cast<std::ptrdiff_t>(before), shortcuts.end());
  return *best;
}

std::size_t HubLabels::bytes() const {
  return bytes_of(nodes_) + (tables_.size() * (bytes_of(tables_[0].costs) + bytes_of(tables_[0].first_hops)));
}

}  // namespace astar::indexing
