#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <optional>
#include <span>
#include <vector>

#include "solver/checkpoint.h"
#include "solver/index/huge_array.h"
#include "solver/index/min_plus.h"
#include "solver/index/nested_dissection.h"

namespace astar::indexing {

// A parent's number is below its children's.
using FrontId = std::uint32_t;

// A customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016). Its shape follows from which
// vertices are linked, and not from the costs, so a change of cost means working out a few shortcuts again.
//
// It is stored as in the multifrontal method for sparse matrices (Duff and Reid, 1983). Vertices that are
// eliminated together are the *own* vertices of a *front*, and fronts form a tree. A front's *boundary* is
// the vertices of its ancestors that are linked to its subtree. Between an own vertex and each other vertex
// of the front there is a shortcut, for the cheapest path whose inner vertices all lie in the subtree. Those
// form dense rows, so searching and customizing are loops over vectors.
class Hierarchy {
 public:
  struct Front {
    FrontId parent = kNone;
    std::uint32_t shortcuts = 0;  // where they begin
    std::uint32_t members = 0;    // where the own vertices begin, which the boundary follows
    std::uint16_t own = 0;
    std::uint16_t size = 0;
  };

  // The front that owns a vertex.
  struct Home {
    FrontId front;
    std::uint32_t position;
  };

  // Gives nothing if it would pass `max_bytes` or `kMaxFront`. Customize it before the first query.
  static std::optional<Hierarchy> plan(const Network& network, const Order& order, std::size_t max_bytes,
                                       const Checkpoint& checkpoint);

  // Changes take effect at the next `customize`.
  void set_cost(LinkId id, const Link& link);
  void set_costs(std::span<const double> by_link);
  Vertex add_vertex();
  // They take the next numbers. Returns false, and is of no more use, once it has grown too far from its
  // plan.
  [[nodiscard]] bool add_links(std::span<const Link> links);
  // Returns about how long it took, in expansions of A*.
  double customize(const Checkpoint& checkpoint = {});

  // Makes later changes quicker to customize, where more memory can. There must be none waiting.
  void spend_on_cliques(std::size_t more_bytes);

  // Writes out the links of these shortcuts, so that paths along them are copied and not unpacked. A run
  // lasts until its front is customized again. Returns false once there are `most_steps`.
  bool write_out(std::span<const Piece> shortcuts, std::size_t most_steps);

  Vertex vertex_count() const { return static_cast<Vertex>(homes_.size()); }
  LinkId link_count() const { return static_cast<LinkId>(link_ends_.size()); }
  bool is_symmetric() const { return symmetric_; }
  Vertex member(FrontId id, std::uint32_t position) const { return members_[fronts_[id].members + position]; }
  std::size_t front_count() const { return fronts_.size(); }
  Home home_of(Vertex vertex) const { return homes_[vertex]; }
  const Front& front(FrontId id) const { return fronts_[id]; }
  // By position, for the members of the boundary.
  const std::uint16_t* positions_in_parent(const Front& front) const {
    return positions_in_parent_.data() + front.members;
  }
  FrontLayout layout_of(const Front& front) const {
    return {front.own, front.size, front.shortcuts, symmetric_};
  }
  // By a shortcut's place.
  const double* costs() const { return costs_.data(); }
  const Halves* halves() const { return halves_.data(); }
  Step step_of(Piece link) const { return {link, link_ends_[link.link()]}; }
  // Where a piece's content begins, found without a branch.
  const void* address_of(Piece piece) const {
    const auto at = [](const auto& items, std::size_t place) {
      return reinterpret_cast<std::uintptr_t>(items.data()) + (place * sizeof(items[0]));
    };
    const std::uint64_t unpacked =
        choose<std::uint64_t>(piece.is_run(), at(steps_, piece.run_begin()), at(link_ends_, piece.link()));
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<const void*>(
        choose<std::uint64_t>(piece.is_shortcut(), at(halves_, piece.place()), unpacked));
  }
  const Step* steps_of(Piece run) const { return steps_.data() + run.run_begin(); }

  // The network and the order that it stands for now, from which it can be planned again.
  Network network() const;
  Order order() const;
  std::size_t bytes() const;
  // About how long these take, in expansions of A*.
  std::uint64_t effort_to_query() const { return query_effort_; }
  std::uint64_t effort_to_customize(std::size_t changes) const;

 private:
  class Customization;

  struct PlacedLink {
    double cost;
    LinkId id;
    std::uint16_t tail;  // positions in the front
    std::uint16_t head;
  };

  // What only changes need to know of a front.
  struct Upkeep {
    std::uint32_t links = 0;  // where they begin
    std::uint32_t link_count = 0;
    FrontId first_child = kNone;
    FrontId next_sibling = kNone;
    std::uint32_t room = 0;  // for its shortcuts and its clique
    // The clique is the costs across the subtree between the boundary's vertices, from which the parent is
    // customized. A front that does not keep its clique is customized again whenever its parent is.
    bool keeps_clique = true;
    bool is_stale = false;
  };

  static constexpr FrontId kRoot = 0;

  explicit Hierarchy(bool symmetric) : symmetric_(symmetric), fronts_(1), upkeep_(1) {}

  // Planning.
  bool form_fronts(const Network& network, const Order& order, std::size_t max_bytes,
                   const Checkpoint& checkpoint);
  void place_links(const Network& network);
  void lay_out(std::size_t clique_bytes);
  void choose_cliques();
  bool can_be_customized_within(std::size_t max_bytes) const;
  void estimate_efforts();

  // Growing.
  void add_front(FrontId parent, Vertex own);
  bool is_alone(Vertex vertex) const;
  void add_link(const Link& link, LinkId id);
  void place_link(const Link& link, LinkId id);
  void promote(Vertex vertex, FrontId ancestor);
  std::uint16_t append_member(FrontId id, Vertex vertex, std::uint16_t position_in_parent);
  std::uint16_t add_member(FrontId id, Vertex vertex);
  void swap_members(FrontId id, std::uint32_t a, std::uint32_t b);
  void reshape(FrontId id);

  bool fits(Piece piece, std::uint32_t& room, std::uint32_t depth = 0) const;
  void write_steps(Piece piece);
  FrontId front_of(const Link& link) const {
    return std::max(homes_[link.tail].front, homes_[link.head].front);
  }
  std::span<Vertex> members_of(FrontId id) {
    return {members_.data() + fronts_[id].members, fronts_[id].size};
  }
  std::span<PlacedLink> links_of(FrontId id) {
    return {links_.data() + upkeep_[id].links, upkeep_[id].link_count};
  }
  void adopt(FrontId parent, FrontId child);
  std::size_t room_needed(FrontId id) const;
  void mark_stale(FrontId id);

  bool symmetric_;
  HugeArray<Home> homes_;
  HugeArray<Front> fronts_;
  HugeArray<std::uint16_t> positions_in_parent_;
  HugeArray<double> costs_;
  HugeArray<Halves> halves_;
  HugeArray<std::uint32_t> link_ends_;
  HugeArray<Step> steps_;

  std::vector<Upkeep> upkeep_;
  std::vector<Vertex> members_;
  std::vector<PlacedLink> links_;
  std::vector<FrontId> stale_;  // a heap, so that children come before their parents
  std::size_t shortcut_count_ = 0;
  std::size_t most_bytes_ = 0;
  std::size_t clique_bytes_ = 0;
  bool lacks_cliques_ = false;
  // Lists that begin past these have room to grow.
  std::size_t planned_members_ = 0;
  std::size_t planned_links_ = 0;

  std::uint64_t query_effort_ = 0;
  std::uint64_t change_effort_ = 0;
  std::uint64_t full_effort_ = 0;
};

}  // namespace astar::indexing
