#pragma once

#include <algorithm>
#include <unordered_map>

#include "solver/kinds/grid/grid_view.h"
#include "solver/search/label_memory.h"
#include "solver/search/successors.h"

namespace astar {

// Adds a grid's links to a space that knows only steps. To that space, the head of a link is one more start:
//   start_at(cell, g)    opens the cell with no parent, if g is an improvement, and returns whether it is
//   route(cell, path)    goes back as far as any start
// It must expand every tail that a cheapest path passes.
template <class Space>
class LinkedSpace : public Space {
 public:
  LinkedSpace(LabelMemory& memory, const GridView& view, const auto&... arguments)
      : Space(memory, arguments...), view_(view), links_(view.links()) {}

  void begin(NodeId start, Relink relink) {
    tails_.clear();
    Space::begin(start, relink);
  }

  ASTAR_ALWAYS_INLINE bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    if (!Space::expand(cell, successors)) return false;
    for (const Arc& link : links_.from(cell)) [[unlikely]] {
      const double g = Space::cost_to(cell) + link.weight;
      successors.make_room(SuccessorBuffer::kAlwaysFits);
      successors.offer(link.head, g, take(link, g));
    }
    return true;
  }

  NodeId parent(NodeId cell) const {
    const NodeId parent = Space::parent(cell);
    const auto link = parent == cell ? tails_.find(cell) : tails_.end();
    return link == tails_.end() ? parent : link->second.cell;
  }

  void route(NodeId cell, Path& route) const {
    Space::route(cell, route);
    if (!tails_.contains(route.nodes.front())) return;
    std::ranges::reverse(route.nodes);
    for (Path walk; tails_.contains(route.nodes.back());) {
      const Tail& tail = tails_.at(route.nodes.back());
      if constexpr (kHasHeadings) {
        Space::route(tail.cell, tail.heading, walk);
      } else {
        Space::route(tail.cell, walk);
      }
      route.nodes.push_back(kByLink);
      route.nodes.insert(route.nodes.end(), walk.nodes.rbegin(), walk.nodes.rend());
    }
    std::ranges::reverse(route.nodes);
  }

 private:
  // Where labels of a cell tie, the wrong one could lead a route round in a circle.
  static constexpr bool kHasHeadings = requires(const Space& space) { space.best_heading(0); };

  struct Tail {
    NodeId cell;
    unsigned heading = 0;
  };

  ASTAR_NOINLINE bool take(const Arc& link, double g) {
    Tail tail{link.tail};
    if constexpr (kHasHeadings) tail.heading = Space::best_heading(link.tail);
    if (!view_.is_usable(link.head) || !Space::start_at(link.head, g)) return false;
    tails_[link.head] = tail;
    return true;
  }

  const GridView& view_;
  const Links& links_;
  std::unordered_map<NodeId, Tail> tails_;  // by head, of the best link so far
};

}  // namespace astar
