#include "solver/kinds/grid/index/legs.h"

#include <algorithm>
#include <utility>

namespace astar::indexing {
namespace {

constexpr std::size_t kScansAtOnce = 16'384;

// A leg that comes near an area has an end there, or crosses the ring of cells around it, from where both
// its ends can be seen.
std::vector<Vertex> subgoals_in_sight(const Subgoals& subgoals, std::span<const Rectangle> areas) {
  std::vector<Vertex> found;
  for (const Rectangle& area : areas) {
    const Rectangle ring = area.grown(1);
    for (int y = ring.y; y < ring.y + ring.height; ++y) {
      for (int x = ring.x; x < ring.x + ring.width; ++x) {
        if (const Vertex own = subgoals.number_at(x, y); own != kNone) found.push_back(own);
        const bool on_ring =
            x < area.x || y < area.y || x == area.x + area.width || y == area.y + area.height;
        if (on_ring && subgoals.is_open(x, y)) subgoals.scan(cell_at(x, y), found);
      }
    }
  }
  drop_repeats(found);
  return found;
}

}  // namespace

std::optional<Network> Legs::network_of(const Subgoals& subgoals, const IndexBuilder& builder) {
  const auto cells = subgoals.cells();
  Network network{.vertex_count = static_cast<Vertex>(cells.size()), .symmetric = true};
  std::vector<std::vector<Vertex>> found(std::min(kScansAtOnce, cells.size()));
  for (std::size_t begin = 0; begin < cells.size(); begin += kScansAtOnce) {
    const std::size_t count = std::min(kScansAtOnce, cells.size() - begin);
    builder.team.for_each(count, 64, [&](std::size_t i, unsigned) {
      subgoals.scan_for_legs(cells[begin + i], found[i]);
      std::erase_if(found[i], [&](Vertex head) { return head < begin + i; });
      drop_repeats(found[i]);
    });
    for (std::size_t i = 0; i < count; ++i) {
      const auto tail = static_cast<Vertex>(begin + i);
      for (const Vertex head : found[i])
        network.links.push_back({tail, head, subgoals.leg_cost(cells[tail], cells[head])});
    }
    if (!builder.may_fit(cells.size(), network.links.size())) return std::nullopt;
    builder.team.report(0.5 + (0.5 * static_cast<double>(begin) / static_cast<double>(cells.size())));
  }
  return network;
}

Legs::Legs(const Network& network, const Checkpoint& checkpoint)
    : legs_(network.vertex_count), marks_(network.vertex_count) {
  for (const Link& link : network.links) {
    ++marks_[link.tail];
    ++marks_[link.head];
  }
  for (Vertex vertex = 0; vertex < legs_.size(); ++vertex) {
    if (checkpoint) checkpoint();
    legs_[vertex].reserve(std::exchange(marks_[vertex], 0));
  }
  for (const Link& link : network.links) {
    if (checkpoint) checkpoint();
    add(link);
  }
}

void Legs::add(const Link& link) {
  legs_[link.tail].push_back({link.cost, link.head, link_count_});
  legs_[link.head].push_back({link.cost, link.tail, link_count_++});
}

Legs::Changed Legs::follow(const Subgoals& subgoals, std::span<const Rectangle> areas) {
  const auto cells = subgoals.cells();
  legs_.resize(cells.size());
  marks_.resize(cells.size());
  Changed changed;
  std::vector<Link> added;
  std::vector<Vertex> found;
  // From the highest number down, so that a leg's lower end has the last word, and new legs are not met
  // again.
  std::vector<Vertex> affected = subgoals_in_sight(subgoals, areas);
  std::ranges::reverse(affected);
  for (const Vertex vertex : affected) {
    const auto leg_to = [&](Vertex other, bool is_open) {
      return Link{std::min(vertex, other), std::max(vertex, other),
                  is_open ? subgoals.leg_cost(cells[vertex], cells[other]) : kInfinity};
    };
    subgoals.scan_for_legs(cells[vertex], found);
    ++scans_;
    for (const Vertex other : found) marks_[other] = scans_;
    for (Leg& leg : legs_[vertex]) {
      // A leg that is needed is found from both ends, so either may close it. Only its lower end vouches for
      // it.
      const bool is_found = std::exchange(marks_[leg.other], 0) == scans_;
      const Link link = leg_to(leg.other, is_found && (vertex < leg.other || leg.cost != kInfinity));
      if (std::exchange(leg.cost, link.cost) == link.cost) continue;
      std::ranges::find(legs_[leg.other], leg.link, &Leg::link)->cost = link.cost;
      changed.links.push_back(link);
      changed.numbers.push_back(leg.link);
    }
    for (const Vertex other : found) {
      if (std::exchange(marks_[other], 0) == scans_ && vertex < other)
        add(added.emplace_back(leg_to(other, true)));
    }
  }
  changed.links.insert(changed.links.end(), added.begin(), added.end());
  std::vector<Vertex> ends;
  for (const Link& link : changed.links) ends.insert(ends.end(), {link.tail, link.head});
  drop_repeats(ends);
  for (const Vertex end : ends) {
    auto next_open = legs_[end].begin();
    for (Leg& leg : legs_[end]) {
      if (leg.cost != kInfinity) std::swap(leg, *next_open++);
    }
  }
  return changed;
}

}  // namespace astar::indexing
