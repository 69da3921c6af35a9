#include <algorithm>
#include <array>
#include <utility>

#include "solver/index/index.h"
#include "solver/index/index_builder.h"
#include "solver/kinds/hex/hex_grid.h"

namespace astar {
namespace {

using namespace indexing;

// A link belongs to the earlier of its two cells.
constexpr int kOwnSides = 3;

// The network of the hexes in some area. A cell is a vertex from when it is first open, and two neighbours
// are linked from when they are first both open.
class HexNetwork {
 public:
  explicit HexNetwork(const HexGrid& hexes)
      : width_(hexes.cells().width()), vertices_(hexes.node_count(), kNone) {}

  Vertex vertex_of(NodeId cell) const { return vertices_[index_of(cell)]; }
  NodeId cell_of(Vertex vertex) const { return nodes_[vertex].cell; }
  Vertex vertex_count() const { return static_cast<Vertex>(nodes_.size()); }
  LinkId link_count() const { return link_count_; }
  double lowest_cost() const { return lowest_cost_; }
  std::size_t bytes() const { return bytes_of(vertices_) + bytes_of(nodes_); }

  // Catches up with the cells of an area, and calls take(id, link) for each link that they own.
  template <class Take>
  void refresh(const HexGrid& hexes, const Rectangle& area, Take take) {
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x) {
        const NodeId cell = cell_at(x, y);
        const Vertex tail = hexes.is_open(cell) ? add(cell) : vertex_of(cell);
        for (int side = 0; side < kOwnSides && tail != kNone; ++side) {
          const double cost = hexes.step_cost(cell, side);
          if (nodes_[tail].links[side] == kNone) {
            if (cost == kInfinity) continue;
            nodes_[tail].links[side] = link_count_++;
          }
          lowest_cost_ = std::min(lowest_cost_, cost);
          const Vertex head = add(hexes.neighbour(cell, side));
          take(nodes_[tail].links[side], Link{tail, head, cost});
        }
      }
    }
  }

  Network of_all(const HexGrid& hexes, const Rectangle& area) {
    Network network{.symmetric = true};
    refresh(hexes, area, [&](LinkId, const Link& link) { network.links.push_back(link); });
    network.vertex_count = vertex_count();
    return network;
  }

 private:
  struct Node {
    NodeId cell;
    std::array<LinkId, kOwnSides> links = {kNone, kNone, kNone};
  };

  std::size_t index_of(NodeId cell) const { return (y_of(cell) * width_) + x_of(cell); }

  Vertex add(NodeId cell) {
    Vertex& vertex = vertices_[index_of(cell)];
    if (vertex == kNone) {
      vertex = vertex_count();
      nodes_.push_back({cell});
    }
    return vertex;
  }

  std::size_t width_;
  std::vector<Vertex> vertices_;  // by cell
  std::vector<Node> nodes_;       // by vertex
  LinkId link_count_ = 0;
  double lowest_cost_ = kInfinity;  // that a link has ever had
};

Rectangle whole_of(const HexGrid& hexes) { return {0, 0, hexes.cells().width(), hexes.cells().height()}; }

class HexIndex final : public Index {
 public:
  HexIndex(HexNetwork network, Hierarchy hierarchy, const IndexBuilder& builder)
      : network_(std::move(network)) {
    labels_ = builder.labels_for(hierarchy, hierarchy.bytes() + network_.bytes());
    is_worn_ = labels_ != nullptr;
    hierarchy_ = std::move(hierarchy);
  }

  std::unique_ptr<Index> clone() const override { return std::make_unique<HexIndex>(*this); }
  Vertex vertex_of(NodeId cell) const override { return network_.vertex_of(cell); }
  void connect(NodeId cell, std::vector<Terminal>& terminals) const override {
    terminals.assign(1, {vertex_of(cell), 0});
  }

  void write_route(NodeId start, Vertex first, std::span<const Step> steps, NodeId /*goal*/, double cost,
                   Path& route) const override {
    route.clear();
    route.nodes.push_back(start);
    for (const Step step : steps) route.nodes.push_back(network_.cell_of(first = step.other_end(first)));
    if (network_.lowest_cost() <= cost * kNearlyFree) cut_cycles(route);
  }

  bool follow(const Map& map, const Changes& changes, const Outlook& /*outlook*/) override {
    labels_.reset();
    const auto& hexes = dynamic_cast<const HexGrid&>(map);
    const LinkId planned = hierarchy_->link_count();
    std::vector<Link> added;
    for (const Rectangle& area : changes.everything ? std::vector{whole_of(hexes)} : changes.areas) {
      network_.refresh(hexes, hexes.cells().clip(area.grown(1)), [&](LinkId id, const Link& link) {
        if (id < planned) hierarchy_->set_cost(id, link);
        if (id == planned + added.size()) added.push_back(link);
      });
    }
    while (hierarchy_->vertex_count() < network_.vertex_count()) hierarchy_->add_vertex();
    if (!hierarchy_->add_links(added)) return false;
    is_worn_ |= !added.empty();
    hierarchy_->customize();
    return true;
  }

  std::uint64_t effort_to_follow(const Changes& changes) const override {
    return hierarchy_->effort_to_customize(changes.everything ? hierarchy_->link_count()
                                                              : changes.areas.size() + (changes.cells / 32));
  }
  double effort_to_search(const Map& /*map*/) const override { return network_.vertex_count() / 8.0; }
  bool is_worn_by(const Map& /*map*/) const override { return is_worn_; }

 private:
  std::size_t own_bytes() const override { return network_.bytes(); }

  HexNetwork network_;
  bool is_worn_ = false;  // once there has been any edit
};

}  // namespace

std::unique_ptr<Index> HexGrid::build_index(Moves /*moves*/, const IndexBuilder& builder) const {
  constexpr std::size_t kManyCells = 100'000;
  constexpr int kWindowsAcross = 8;
  const std::size_t open = cells_.open_cells();
  if (open == 0 || !builder.may_fit(open + (node_count() / 8), kOwnSides * open)) return nullptr;
  if (open > kManyCells) {
    const int width = cells_.width() / kWindowsAcross;
    const int height = cells_.height() / kWindowsAcross;
    const Network middle = HexNetwork(*this).of_all(*this, {4 * width, 4 * height, width, height});
    if (middle.vertex_count > 0 && !builder.may_separate(middle, kWindowsAcross)) return nullptr;
  }
  HexNetwork network(*this);
  const Network links = network.of_all(*this, whole_of(*this));
  std::optional<Hierarchy> hierarchy = builder.hierarchy_of(links, network.bytes());
  return hierarchy ? std::make_unique<HexIndex>(std::move(network), std::move(*hierarchy), builder) : nullptr;
}

}  // namespace astar
