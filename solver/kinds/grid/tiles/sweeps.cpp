#include "solver/kinds/grid/tiles/sweeps.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numbers>
#include <utility>

#include "solver/map/node.h"
#include "solver/portable/vectors.h"

namespace astar::tiles {
namespace {

// Fast sweeping (Zhao, 2005), a row at a time. A sweep down the tile takes every way whose steps all lead
// down, straight or aslant. The sweeps to the right and to the left run on the transposed tile.
template <std::size_t kWidth>
struct Sweeps {
#ifdef ASTAR_GNU_EXTENSIONS
  typedef double Costs __attribute__((vector_size(kWidth * 8)));
  typedef std::uint64_t Words __attribute__((vector_size(kWidth * 8)));
#else
  using Costs = double;
  using Words = std::uint64_t;
#endif
  static constexpr std::size_t kParts = kSide / kWidth;
  static constexpr auto kLanes = std::make_index_sequence<kWidth>();
  // Vectors are passed by reference, since the way to pass them by value depends on the instruction set.
  using Row = Costs[kParts];

  // What the steps between each row and the next cost, by their leftmost column.
  struct Steps {
    std::array<Line, kPitch> straight;
    std::array<Line, kPitch> falling;  // down to the right
    std::array<Line, kPitch> rising;
  };

  static Costs* parts(const Line& line) { return reinterpret_cast<Costs*>(const_cast<double*>(line.data())); }

  ASTAR_ALWAYS_INLINE static void note_change(Words& changes, const Costs& before, const Costs& after) {
    Words bits[2];
    std::memcpy(&bits[0], &before, sizeof before);
    std::memcpy(&bits[1], &after, sizeof after);
    changes |= bits[0] ^ bits[1];
  }

  ASTAR_ALWAYS_INLINE static void lower(Costs& cost, const Costs& offer) {
    cost = offer < cost ? offer : cost;
  }

  ASTAR_ALWAYS_INLINE static bool any(const Words& words) {
    std::uint64_t all = 0;
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, kWidth>>(words)) all |= word;
    return all != 0;
  }

  // The lanes from `kFirst` on, of two vectors side by side.
  template <std::size_t kFirst, std::size_t... kLane>
  ASTAR_ALWAYS_INLINE static void window(Costs& out, const Costs& left, const Costs& right,
                                         std::index_sequence<kLane...> /*lanes*/) {
    shuffle<(kFirst + kLane)...>(out, left, right);
  }

  // Swaps the two off-diagonal blocks of every square of 2 * kBlock lanes, and then of every smaller square.
  template <std::size_t kBlock, std::size_t... kLane>
  ASTAR_ALWAYS_INLINE static void swap_blocks(Costs (&rows)[kWidth], std::index_sequence<kLane...> lanes) {
    if constexpr (kBlock > 0) {
      ASTAR_UNROLL(8)
      for (std::size_t y = 0; y < kWidth; ++y) {
        if ((y & kBlock) != 0) continue;
        const Costs upper = rows[y];
        const Costs under = rows[y | kBlock];
        shuffle<((kLane & kBlock) != 0 ? kWidth + kLane - kBlock : kLane)...>(rows[y], upper, under);
        shuffle<((kLane & kBlock) != 0 ? kWidth + kLane : kLane + kBlock)...>(rows[y | kBlock], upper, under);
      }
      swap_blocks<kBlock / 2>(rows, lanes);
    }
  }

  ASTAR_ALWAYS_INLINE static void transpose(const Square& from, Square& to) {
    for (std::size_t down = 0; down < kParts; ++down) {
      for (std::size_t across = 0; across < kParts; ++across) {
        Costs block[kWidth];
        ASTAR_UNROLL(8)
        for (std::size_t y = 0; y < kWidth; ++y) block[y] = parts(from[(down * kWidth) + y])[across];
        swap_blocks<kWidth / 2>(block, kLanes);
        ASTAR_UNROLL(8)
        for (std::size_t y = 0; y < kWidth; ++y) parts(to[(across * kWidth) + y])[down] = block[y];
      }
    }
  }

  // Half of each cell's cost, which is its share of a straight step, or infinity.
  ASTAR_ALWAYS_INLINE static void read_costs(const Ground& ground, Square& halves) {
    alignas(Line) static constexpr std::array<std::uint64_t, kSide> kBits = {
        1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    for (int y = 0; y < kSide; ++y) {
      ASTAR_UNROLL(16)
      for (std::size_t i = 0; i < kParts; ++i) {
        Costs half;
        std::memcpy(&half, ground.costs[y] + (i * kWidth), sizeof half);
        half *= 0.5;
        half = half < -half ? -half : half;
        const Words open = reinterpret_cast<const Words*>(kBits.data())[i] & ground.open[y];
        parts(halves[y])[i] = open != 0 ? half : Costs{} + kInfinity;
      }
    }
  }

  template <Moves kMoves>
  ASTAR_ALWAYS_INLINE static void price_steps(const Square& halves, Steps& steps) {
    const Costs wall = Costs{} + kInfinity;
    for (int y = 0; y < kPitch; ++y) {
      const Costs* upper = parts(halves[y]);
      const Costs* under = parts(halves[y + 1]);
      ASTAR_UNROLL(16)
      for (std::size_t i = 0; i < kParts; ++i) {
        parts(steps.straight[y])[i] = upper[i] + under[i];
        if constexpr (kMoves == Moves::four) continue;
        Costs upper_right;
        Costs under_right;
        window<1>(upper_right, upper[i], i + 1 < kParts ? upper[i + 1] : wall, kLanes);
        window<1>(under_right, under[i], i + 1 < kParts ? under[i + 1] : wall, kLanes);
        const Costs falling = (upper[i] + under_right) * std::numbers::sqrt2;
        const Costs rising = (under[i] + upper_right) * std::numbers::sqrt2;
        // Infinite where the cells beside the step bar it.
        Costs beside_falling = kMoves == Moves::eight ? rising : under[i];
        Costs beside_rising = kMoves == Moves::eight ? falling : upper[i];
        if constexpr (kMoves == Moves::eight_one_side) {
          lower(beside_falling, upper_right);
          lower(beside_rising, under_right);
        }
        constexpr bool kAny = kMoves == Moves::eight_any;
        parts(steps.falling[y])[i] = kAny ? falling : (beside_falling < wall ? falling : wall);
        parts(steps.rising[y])[i] = kAny ? rising : (beside_rising < wall ? rising : wall);
      }
    }
  }

  // Lowers a line from the row before it, and leaves it in `row`. The row's ends wrap around, to no effect,
  // since the last column's slanting steps are infinite.
  template <bool kDiagonals>
  ASTAR_ALWAYS_INLINE static void step(Row& row, Line& line, const Line& straight, const Line& rightward,
                                       const Line& leftward, Words& changes) {
    Row to_right;
    Row best;
    ASTAR_UNROLL(16)
    for (std::size_t i = 0; i < kParts; ++i) {
      best[i] = row[i] + parts(straight)[i];
      lower(best[i], parts(line)[i]);
      if constexpr (kDiagonals) to_right[i] = row[i] + parts(rightward)[i];
    }
    ASTAR_UNROLL(16)
    for (std::size_t i = 0; kDiagonals && i < kParts; ++i) {
      Costs from_left;
      Costs on_right;
      window<kWidth - 1>(from_left, to_right[(i + kParts - 1) % kParts], to_right[i], kLanes);
      window<1>(on_right, row[i], row[(i + 1) % kParts], kLanes);
      lower(best[i], from_left);
      lower(best[i], on_right + parts(leftward)[i]);
    }
    ASTAR_UNROLL(16)
    for (std::size_t i = 0; i < kParts; ++i) {
      note_change(changes, best[i], parts(line)[i]);
      parts(line)[i] = row[i] = best[i];
    }
  }

  // Down and up at once, since each row has to wait for the one before. Returns whether a label fell.
  template <bool kDiagonals>
  ASTAR_ALWAYS_INLINE static bool sweep(Square& labels, const Steps& steps) {
    Row down;
    Row up;
    ASTAR_UNROLL(16)
    for (std::size_t i = 0; i < kParts; ++i) {
      down[i] = parts(labels.front())[i];
      up[i] = parts(labels.back())[i];
    }
    Words changes{};
    for (int y = 0, back = kPitch - 1; y < kPitch; ++y, --back) {
      step<kDiagonals>(down, labels[y + 1], steps.straight[y], steps.falling[y], steps.rising[y], changes);
      step<kDiagonals>(up, labels[back], steps.straight[back], steps.rising[back], steps.falling[back],
                       changes);
    }
    return any(changes);
  }

  // Lowers the first and last lines to two borders. Returns whether a label fell.
  ASTAR_ALWAYS_INLINE static bool take_in(Square& labels, const Line& first, const Line& last) {
    Words changes{};
    ASTAR_UNROLL(32)
    for (std::size_t i = 0; i < 2 * kParts; ++i) {
      Costs& label = parts(i < kParts ? labels.front() : labels.back())[i % kParts];
      const Costs before = label;
      lower(label, parts(i < kParts ? first : last)[i % kParts]);
      note_change(changes, before, label);
    }
    return any(changes);
  }

  // Lowers a border to a line. Returns whether a label fell.
  ASTAR_ALWAYS_INLINE static bool give_out(const Line& labels, Line& border, Line& lowered) {
    Words changes{};
    ASTAR_UNROLL(16)
    for (std::size_t i = 0; i < kParts; ++i) {
      const Costs label = parts(labels)[i];
      Costs& shared = parts(border)[i];
      parts(lowered)[i] = label < shared ? label : Costs{} + kInfinity;
      note_change(changes, label, shared);
      shared = label;
    }
    return any(changes);
  }

  ASTAR_ALWAYS_INLINE static double least_sum(const Square& labels, const Square& opposite) {
    Costs least = Costs{} + kInfinity;
    for (int y = 0; y < kSide; ++y) {
      for (std::size_t i = 0; i < kParts; ++i) lower(least, parts(labels[y])[i] + parts(opposite[y])[i]);
    }
    return std::ranges::min(std::bit_cast<std::array<double, kWidth>>(least));
  }

  // It is enough that the last sweep changes nothing. The steps that it does not try are the straight ones of
  // the sweep before. One of those is left untried only after a step the opposite way, and such a pair
  // costs more than a step across, or none.
  template <bool kDiagonals>
  ASTAR_ALWAYS_INLINE static void settle(Labels& labels, Square& columns, const std::array<Steps, 2>& steps) {
    const std::array<Square*, 2> both = {&labels.cells, &columns};
    bool has_news = take_in(labels.cells, labels.borders[2], labels.borders[3]) || labels.is_seeded;
    for (unsigned turn = 0;; ++turn) {
      Square& lines = *both[turn % 2];
      if (turn == 1) has_news = take_in(lines, labels.borders[0], labels.borders[1]);
      if ((turn > 0 || has_news) && !sweep<kDiagonals>(lines, steps[turn % 2]) && !has_news) return;
      has_news = false;
      transpose(lines, *both[1 - (turn % 2)]);
    }
  }

  ASTAR_ALWAYS_INLINE static void relax(const Ground* ground, Labels* labels, const Square* opposite,
                                        Relaxed* relaxed) {
    // Both are by rows and then by columns.
    std::array<Square, 2> halves;  // NOLINT(*-member-init)
    std::array<Steps, 2> steps;    // NOLINT(*-member-init)
    read_costs(*ground, halves[0]);
    transpose(halves[0], halves[1]);
    for (int i = 0; i < 2; ++i) {
      switch (ground->moves) {
        case Moves::four:
          price_steps<Moves::four>(halves[i], steps[i]);
          break;
        case Moves::eight:
          price_steps<Moves::eight>(halves[i], steps[i]);
          break;
        case Moves::eight_one_side:
          price_steps<Moves::eight_one_side>(halves[i], steps[i]);
          break;
        default:
          price_steps<Moves::eight_any>(halves[i], steps[i]);
      }
    }
    Square& rows = labels->cells;
    Square& columns = halves[0];
    for (int y = 0; labels->is_blank && y < kSide; ++y) {
      for (std::size_t i = 0; i < kParts; ++i) parts(rows[y])[i] = Costs{} + kInfinity;
    }
    if (ground->moves == Moves::four) {
      settle<false>(*labels, columns, steps);
    } else {
      settle<true>(*labels, columns, steps);
    }
    labels->is_blank = labels->is_seeded = false;
    const std::array<const Line*, kBorders> edges = {&columns.front(), &columns.back(), &rows.front(),
                                                     &rows.back()};
    relaxed->lowered_borders = 0;
    for (int i = 0; i < kBorders; ++i)
      relaxed->lowered_borders |= unsigned{give_out(*edges[i], labels->borders[i], relaxed->lowered[i])} << i;
    relaxed->least_sum = opposite != nullptr ? least_sum(rows, *opposite) : kInfinity;
  }
};

}  // namespace

Relax relax_with_sweeps(std::size_t most_width) {
  const auto make = []<class Vectors>(Vectors) -> Relax {
    return Vectors::template run<Sweeps<Vectors::kWidth>::relax>;
  };
  return with_widest_vectors(make, most_width);
}

}  // namespace astar::tiles
