#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/index/piece.h"

// The hierarchy's inner loops: matrix products in which sums take the place of products, and minima that of
// sums. They run on the widest vectors that the processor has, and give the same results on all.

namespace astar::indexing {

// The loops work on whole vectors, so every array needs this many items to spare at its end.
inline constexpr std::size_t kSpare = 16;

// Queries cross fronts whole, and above this size a search guided by landmarks does as well.
inline constexpr std::size_t kMaxFront = 2048;
// A frontal matrix has at least this many rows, and its rows are a multiple of it long.
inline constexpr std::size_t kSmall = 8;

struct Row {
  double cost;
  std::uint32_t begin;  // where the row starts in its matrix
  std::uint32_t position;
};

// The costs between all of a front's vertices, while it is being worked out.
struct FrontalMatrix {
  double* costs;
  Halves* halves;
  std::size_t stride;
};

// Where the shortcuts of a front will be stored, for the halves that name them.
struct FrontLayout {
  std::uint32_t own;
  std::uint32_t size;
  std::uint32_t begin;
  bool symmetric;

  std::uint32_t boundary() const { return size - own; }
  // An own vertex has a row of shortcuts to all the front's vertices, and one from those of its boundary.
  std::uint32_t outward(std::uint32_t from, std::uint32_t to) const { return begin + (from * size) + to; }
  std::uint32_t inward(std::uint32_t from, std::uint32_t to) const {
    return symmetric ? outward(to, from) : outward(own, 0) + (to * boundary()) + (from - own);
  }
  Piece to_own(std::uint32_t from, std::uint32_t to) const {
    return from < own ? Piece::shortcut(outward(from, to))
                      : Piece::shortcut(inward(from, to)).reversed_if(symmetric);
  }
  std::uint32_t end() const { return outward(own, 0) + (symmetric ? 0 : own * boundary()); }

  // In expansions of A*, which take about 10 ns.
  double effort_to_eliminate() const { return 6 + (size * size * (0.25 + (own * 0.008))); }
  double effort_to_cross() const { return 4 + (own * size * 0.01); }
};

// For a choice that is hard to predict. Compilers make a branch of the plain form.
template <class Word>
Word choose(bool condition, Word if_true, Word if_false) {
  const std::uint64_t mask = std::uint64_t{0} - static_cast<std::uint64_t>(condition);
  return std::bit_cast<Word>((std::bit_cast<std::uint64_t>(if_true) & mask) |
                             (std::bit_cast<std::uint64_t>(if_false) & ~mask));
}

struct MinPlus {
  // Lowers each of `costs` to the least, over the rows, of the row's cost plus its entry in that column.
  void (*relax)(std::span<const Row> rows, const double* matrix, std::span<double> costs);
  // The least sum of two items in the same place. The spare items of `costs` must be kInfinity.
  double (*least_sum)(const double* row, std::span<const double> costs);
  // Lets every path of the matrix pass through the front's own vertices.
  void (*eliminate)(const FrontalMatrix& matrix, const FrontLayout& layout);
};

const MinPlus& min_plus();

}  // namespace astar::indexing
