#include "solver/index/min_plus.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "solver/portable/vectors.h"

namespace astar::indexing {
namespace {

// The loops treat a pair of halves as one number, with the first in its low bits.
static_assert(std::endian::native == std::endian::little);
constexpr std::uint64_t word_of(Piece piece) { return std::bit_cast<std::uint32_t>(piece); }

template <std::size_t kWidth>
struct Loops {
#ifdef ASTAR_GNU_EXTENSIONS
  // Not through an alias template, where Clang forgets that they are unaligned.
  typedef double Costs __attribute__((vector_size(kWidth * 8), aligned(4), may_alias));
  typedef std::uint64_t Words __attribute__((vector_size(kWidth * 8), aligned(4), may_alias));
#else
  using Costs = double;
  using Words = std::uint64_t;
#endif

  static Costs& costs_at(const double* first) {
    return *reinterpret_cast<Costs*>(const_cast<double*>(first));
  }
  static Words& words_at(const void* first) { return *static_cast<Words*>(const_cast<void*>(first)); }
  ASTAR_ALWAYS_INLINE static void lower(Costs& cost, const Costs& offer) {
    cost = offer < cost ? offer : cost;
  }

  ASTAR_ALWAYS_INLINE static void relax(std::span<const Row> rows, const double* matrix,
                                        std::span<double> costs) {
    std::size_t column = 0;
    for (; column + kWidth < costs.size(); column += 2 * kWidth)
      relax_columns<2>(rows, matrix + column, &costs[column]);
    if (column < costs.size()) relax_columns<1>(rows, matrix + column, &costs[column]);
  }

  template <std::size_t kVectors>
  ASTAR_ALWAYS_INLINE static void relax_columns(std::span<const Row> rows, const double* matrix,
                                                double* costs) {
    Costs least[kVectors];
    for (std::size_t i = 0; i < kVectors; ++i) least[i] = costs_at(costs + i * kWidth);
    for (const Row& row : rows) {
      for (std::size_t i = 0; i < kVectors; ++i)
        lower(least[i], costs_at(matrix + row.begin + i * kWidth) + row.cost);
    }
    for (std::size_t i = 0; i < kVectors; ++i) costs_at(costs + i * kWidth) = least[i];
  }

  ASTAR_ALWAYS_INLINE static double least_sum(const double* row, std::span<const double> costs) {
    Costs least = Costs{} + kInfinity;
    for (std::size_t column = 0; column < costs.size(); column += kWidth)
      lower(least, costs_at(row + column) + costs_at(&costs[column]));
    std::array<double, kWidth> lanes;
    std::memcpy(lanes.data(), &least, sizeof least);
    for (std::size_t half = kWidth / 2; half > 0; half /= 2) {
      for (std::size_t i = 0; i < half; ++i) lanes[i] = std::min(lanes[i], lanes[i + half]);
    }
    return lanes[0];
  }

  // Floyd and Warshall's method, with only the own vertices as middles.
  ASTAR_ALWAYS_INLINE static void eliminate(const FrontalMatrix& frontal, const FrontLayout& front) {
    const FrontalMatrix matrix = frontal;
    const FrontLayout layout = front;
    // Most fronts are small, and for them loops of a fixed length are quicker than leaving work out.
    if (matrix.stride == kSmall) {
      for (std::uint32_t middle = 0; middle < layout.own; ++middle) {
        for (std::uint32_t from = 0; from < kSmall; ++from)
          pass_through(matrix, layout, from, middle, 0, kSmall);
      }
      return;
    }
    const auto is_finite = [&](std::size_t from, std::size_t to) {
      return matrix.costs[(from * matrix.stride) + to] != kInfinity;
    };
    for (std::uint32_t middle = 0; middle < layout.own; ++middle) {
      for (std::uint32_t from = 0; from < layout.own; ++from) {
        if (is_finite(from, middle)) pass_through(matrix, layout, from, middle, 0, layout.size);
      }
    }
    // The own rows are now final, so a middle that is best reached through another has nothing to add.
    std::array<double, kMaxFront> direct;  // NOLINT(*-member-init)
    for (std::uint32_t from = layout.own; from < layout.size; ++from) {
      const double* costs = matrix.costs + (from * matrix.stride);
      std::copy_n(costs, layout.own, direct.begin());
      const std::size_t first = layout.symmetric ? from / kSmall * kSmall : 0;
      for (std::uint32_t middle = 0; middle < layout.own; ++middle) {
        if (direct[middle] == kInfinity) continue;
        const double least = layout.symmetric ? matrix.costs[(middle * matrix.stride) + from] : costs[middle];
        if (least == direct[middle]) pass_through(matrix, layout, from, middle, first, layout.size);
      }
    }
  }

  // A half that is a single link is named as that link, which spares unpacking half of its reads.
  ASTAR_ALWAYS_INLINE static void pass_through(const FrontalMatrix& matrix, const FrontLayout& layout,
                                               std::uint32_t from, std::uint32_t middle,
                                               std::size_t first_column, std::size_t end) {
    static constexpr std::array<std::uint64_t, 8> kColumns = {0, 1, 2, 3, 4, 5, 6, 7};
    constexpr std::uint64_t kNextColumn = word_of(Piece::shortcut(1)) << 32U;
    const std::size_t row = from * matrix.stride;
    const std::size_t onward = middle * matrix.stride;
    const double to_middle = matrix.costs[row + middle];
    const Halves way_in = matrix.halves[row + middle];
    const std::uint64_t first =
        word_of(way_in.second == Piece::nothing() ? way_in.first : layout.to_own(from, middle));
    Words shortcuts = (words_at(kColumns.data()) + layout.outward(middle, first_column)) * kNextColumn;
    for (std::size_t to = first_column; to < end; to += kWidth, shortcuts += kWidth * kNextColumn) {
      const Costs known = costs_at(matrix.costs + row + to);
      const Costs offer = costs_at(matrix.costs + onward + to) + to_middle;
      const Words ways_on = words_at(matrix.halves + onward + to);
      const Words seconds = ways_on >> 32U == word_of(Piece::nothing()) ? ways_on << 32U : shortcuts;
      words_at(matrix.halves + row + to) =
          offer < known ? seconds | first : words_at(matrix.halves + row + to);
      costs_at(matrix.costs + row + to) = offer < known ? offer : known;
    }
  }
};

}  // namespace

const MinPlus& min_plus() {
  static const MinPlus loops = with_widest_vectors([]<class Vectors>(Vectors) -> MinPlus {
    using Widest = Loops<Vectors::kWidth>;
    return {Vectors::template run<Widest::relax>, Vectors::template run<Widest::least_sum>,
            Vectors::template run<Widest::eliminate>};
  });
  return loops;
}

}  // namespace astar::indexing
