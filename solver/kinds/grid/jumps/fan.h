#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/kinds/grid/jumps/box.h"

namespace astar {

// The number of a cell where jumps end, from 1. It is 0 for any other cell.
using Corner = std::uint32_t;
inline constexpr unsigned kCornerBits = 20;

struct Jump {
  static constexpr unsigned kHeadingBits = 4;
  static constexpr unsigned kWayBits = 8;

  static int heading_in(unsigned arrival) { return static_cast<int>(arrival % (1U << kHeadingBits)); }
  static unsigned way_in(unsigned arrival) { return (arrival >> kHeadingBits) % (1U << kWayBits); }

  bool operator==(const Jump&) const = default;

  double cost;
  NodeId cell;
  Corner corner : kCornerBits;
  // The heading at its end. Above that, for a jump that passes other corners, its way: which of the plain
  // fan's jumps it begins with, from 1.
  std::uint32_t arrival : kHeadingBits + kWayBits;
};

// The jumps that go on from a corner, for a path that comes there with one heading.
//
// A *plain* fan has those of jump point search. Most of them end where a path can go on in only one way, or
// in none, so a *pruned* fan follows the first kind further and leaves out the second. It serves any search
// that has no goal in its box.
struct Fan {
  enum Kind : std::uint8_t { pruned, plain };
  static constexpr std::size_t kMostJumps = UINT8_MAX;

  struct Outline {
    Box box;  // holds every cell that a path passes on the way to a jump's end, or to a dead end
    std::uint8_t count;
    std::array<std::uint8_t, 3> swept;  // of a plain fan: the cells of each sweep, in order of direction
  };

  // A fan that is being worked out, or could not be stored.
  struct Draft {
    void add(const Jump& jump) { room[outline.count++] = jump; }
    std::span<Jump> jumps() { return {room.data(), outline.count}; }

    Outline outline;
    std::array<Jump, kMostJumps> room;
    Box sources;  // holds the cells that it follows from, but for their neighbours
  };

  std::span<const Jump> jumps() const { return {first, outline->count}; }

  const Outline* outline;
  const Jump* first;
};

}  // namespace astar
