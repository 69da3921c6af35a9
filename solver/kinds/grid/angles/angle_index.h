#pragma once

#include <bit>
#include <memory>
#include <optional>
#include <vector>

#include "solver/index/index.h"
#include "solver/index/index_builder.h"
#include "solver/kinds/grid/angles/first_corners.h"
#include "solver/kinds/grid/grid.h"
#include "solver/kinds/grid/index/leg_landmarks.h"

namespace astar {
class Cursor;
}

namespace astar::angles {

// Corners are the vertices, and the links are the lines between them that lead into a notch at neither end.
// Among scattered walls or long aisles a hierarchy would be too dense, and landmarks guide a search instead.
//
// An edit on open ground changes lines all over the hierarchy, and a search of the visibility graph is quick.
// So an edit empties the index, and queries are searched until it is built afresh.
class AngleIndex final : public Index {
 public:
  // Null if it would not fit.
  static std::unique_ptr<Index> build(const Grid& grid, const indexing::IndexBuilder& builder);

  indexing::Vertex vertex_of(NodeId corner) const final {
    const Group& group = groups_[(y_of(corner) * groups_across_) + (x_of(corner) / kGroup)];
    return group.first + std::popcount(group.corners & ((1U << (x_of(corner) % kGroup)) - 1));
  }
  // Null while there is a hierarchy.
  const indexing::LegLandmarks* landmarks() const { return landmarks_.get(); }

  // With a hierarchy: the cost between two usable ends, or kInfinity. With `corners`, it appends those of the
  // path.
  double find(Cursor& cursor, const Ground& ground, const End& start, const End& goal,
              std::vector<NodeId>* corners) const;

  std::unique_ptr<Index> clone() const override { return std::make_unique<AngleIndex>(*this); }
  bool has_network() const override { return hierarchy_ || landmarks_; }
  bool follow(const Map& map, const Changes& changes, const Outlook& outlook) override;
  std::uint64_t effort_to_follow(const Changes& /*changes*/) const override { return 0; }
  double effort_to_search(const Map& /*map*/) const override { return static_cast<double>(corners_.size()); }
  bool is_worn_by(const Map& /*map*/) const override { return true; }

 private:
  struct Joint;

  // Consecutive points of a row.
  static constexpr int kGroup = 32;
  struct Group {
    indexing::Vertex first;
    std::uint32_t corners;  // as bits
  };

  std::size_t own_bytes() const override;
  bool number_corners(const Ground& ground, const indexing::IndexBuilder& builder);
  std::optional<indexing::Network> network_of(const Ground& ground, bool with_notches,
                                              const indexing::IndexBuilder& builder) const;
  void join(const Ground& ground, const End& end, std::vector<indexing::Terminal>& terminals,
            Joint& joint) const;

  std::vector<NodeId> corners_;  // by vertex, in order
  std::size_t groups_across_ = 0;
  std::vector<Group> groups_;
  std::shared_ptr<const FirstCorners> first_corners_;
  std::shared_ptr<const indexing::LegLandmarks> landmarks_;
};

}  // namespace astar::angles
