// Planning a hierarchy: its fronts, and where their links and shortcuts are stored.

#include "solver/index/hierarchy.h"

#include <algorithm>

#include <numeric>
#include <utility>

namespace astar::indexing {
namespace {

constexpr std::size_t kBytesPerShortcut = sizeof(double) + sizeof(Halves);
// Places must leave a Piece's top bit free, also once the hierarchy has grown.
constexpr std::size_t kMaxShortcuts = std::size_t{1} << 28U;
// Cliques may take this much, and more in proportion to a large hierarchy.
constexpr std::size_t kCliqueBytes = 2'000'000;
constexpr std::size_t kShortcutsPerCliqueEntry = 9;

// Working memory that any budget allows.
constexpr std::size_t kLeastScratchBytes = 64'000'000;
// A hierarchy may double, and grow by this much more.
constexpr std::size_t kRoomToGrow = 16'000'000;

}  // namespace

std::optional<Hierarchy> Hierarchy::plan(const Network& network, const Order& order, std::size_t max_bytes,
                                         const Checkpoint& checkpoint) {
  Hierarchy hierarchy(network.symmetric);
  if (!hierarchy.form_fronts(network, order, max_bytes, checkpoint)) return std::nullopt;
  hierarchy.place_links(network);
  if (hierarchy.bytes() > max_bytes) return std::nullopt;
  const std::size_t usual =
      std::max(kCliqueBytes, hierarchy.shortcut_count_ * kBytesPerShortcut / kShortcutsPerCliqueEntry);
  hierarchy.lay_out(std::min(usual, max_bytes - hierarchy.bytes()));
  if (!hierarchy.can_be_customized_within(std::max(max_bytes, kLeastScratchBytes))) return std::nullopt;
  hierarchy.estimate_efforts();
  return hierarchy;
}

void Hierarchy::lay_out(std::size_t clique_bytes) {
  clique_bytes_ = clique_bytes;
  choose_cliques();
  shortcut_count_ = 0;
  for (FrontId id = 0; id < fronts_.size(); ++id) {
    fronts_[id].shortcuts = static_cast<std::uint32_t>(shortcut_count_);
    shortcut_count_ += upkeep_[id].room = static_cast<std::uint32_t>(room_needed(id));
    mark_stale(id);
  }
  most_bytes_ = (2 * bytes()) + kRoomToGrow;
}

// Customizing recurses through the fronts that keep no clique, with a matrix at each depth. Nested dissection
// keeps that shallow, but an order from a file may be anything.
bool Hierarchy::can_be_customized_within(std::size_t max_bytes) const {
  constexpr std::size_t kMaxDepth = 256;
  std::vector<std::uint32_t> depths(fronts_.size());
  std::vector<std::size_t> entries(kMaxDepth);
  for (FrontId id = 1; id < fronts_.size(); ++id) {
    if (!upkeep_[id].keeps_clique) depths[id] = depths[fronts_[id].parent] + 1;
    if (depths[id] == kMaxDepth) return false;
    entries[depths[id]] = std::max(entries[depths[id]], std::size_t{fronts_[id].size} * fronts_[id].size);
  }
  return std::reduce(entries.begin(), entries.end()) * kBytesPerShortcut <= max_bytes;
}

void Hierarchy::spend_on_cliques(std::size_t more_bytes) {
  if (!lacks_cliques_ || more_bytes < clique_bytes_ / 2) return;
  costs_ = decltype(costs_)();
  halves_ = decltype(halves_)();
  lay_out(clique_bytes_ + more_bytes);
  customize();
}

// Symbolic elimination. A front's boundary is what its own vertices are linked to and what its children's
// boundaries hold, less what has been eliminated. Its parent is the owner of the first of those.
bool Hierarchy::form_fronts(const Network& network, const Order& order, std::size_t max_bytes,
                            const Checkpoint& checkpoint) {
  const auto groups = static_cast<FrontId>(order.group_ends.size());
  fronts_.resize(groups + 1);
  upkeep_.resize(groups + 1);
  homes_.resize(network.vertex_count);
  for (std::uint32_t id = groups, begin = 0; id > kRoot; --id) {
    for (std::uint32_t i = 0; begin < order.group_ends[groups - id]; ++i)
      homes_[order.vertices[begin++]] = {id, i};
  }
  const Adjacency linked_upwards(groups + 1, [&](auto add) {
    for (const Link& link : network.links) {
      const bool is_upward = homes_[link.tail].front > homes_[link.head].front;
      add(homes_[is_upward ? link.tail : link.head].front, is_upward ? link.head : link.tail);
    }
  });

  std::vector<Home> latest(network.vertex_count,
                           {kNone});  // each vertex's position in the last front it joined
  const std::size_t most_shortcuts = std::min(kMaxShortcuts, max_bytes / kBytesPerShortcut);
  for (std::uint32_t id = groups, begin = 0; id > kRoot; --id) {
    Front& front = fronts_[id];
    front.members = static_cast<std::uint32_t>(members_.size());
    front.parent = kRoot;
    const auto join = [&](Vertex vertex) {
      if (latest[vertex].front != id) {
        latest[vertex] = {id, static_cast<std::uint32_t>(members_.size() - front.members)};
        members_.push_back(vertex);
        if (homes_[vertex].front != id) front.parent = std::max(front.parent, homes_[vertex].front);
      }
      return static_cast<std::uint16_t>(latest[vertex].position);
    };
    for (; begin < order.group_ends[groups - id]; ++begin) join(order.vertices[begin]);
    const std::size_t own = members_.size() - front.members;
    for (FrontId child = upkeep_[id].first_child; child != kNone; child = upkeep_[child].next_sibling) {
      const Front& below = fronts_[child];
      for (std::uint32_t i = below.members + below.own; i < below.members + below.size; ++i)
        positions_in_parent_[i] = join(members_[i]);
    }
    for (const Vertex vertex : linked_upwards[id]) join(vertex);
    if (members_.size() - front.members > kMaxFront) return false;
    front.own = static_cast<std::uint16_t>(own);
    front.size = static_cast<std::uint16_t>(members_.size() - front.members);
    positions_in_parent_.resize(members_.size());
    adopt(front.parent, id);
    shortcut_count_ += layout_of(front).end();
    if (shortcut_count_ > most_shortcuts) return false;
    if (id % 1024 == 0) checkpoint();
  }
  members_.shrink_to_fit();
  positions_in_parent_.shrink_to_fit();
  planned_members_ = members_.size();
  return true;
}

// A link goes in the front of its lower end, which holds both.
void Hierarchy::place_links(const Network& network) {
  planned_links_ = network.links.size();
  const Adjacency by_front(static_cast<FrontId>(fronts_.size()), [&](auto add) {
    for (LinkId link = 0; link < planned_links_; ++link) add(front_of(network.links[link]), link);
  });
  links_.reserve(planned_links_);
  link_ends_.resize(planned_links_);
  std::vector<std::uint16_t> positions(network.vertex_count);
  for (FrontId id = 0; id < fronts_.size(); ++id) {
    for (std::uint16_t position = 0; const Vertex member : members_of(id)) positions[member] = position++;
    upkeep_[id].links = static_cast<std::uint32_t>(links_.size());
    upkeep_[id].link_count = static_cast<std::uint32_t>(by_front[id].size());
    for (const LinkId number : by_front[id]) {
      const Link& link = network.links[number];
      links_.push_back({link.cost, number, positions[link.tail], positions[link.head]});
      link_ends_[number] = link.tail ^ link.head;
    }
  }
}

// Keeps the cliques that save the most work for their size.
void Hierarchy::choose_cliques() {
  const std::size_t most = std::min(clique_bytes_ / kBytesPerShortcut, kMaxShortcuts / 2);
  lacks_cliques_ = false;
  for (double effort_per_entry = 1;; effort_per_entry *= 1.5) {
    std::vector<double> efforts(fronts_.size());  // of each front and those that are customized with it
    std::size_t entries = 0;
    for (auto id = static_cast<FrontId>(fronts_.size()); id-- > 1;) {
      const FrontLayout layout = layout_of(fronts_[id]);
      const std::size_t clique = std::size_t{layout.boundary()} * layout.boundary();
      efforts[id] += layout.effort_to_eliminate();
      upkeep_[id].keeps_clique = efforts[id] >= effort_per_entry * static_cast<double>(clique);
      if (upkeep_[id].keeps_clique) {
        entries += clique;
      } else {
        efforts[fronts_[id].parent] += efforts[id];
      }
    }
    if (entries <= most) return;
    lacks_cliques_ = true;
  }
}

// A query or a change passes a front as often as its subtree has vertices.
void Hierarchy::estimate_efforts() {
  std::vector<double> shares(fronts_.size());
  double query = 0;
  double change = 0;
  double full = 0;
  for (auto id = static_cast<FrontId>(fronts_.size()); id-- > 1;) {
    const FrontLayout layout = layout_of(fronts_[id]);
    shares[id] += layout.own / static_cast<double>(vertex_count());
    shares[fronts_[id].parent] += shares[id];
    query += 2 * shares[id] * layout.effort_to_cross();
    change += shares[id] * layout.effort_to_eliminate();
    full += layout.effort_to_eliminate();
  }
  query_effort_ = static_cast<std::uint64_t>(query);
  change_effort_ = static_cast<std::uint64_t>(change);
  full_effort_ = static_cast<std::uint64_t>(full);
}

std::uint64_t Hierarchy::effort_to_customize(std::size_t changes) const {
  return std::min(full_effort_, changes * change_effort_);
}

void Hierarchy::adopt(FrontId parent, FrontId child) {
  upkeep_[child].next_sibling = std::exchange(upkeep_[parent].first_child, child);
}

std::size_t Hierarchy::room_needed(FrontId id) const {
  const FrontLayout layout = layout_of(fronts_[id]);
  return layout.end() - layout.begin + (upkeep_[id].keeps_clique ? layout.boundary() * layout.boundary() : 0);
}

Network Hierarchy::network() const {
  Network network{vertex_count(), symmetric_, std::vector<Link>(link_count())};
  for (FrontId id = 0; id < fronts_.size(); ++id) {
    for (const PlacedLink& link : std::span(links_).subspan(upkeep_[id].links, upkeep_[id].link_count))
      network.links[link.id] = {member(id, link.tail), member(id, link.head), link.cost};
  }
  return network;
}

Order Hierarchy::order() const {
  Order order;
  for (auto id = static_cast<FrontId>(fronts_.size()); id-- > 0;) {
    std::copy_n(members_.data() + fronts_[id].members, fronts_[id].own, std::back_inserter(order.vertices));
    if (fronts_[id].own > 0) order.group_ends.push_back(static_cast<std::uint32_t>(order.vertices.size()));
  }
  return order;
}

std::size_t Hierarchy::bytes() const {
  return bytes_of(homes_) + bytes_of(fronts_) + bytes_of(members_) + (shortcut_count_ * kBytesPerShortcut) +
         bytes_of(upkeep_) + bytes_of(links_) + bytes_of(link_ends_) + bytes_of(positions_in_parent_) +
         bytes_of(steps_);
}

}  // namespace astar::indexing
