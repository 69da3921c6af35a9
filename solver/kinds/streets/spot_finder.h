#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "solver/map/node.h"

namespace astar {

class Streets;

namespace streets {

// Finds the spot on a street that is nearest to a point. The straight pieces of the streets are halved again
// and again, into a tree of boxes. Those on the Earth are chords through it, so no meridian or pole is
// special.
class SpotFinder {
 public:
  // Whether a spot or a node may be matched, given the main arc that it was found on.
  using Test = std::function<bool(ArcId arc, NodeId place)>;
  using Position = std::array<double, 3>;

  explicit SpotFinder(const Streets& map);

  // Nothing if no street passes the test. A scrap of street is passed over if the real network is within
  // `radius`, and not much further. The map must have the layout of the one that this was made from.
  std::optional<NodeId> nearest(const Streets& map, Point point, double radius, const Test& test) const;
  std::size_t bytes() const { return (pieces_.size() * sizeof(Piece)) + (boxes_.size() * sizeof(Box)); }

 private:
  // From a corner of an arc's line to the next. Its positions are left in the map, which has them already.
  struct Piece {
    ArcId arc;
    std::uint32_t corner : 31;
    std::uint32_t is_scrap : 1;
  };

  struct Box {
    void take_in(const Position& position);
    double squared_gap(const Position& centre) const;

    Position low = {kInfinity, kInfinity, kInfinity};
    Position high = {-kInfinity, -kInfinity, -kInfinity};
  };

  struct PlacedPiece;
  struct Hunt;

  void arrange(const Streets& map, std::size_t box, std::span<PlacedPiece> pieces);
  void walk(std::size_t box, std::span<const Piece> pieces, Hunt& hunt) const;

  std::vector<Piece> pieces_;
  std::vector<Box> boxes_;  // box i holds boxes 2i and 2i + 1, from 1
};

}  // namespace streets
}  // namespace astar
