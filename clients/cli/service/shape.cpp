#include "clients/cli/service/shape.h"

#include <fmt/compile.h>

#include <array>
#include <cmath>
#include <iterator>

#include "clients/cli/text/numbers.h"
#include "solver/fail.h"
#include "wire/map_chunks.h"
#include "wire/query.h"
#include "wire/voxel_chunks.h"

namespace astar::cli {
namespace {

bool fits(double place, double side) { return place >= 0 && place < side && place == std::floor(place); }

class GridShape final : public Shape {
 public:
  explicit GridShape(v1::GridShape grid) : grid_(std::move(grid)) {}

  std::string description() const override {
    const std::string scale =
        grid_.has_frame() ? fmt::format(" of {}{}", rounded(grid_.frame().resolution()), world_unit()) : "";
    return fmt::format("{}grid of {} x {} cells{}, moves {}", grid_.weighted() ? "weighted " : "",
                       grid_.width(), grid_.height(), scale, moves());
  }

  std::vector<std::uint32_t> size() const override { return {grid_.width(), grid_.height()}; }
  Coordinates coordinates() const override { return Coordinates::planar; }
  // A raster's coordinate system may be in feet.
  std::string_view world_unit() const override { return grid_.frame().crs().empty() ? " m" : ""; }
  bool has_move_rules() const override { return true; }

  void append_name(std::string& out, NodeId cell) const override {
    std::array<char, sizeof("65535,65535")> text;  // NOLINT(*-member-init)
    out.append(text.data(),
               fmt::format_to(text.data(), FMT_COMPILE("{},{}"), x_of(cell), y_of(cell)) - text.data());
  }

  std::optional<NodeId> node_at(Point position) const override {
    if (!fits(position.x, grid_.width()) || !fits(position.y, grid_.height())) return std::nullopt;
    return cell_at(static_cast<int>(position.x), static_cast<int>(position.y));
  }

 private:
  std::string_view moves() const { return name_of(wire::from_wire(grid_.moves()).value_or(Moves::four)); }

  v1::GridShape grid_;
};

class VoxelShape final : public Shape {
 public:
  explicit VoxelShape(v1::MapShape shape)
      : shape_(std::move(shape)), extent_(wire::extent_of(shape_.voxels())) {}

  std::string description() const override {
    return fmt::format("{}grid of {} x {} x {} voxels, moves {}",
                       shape_.voxels().weighted() ? "weighted " : "", extent_.width(), extent_.height(),
                       extent_.depth(), name_of(wire::own_moves(shape_)));
  }

  std::vector<std::uint32_t> size() const override {
    return {shape_.voxels().width(), shape_.voxels().height(), shape_.voxels().depth()};
  }
  Coordinates coordinates() const override { return Coordinates::none; }
  bool has_depth() const override { return true; }
  bool has_move_rules() const override { return true; }

  void append_name(std::string& out, NodeId node) const override {
    const auto [x, y, z] = extent_.voxel(node);
    fmt::format_to(std::back_inserter(out), FMT_COMPILE("{},{},{}"), x, y, z);
  }

  std::optional<NodeId> voxel_at(Point3 at) const override {
    if (!fits(at.x, extent_.width()) || !fits(at.y, extent_.height()) || !fits(at.z, extent_.depth()))
      return std::nullopt;
    return extent_.node({static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(at.z)});
  }

 private:
  v1::MapShape shape_;
  Extent extent_;
};

class GraphShape final : public Shape {
 public:
  explicit GraphShape(v1::GraphShape graph) : graph_(std::move(graph)) {}

  std::string description() const override {
    if (const v1::StreetsShape& streets = graph_.streets(); streets.way_count() > 0) {
      return fmt::format("street map for {} by {}, of {} and {} ({} left out)", streets.profile(),
                         streets.metric(), counted(streets.way_count(), "way"),
                         counted(streets.restriction_count(), "turn restriction"),
                         streets.restrictions_left_out());
    }
    return fmt::format("{}graph of {} and {}",
                       coordinates() == Coordinates::none ? "" : coordinates_name() + ' ',
                       counted(graph_.node_count() - graph_.removed_node_count(), "node"),
                       counted(graph_.arc_count() - graph_.removed_arc_count(), "arc"));
  }

  std::vector<std::uint32_t> size() const override { return {graph_.node_count(), graph_.arc_count()}; }
  Coordinates coordinates() const override { return wire::from_wire(graph_.coordinates()); }
  std::string_view credit() const override { return graph_.streets().credit(); }
  bool has_names() const override { return true; }
  bool may_have_node(NodeId node) const override { return node < graph_.node_count(); }
  bool implies_names() const override { return graph_.has_first_number(); }
  void append_name(std::string& out, NodeId node) const override {
    out += fmt::to_string(std::uint64_t{graph_.first_number()} + node);
  }

 private:
  std::string coordinates_name() const {
    return std::array{"none", "planar", "geographic"}.at(static_cast<int>(coordinates()));
  }

  v1::GraphShape graph_;
};

}  // namespace

std::shared_ptr<const Shape> Shape::of(const v1::MapShape& message) {
  if (message.has_grid()) return std::make_shared<GridShape>(message.grid());
  if (message.has_voxels()) return std::make_shared<VoxelShape>(message);
  if (message.has_graph()) return std::make_shared<GraphShape>(message.graph());
  reject("the daemon has a kind of map that this command does not know; upgrade the command");
}

std::shared_ptr<const Shape> Shape::of(const Map& map) { return of(wire::shape_of(map)); }

}  // namespace astar::cli
