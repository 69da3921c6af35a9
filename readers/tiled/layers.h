#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "readers/json_file.h"

namespace astar::formats::tiled {

// A layer of tiles. It refers to the map's document.
struct Layer {
  std::string name;
  std::optional<double> cost;  // of all its tiles, by its properties or its name, or those of its group
  bool hints_at_walls;         // by a name such as "Wall tops"
  const Json* content;

  // Calls visit(x, y, number) for each tile.
  void for_each_tile(const std::function<void(std::int64_t, std::int64_t, std::uint32_t)>& visit) const;
};

// From the bottom up: the layers and groups that are named between commas, or else all.
std::vector<Layer> chosen_layers(const Json& map, std::string_view names);

}  // namespace astar::formats::tiled
