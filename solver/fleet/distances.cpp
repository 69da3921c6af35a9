#include "solver/fleet/distances.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <numeric>
#include <utility>

#include "solver/fail.h"
#include "solver/portable/vectors.h"

namespace astar::fleet {
namespace {

using Row = DistanceSweep::Row;
constexpr std::size_t kLanes = DistanceSweep::kLanes;
constexpr std::size_t kBlock = 16;

// Compilers do not find these vectors by themselves. GCC gets their size wrong in the template that declares
// them.
template <std::size_t kWidth>
struct VectorOf {
#ifdef ASTAR_GNU_EXTENSIONS
  typedef std::int16_t Lanes __attribute__((vector_size(kWidth * sizeof(double)), may_alias));
#else
  using Lanes = std::int16_t;
#endif
};

template <std::size_t kWidth>
struct Loop {
  using Lanes = typename VectorOf<kWidth>::Lanes;
  static constexpr std::size_t kVectors = sizeof(Row) / sizeof(Lanes);

  ASTAR_ALWAYS_INLINE static Lanes* vectors_of(Row& row) {
    return reinterpret_cast<Lanes*>(row.lanes.data());
  }

  // Goes over `count` vertices in a row. Returns whether any distance fell.
  ASTAR_ALWAYS_INLINE static bool relax(const Lists* next, Row* rows, Vertex vertex, int stride,
                                        std::size_t count) {
    Lanes changes{};
    for (; count > 0; --count, vertex += stride) {
      Lanes* const known = vectors_of(rows[vertex]);
      Lanes least[kVectors];
      for (std::size_t i = 0; i < kVectors; ++i) least[i] = known[i] - 1;
      for (const Vertex head : (*next)[vertex]) {
        for (std::size_t i = 0; i < kVectors; ++i) {
          const Lanes offer = vectors_of(rows[head])[i];
          const Lanes best = least[i];
          least[i] = offer < best ? offer : best;
        }
      }
      for (std::size_t i = 0; i < kVectors; ++i) {
        changes |= known[i] ^ (least[i] + 1);
        known[i] = least[i] + 1;
      }
    }
    std::array<std::uint16_t, sizeof(Lanes) / 2> words;  // NOLINT(*-member-init)
    std::memcpy(words.data(), &changes, sizeof changes);
    return std::accumulate(words.begin(), words.end(), std::uint16_t{}, std::bit_or<std::uint16_t>()) != 0;
  }
};

}  // namespace

DistanceSweep::DistanceSweep(const Roadmap& roadmap) : roadmap_(roadmap), rows_(roadmap.size()) {
  std::vector<std::uint32_t> blocks;
  std::vector<std::size_t> last_listed((roadmap.size() / kBlock) + 1, roadmap.size());
  for (std::size_t first = 0; first < roadmap.size(); first += kBlock) {
    for (std::size_t head = first; head < std::min(first + kBlock, roadmap.size()); ++head) {
      for (const Vertex tail : roadmap.previous()[head]) {
        if (std::exchange(last_listed[tail / kBlock], first) != first) blocks.push_back(tail / kBlock);
      }
    }
    readers_.add(blocks);
  }
  is_unsettled_.resize(readers_.size());
}

void DistanceSweep::start(std::span<const Vertex> goals) {
  Row far;  // NOLINT(*-member-init)
  far.lanes.fill(kCutOff);
  std::ranges::fill(rows_, far);
  for (std::size_t lane = 0; const Vertex goal : goals) {
    rows_[goal].lanes[lane++] = 0;
    unsettle_readers(goal / kBlock);
  }
  goal_count_ = goals.size();
  position_ = 0;
}

void DistanceSweep::unsettle_readers(std::size_t block) {
  for (const std::uint32_t reader : readers_[block])
    unsettled_ += 1 - std::exchange(is_unsettled_[reader], 1);
}

bool DistanceSweep::advance(std::int64_t& work) {
  // The widest vectors have no minimum of 16-bit lanes without a further extension.
  using Relax = bool (*)(const Lists*, Row*, Vertex, int, std::size_t);
  static const Relax relax_block = with_widest_vectors(
      []<class Vectors>(Vectors) -> Relax { return Vectors::template run<Loop<Vectors::kWidth>::relax>; }, 4);
  const std::size_t blocks = readers_.size();
  while (unsettled_ > 0 && work > 0) {
    if (position_ == blocks) {
      position_ = 0;
      is_descending_ = !is_descending_;
      work -= static_cast<std::int64_t>(blocks / 32);
    }
    const std::size_t block = is_descending_ ? blocks - 1 - position_ : position_;
    ++position_;
    if (is_unsettled_[block] == 0) continue;
    is_unsettled_[block] = 0;
    --unsettled_;
    work -= 2;
    const std::size_t count = std::min(kBlock, roadmap_.size() - (block * kBlock));
    const auto first = static_cast<Vertex>((block * kBlock) + (is_descending_ ? count - 1 : 0));
    if (relax_block(&roadmap_.next, rows_.data(), first, is_descending_ ? -1 : 1, count))
      unsettle_readers(block);
  }
  return unsettled_ == 0;
}

std::vector<std::vector<std::uint16_t>> DistanceSweep::tables() const {
  const std::size_t words = DistanceTable::words_for(roadmap_);
  const unsigned bits = 1U << DistanceTable::log_bits_for(roadmap_);
  const auto mask = static_cast<std::uint16_t>((1U << bits) - 1);
  std::vector tables(goal_count_, std::vector<std::uint16_t>(words));
  Row at_limit{};
  for (std::size_t word = 0, vertex = 0; vertex < rows_.size(); ++word) {
    std::array<std::uint16_t, kLanes> packed{};
    for (unsigned shift = 0; shift < 16 && vertex < rows_.size(); shift += bits, ++vertex) {
      const auto factor = static_cast<std::uint16_t>(1U << shift);
      for (std::size_t i = 0; i < kLanes; ++i) {
        const std::int16_t distance = rows_[vertex].lanes[i];
        packed[i] |= static_cast<std::uint16_t>((distance & mask) * factor);
        at_limit.lanes[i] |= static_cast<std::int16_t>(distance == kCutOff - 1);
      }
    }
    for (std::size_t i = 0; i < goal_count_; ++i) tables[i][word] = packed[i];
  }
  if (at_limit.lanes != Row{}.lanes)
    fail(Fault::over_limit, "the map has places over {} steps from a goal, which is a fleet's limit",
         kCutOff - 2);
  return tables;
}

}  // namespace astar::fleet
