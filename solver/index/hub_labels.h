#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/index/hierarchy.h"
#include "solver/thread_team.h"

namespace astar::indexing {

// The results of upward searches, stored (Abraham, Delling, Goldberg and Werneck, 2011). A vertex's label has
// its cost to each own vertex of its front and of that front's ancestors, from the root down, so that labels
// line up where they share fronts. The fronts with the largest subtrees have labels, as far as memory goes.
// They hold for one customization.
class HubLabels {
 public:
  // A way between an end of a query and a labelled vertex.
  struct Access {
    double cost;
    std::uint32_t label;
    FrontId front;
    Vertex vertex;
    std::uint32_t origin;  // for the caller
  };

  // Where two sets of those meet most cheaply.
  struct Meeting {
    double cost;
    FrontId front = kNone;
    std::uint32_t position = 0;
  };

  // Working memory.
  struct Scratch {
    std::vector<Row> rows;
    std::array<std::vector<double>, 2> costs;
  };

  // Null if there is room for too few to matter, or if a subtree's fronts are not numbered together, as they
  // are after nested dissection.
  static std::unique_ptr<HubLabels> within(std::size_t max_bytes, const Hierarchy& hierarchy,
                                           ThreadTeam& team);

  bool has_labels(FrontId front) const { return nodes_[front].first_label != kNone; }
  Access access_to(Hierarchy::Home home, Vertex vertex, double cost, std::uint32_t origin) const {
    const Node& node = nodes_[home.front];
    return {cost, node.first_label + (home.position * node.last_column), home.front, vertex, origin};
  }

  // Lowers `best` if it can. It reorders the two lists.
  void meet(std::span<Access> forward, std::span<Access> backward, Meeting& best, Scratch& scratch) const;
  // Appends the shortcuts from the meeting down to one of the accesses, and returns that.
  const Access& trace(const Hierarchy& hierarchy, Side side, std::span<const Access> accesses,
                      const Meeting& meeting, std::vector<Piece>& shortcuts) const;

  std::size_t bytes() const;

 private:
  struct Node {
    FrontId parent = kNone;
    // The subtree's fronts have the numbers from the front's own up to this.
    FrontId end = 0;
    // The columns of the front's own vertices, which end its labels.
    std::uint32_t first_column = 0;
    std::uint32_t last_column = 0;
    std::uint32_t first_label = kNone;
  };

  struct Table {
    HugeArray<double> costs;
    HugeArray<std::uint16_t> first_hops;  // positions in the front
  };

  bool is_under(FrontId front, FrontId ancestor) const {
    return front - ancestor < nodes_[ancestor].end - ancestor;
  }
  const Table& table(Side side) const { return tables_[side % tables_.size()]; }
  void fill(const Hierarchy& hierarchy, Side side, FrontId id);
  void meet_in(FrontId id, std::span<Access> forward, std::span<Access> backward, Meeting& best,
               Scratch& scratch) const;

  std::vector<Node> nodes_;  // by front
  std::vector<Table> tables_;
};

}  // namespace astar::indexing
