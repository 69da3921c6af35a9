#include <algorithm>

#include "solver/kinds/graph/guided_search.h"
#include "solver/kinds/hex/hex_space.h"
#include "solver/kinds/lattice/lattice_view.h"
#include "solver/search/make_engine.h"

namespace astar {
namespace {

class HexView final : public LatticeView {
 public:
  HexView(const HexGrid& hexes, const Travel& travel) : LatticeView(hexes, travel, 1), hexes_(hexes) {
    for (const NodeId cell : avoid(travel, 1)) {
      for (int direction = 0; direction < kDirections; ++direction)
        avoided_.add_neighbour_of(cell - step_offset(direction), direction);
    }
  }

  std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const override {
    const std::size_t labels = hexes_.cells().slot_count();
    if (hexes_.cells().is_uniform())
      return astar::make_engine<UniformHexSpace>(parts, labels, hexes_, avoided_);
    return astar::make_engine<WeightedHexSpace>(parts, labels, hexes_, avoided_);
  }

  std::unique_ptr<StateGraph> make_state_graph() const override {
    return std::make_unique<LatticeStates>(*this, hexes_);
  }

  double effort_between(NodeId start, NodeId goal) const override { return hexes_.remoteness(start, goal); }

  std::unique_ptr<Method> make_guided_search(QueryContext& query, const Index& /*index*/,
                                             Cursor* cursor) const override {
    return std::make_unique<GuidedSearch>(query, *cursor);
  }

  bool allows(const Path& route) const override {
    return std::ranges::none_of(route.nodes, [this](NodeId cell) { return is_avoided(cell); });
  }

 private:
  const HexGrid& hexes_;
};

}  // namespace

std::unique_ptr<MapView> HexGrid::view(const Travel& travel) const {
  return std::make_unique<HexView>(*this, travel);
}

}  // namespace astar
