#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/fleet/roadmap.h"
#include "solver/index/huge_array.h"

namespace astar::fleet {

// The distance of a vertex that has no way to the goal. All others are less.
inline constexpr int kCutOff = 32'766;

// The steps from each vertex to one goal. Searches ask only how a step changes the distance. Where every step
// can be taken back that is -1, 0 or 1, so the distance modulo 4 is enough, and a table takes 2 bits a
// vertex.
class DistanceTable {
 public:
  DistanceTable() = default;
  DistanceTable(const std::uint16_t* words, const Roadmap& roadmap)
      : words_(words), log_bits_(log_bits_for(roadmap)), mask_((1U << (1U << log_bits_)) - 1) {}

  static unsigned log_bits_for(const Roadmap& roadmap) { return roadmap.is_symmetric ? 1 : 4; }
  static std::size_t words_for(const Roadmap& roadmap) {
    return (roadmap.size() << log_bits_for(roadmap)) / 16 + 1;
  }
  static std::size_t bytes_for(const Roadmap& roadmap) { return words_for(roadmap) * sizeof(std::uint16_t); }

  explicit operator bool() const { return words_ != nullptr; }
  unsigned code(Vertex vertex) const {
    const std::uint32_t bit = vertex << log_bits_;
    return (words_[bit / 16] >> (bit % 16)) & mask_;
  }
  // Only a roadmap with one-way steps has such vertices within the goal's component.
  static bool is_cut_off(unsigned code) { return code == kCutOff; }
  // What a step between vertices with these codes adds to the distance.
  int rise(unsigned from, unsigned to) const { return static_cast<int>((to - from + 1) & mask_) - 1; }
  bool leads_nearer(Vertex from, Vertex to) const { return rise(code(from), code(to)) < 0; }

 private:
  const std::uint16_t* words_ = nullptr;
  unsigned log_bits_ = 0;
  unsigned mask_ = 0;
};

// Measures the distances to many goals at once, one in each lane of a vector. It is the Bellman-Ford method,
// sweeping up and down the vertices as Yen (1970) does, and passing over those whose neighbours have settled.
class DistanceSweep {
 public:
  static constexpr std::size_t kLanes = 32;

  explicit DistanceSweep(const Roadmap& roadmap);

  // Goals that lie close together settle soonest.
  void start(std::span<const Vertex> goals);
  // Returns true once the distances are final.
  bool advance(std::int64_t& work);
  int distance(std::size_t lane, Vertex from) const { return rows_[from].lanes[lane]; }
  // The words of each goal's table. Throws if a distance is past the limit.
  std::vector<std::vector<std::uint16_t>> tables() const;
  std::size_t bytes() const { return rows_.size() * sizeof(Row) + readers_.bytes(); }

  struct alignas(64) Row {
    std::array<std::int16_t, kLanes> lanes;
  };

 private:
  void unsettle_readers(std::size_t block);

  const Roadmap& roadmap_;
  indexing::HugeArray<Row> rows_;
  Lists readers_;  // for each block of vertices, the blocks that have a step into it
  std::vector<std::uint8_t> is_unsettled_;
  std::size_t unsettled_ = 0;
  std::size_t goal_count_ = 0;
  std::size_t position_ = 0;  // in the present sweep
  bool is_descending_ = false;
};

}  // namespace astar::fleet
