#pragma once

#include <cstdint>

#include "solver/index/network.h"

namespace astar::indexing {

// A piece of a path, in one word. Its lowest bit says that it is travelled backwards, which only a symmetric
// network allows, and its highest bits say which of these it is:
//
//   a shortcut, by its place in the hierarchy's arrays
//   a link, by its number
//   a run of links that has been written out, by its place among the steps and its length
class Piece {
 public:
  static constexpr std::uint32_t kMaxRun = 127;
  static constexpr std::uint32_t kMaxSteps = 1U << 22U;

  Piece() = default;
  static constexpr Piece shortcut(std::uint32_t place) { return Piece(place << 1U); }
  static constexpr Piece link(LinkId link) { return Piece(kUnpacked | (link << 1U)); }
  static constexpr Piece run(std::uint32_t begin, std::uint32_t length) {
    return Piece(kUnpacked | kRun | (begin << 8U) | (length << 1U));
  }
  static constexpr Piece nothing() { return run(0, 0); }

  bool is_shortcut() const { return word_ < kUnpacked; }
  bool is_run() const { return word_ >= (kUnpacked | kRun); }
  bool is_backwards() const { return (word_ & 1U) != 0; }
  Piece reversed_if(bool reverse) const { return Piece(word_ ^ static_cast<std::uint32_t>(reverse)); }

  // For anything but a shortcut, this is past the end of the arrays.
  std::uint32_t place() const { return word_ >> 1U; }
  LinkId link() const { return (word_ - kUnpacked) >> 1U; }
  std::uint32_t run_begin() const { return (word_ >> 8U) % kMaxSteps; }
  std::uint32_t run_length() const { return (word_ >> 1U) & kMaxRun; }

  bool operator==(const Piece&) const = default;

 private:
  static constexpr std::uint32_t kUnpacked = 1U << 31U;
  static constexpr std::uint32_t kRun = 1U << 30U;

  explicit constexpr Piece(std::uint32_t word) : word_(word) {}

  std::uint32_t word_;
};

// What a shortcut is made of. The second is nothing if the first is all of it.
struct Halves {
  Halves reversed() const {
    return second == Piece::nothing() ? Halves{first.reversed_if(true), second}
                                      : Halves{second.reversed_if(true), first.reversed_if(true)};
  }

  Piece first;
  Piece second;
};

// One link of a path.
struct Step {
  Piece link;
  std::uint32_t ends;  // the exclusive or of the two, which serves in either direction

  Vertex other_end(Vertex end) const { return ends ^ end; }
};

}  // namespace astar::indexing
