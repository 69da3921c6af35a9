#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/index/network.h"
#include "solver/kinds/grid/angles/approaches.h"
#include "solver/thread_team.h"

namespace astar::angles {

// The corners that a path from each place can begin with, to spare a scan. For each short stretch of a row it
// lists the wedges of light that fall there from the corners, but for those from which a path would lead
// into a notch.
class FirstCorners {
 public:
  // A vertex is a position in `corners`. Null if the table would not fit.
  static std::unique_ptr<FirstCorners> within(std::size_t max_bytes, const Ground& ground,
                                              std::span<const NodeId> corners, ThreadTeam& team);

  // It knows only the insides of cells.
  static bool knows(const End& end) { return !is_whole(end.spot.x) && !is_whole(end.spot.y); }
  // Replaces the terminals, and appends the corners of the notches that the end lies in.
  void list(const End& end, std::span<const NodeId> corners, std::vector<indexing::Terminal>& terminals,
            std::vector<NodeId>& notches) const;
  void prefetch(const End& end) const;
  std::size_t bytes() const { return indexing::bytes_of(begins_) + indexing::bytes_of(lights_); }

 private:
  static constexpr int kStretch = 32;

  struct Direction {
    std::int16_t x;
    std::int16_t y;  // without its sign
  };

  struct Light {
    indexing::Vertex corner;
    Direction left;
    Direction right;
    std::uint8_t first;  // cells of the stretch
    std::uint8_t more;
    bool is_notch;
  };

  std::size_t stretch_at(int x, int y) const { return (y * stretches_across_) + (x / kStretch); }
  void shine(const Ground& ground, NodeId corner, indexing::Vertex vertex, Scanner& scanner,
             const auto& add) const;

  std::size_t stretches_across_ = 0;
  std::vector<std::uint32_t> begins_;  // by stretch
  std::vector<Light> lights_;
};

}  // namespace astar::angles
