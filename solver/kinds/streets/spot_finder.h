#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "solver/kinds/streets/turn_graph.h"

namespace astar::streets {

// Finds the spot on a street that is nearest to a point. The straight pieces of the streets are halved again
// and again, into a tree of boxes. Those on the Earth are chords through it, so no meridian or pole is
// special.
class SpotFinder {
 public:
  // Whether a spot or a node may be matched, given the main arc that it was found on.
  using Test = std::function<bool(ArcId arc, NodeId place)>;

  // The segments must outlive it.
  SpotFinder(const Graph& graph, const StreetPlan& plan, const Segments& segments, const TurnGraph& turns);

  // Nothing if no street passes the test. A scrap of street is passed over if the real network is within
  // `radius`, and not much further.
  std::optional<NodeId> nearest(Point point, double radius, const Test& test) const;
  std::size_t bytes() const { return (pieces_.size() * sizeof(Piece)) + (boxes_.size() * sizeof(Box)); }

 private:
  using Position = std::array<double, 3>;

  struct Piece {
    Position from;
    Position to;
    // The shares of the arc at which it begins and ends.
    double first;
    double last;
    ArcId arc;
    bool is_scrap;
  };

  struct Box {
    double squared_gap(const Position& centre) const;

    Position low;
    Position high;
  };

  struct Hunt;

  Position position_of(Point point) const;
  void arrange(std::size_t box, std::span<Piece> pieces);
  void walk(std::size_t box, std::span<const Piece> pieces, Hunt& hunt) const;
  void try_piece(const Piece& piece, Hunt& hunt) const;

  const Segments& segments_;
  bool geographic_;
  std::vector<Piece> pieces_;
  std::vector<Box> boxes_;  // box i holds boxes 2i and 2i + 1, from 1
};

}  // namespace astar::streets
