#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "readers/tiled/layers.h"
#include "readers/tiled/tilesets.h"
#include "solver/map/terrain.h"

namespace astar::formats::tiled {

// Numbers the different stacks of tiles that arise as layers are laid on each other. Stack 0 is empty.
class Stacks {
 public:
  explicit Stacks(std::map<std::uint32_t, Tile> tiles) : tiles_(std::move(tiles)) {}

  // The stack that a tile makes of another.
  std::uint32_t lay(const Layer& layer, std::uint32_t number, std::uint32_t below);

  // Whether the file gives any tile or layer a cost.
  bool has_costs() const;
  // A class for each stack, in order, and then those that the tilesets have to spare.
  CellClasses classes(double plain_cost, double empty_cost) const;

 private:
  static constexpr std::size_t kMaxNameBytes = 32'000'000;

  struct Stack {
    std::vector<std::string> names;
    std::optional<double> cost;
    bool is_sealed = false;  // by a layer of walls
  };

  Stack stacked(const Layer& layer, std::uint32_t number, const Stack& below) const;

  std::map<std::uint32_t, Tile> tiles_;
  std::vector<Stack> stacks_ = {{.names = {"0"}}};
  std::size_t name_bytes_ = 0;
  std::map<std::tuple<std::uint32_t, std::uint32_t, const Layer*>, std::uint32_t> known_;
};

}  // namespace astar::formats::tiled
