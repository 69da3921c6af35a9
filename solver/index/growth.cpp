// Adding vertices and links to a hierarchy, at a cost that follows the change.

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "solver/index/hierarchy.h"

namespace astar::indexing {
namespace {

// Makes room for one more item in a front's list, and returns its place. A list that is full moves to the end
// of its arrays, with room for a power of two, and leaves a gap until the hierarchy is planned again.
std::size_t extend(std::uint32_t& begin, auto& size, std::size_t planned, auto&... arrays) {
  const std::size_t old_size = size++;
  if (begin < planned || std::popcount(old_size) <= 1) {
    const std::uint32_t old_begin =
        std::exchange(begin, static_cast<std::uint32_t>(std::max({arrays.size()...})));
    (arrays.resize(begin + std::bit_ceil(old_size + 1)), ...);
    (std::copy_n(arrays.data() + old_begin, old_size, arrays.data() + begin), ...);
  }
  return begin + old_size;
}

}  // namespace

Vertex Hierarchy::add_vertex() {
  homes_.emplace_back();
  add_front(kRoot, vertex_count() - 1);
  return vertex_count() - 1;
}

bool Hierarchy::add_links(std::span<const Link> links) {
  // A new vertex stays lowest in the tree, where it costs least, if its first link is to its lowest
  // neighbour.
  const auto depth = [&](std::size_t i) {
    const auto front_of = [&](Vertex end) { return is_alone(end) ? kNone : homes_[end].front; };
    return std::min(front_of(links[i].tail), front_of(links[i].head)) + 1;
  };
  std::vector<std::size_t> turns(links.size());
  std::iota(turns.begin(), turns.end(), 0);
  std::ranges::stable_sort(turns, std::greater(), depth);
  const LinkId first = link_count();
  for (const Link& link : links) link_ends_.push_back(link.tail ^ link.head);
  return std::ranges::all_of(turns, [&](std::size_t i) {
    add_link(links[i], static_cast<LinkId>(first + i));
    return bytes() <= most_bytes_;
  });
}

bool Hierarchy::is_alone(Vertex vertex) const {
  const FrontId id = homes_[vertex].front;
  return id != kRoot && fronts_[id].size == 1 && upkeep_[id].first_child == kNone &&
         upkeep_[id].link_count == 0;
}

void Hierarchy::add_front(FrontId parent, Vertex own) {
  const auto id = static_cast<FrontId>(fronts_.size());
  fronts_.push_back({.parent = parent, .own = 1});
  upkeep_.emplace_back();
  adopt(parent, id);
  homes_[own] = {id, append_member(id, own, 0)};
  reshape(id);
}

// The front of one end must be the other's, or an ancestor of it.
void Hierarchy::add_link(const Link& link, LinkId id) {
  Vertex fixed = std::min(link.tail, link.head);
  Vertex movable = std::max(link.tail, link.head);
  if (is_alone(fixed) && !is_alone(movable)) std::swap(fixed, movable);
  if (fixed != movable && is_alone(movable)) {
    Front& vacated = fronts_[homes_[movable].front];
    vacated.own = vacated.size = 0;
    add_front(homes_[fixed].front, movable);
  }
  FrontId common = homes_[fixed].front;
  for (FrontId other = homes_[movable].front; other != common;) {
    FrontId& lower = common > other ? common : other;
    lower = fronts_[lower].parent;
  }
  if (common != homes_[fixed].front && common != homes_[movable].front) promote(movable, common);
  place_link(link, id);
}

void Hierarchy::place_link(const Link& link, LinkId id) {
  const FrontId front = front_of(link);
  const PlacedLink placed{link.cost, id, add_member(front, link.tail), add_member(front, link.head)};
  const std::size_t place = extend(upkeep_[front].links, upkeep_[front].link_count, planned_links_, links_);
  links_[place] = placed;
  mark_stale(front);
}

// The vertex becomes an own vertex of the ancestor, and part of the boundary of each front on the way.
void Hierarchy::promote(Vertex vertex, FrontId ancestor) {
  const auto [from, position] = homes_[vertex];
  swap_members(from, position, --fronts_[from].own);
  const std::uint16_t last = append_member(ancestor, vertex, 0);
  swap_members(ancestor, last, fronts_[ancestor].own++);
  const std::uint16_t in_parent = add_member(fronts_[from].parent, vertex);
  positions_in_parent_[fronts_[from].members + fronts_[from].own] = in_parent;
  reshape(from);
  reshape(ancestor);

  for (std::uint32_t i = upkeep_[from].link_count; i-- > 0;) {
    const PlacedLink placed = links_of(from)[i];
    if (std::min(placed.tail, placed.head) < fronts_[from].own) continue;
    links_of(from)[i] = links_of(from).back();
    --upkeep_[from].link_count;
    place_link({members_of(from)[placed.tail], members_of(from)[placed.head], placed.cost}, placed.id);
  }
}

// Makes sure that a vertex, which the front or an ancestor owns, is among its members. Returns its position.
std::uint16_t Hierarchy::add_member(FrontId id, Vertex vertex) {
  std::vector<FrontId> lacking;
  std::uint16_t position = 0;
  for (;; id = fronts_[id].parent) {
    position = static_cast<std::uint16_t>(std::ranges::find(members_of(id), vertex) - members_of(id).begin());
    if (position < fronts_[id].size) break;
    lacking.push_back(id);
  }
  for (; !lacking.empty(); lacking.pop_back()) {
    position = append_member(lacking.back(), vertex, position);
    reshape(lacking.back());
  }
  return position;
}

std::uint16_t Hierarchy::append_member(FrontId id, Vertex vertex, std::uint16_t position_in_parent) {
  const std::size_t place =
      extend(fronts_[id].members, fronts_[id].size, planned_members_, members_, positions_in_parent_);
  members_[place] = vertex;
  positions_in_parent_[place] = position_in_parent;
  return fronts_[id].size - 1;
}

void Hierarchy::swap_members(FrontId id, std::uint32_t a, std::uint32_t b) {
  const auto follow = [&](std::uint16_t& position) {
    if (position == a || position == b) position ^= a ^ b;
  };
  std::swap(members_of(id)[a], members_of(id)[b]);
  std::swap(positions_in_parent_[fronts_[id].members + a], positions_in_parent_[fronts_[id].members + b]);
  for (const std::uint32_t position : {a, b}) {
    if (position < fronts_[id].own) homes_[members_of(id)[position]] = {id, position};
  }
  for (PlacedLink& link : links_of(id)) {
    follow(link.tail);
    follow(link.head);
  }
  for (FrontId child = upkeep_[id].first_child; child != kNone; child = upkeep_[child].next_sibling)
    std::for_each_n(positions_in_parent_.data() + fronts_[child].members, fronts_[child].size, follow);
}

// For a front whose members have changed.
void Hierarchy::reshape(FrontId id) {
  if (const std::size_t needed = room_needed(id); needed > upkeep_[id].room) {
    fronts_[id].shortcuts = static_cast<std::uint32_t>(shortcut_count_);
    shortcut_count_ += upkeep_[id].room = static_cast<std::uint32_t>(needed + (needed / 2));
  }
  if (fronts_[id].size > kMaxFront) most_bytes_ = 0;
  mark_stale(id);
}

}  // namespace astar::indexing
