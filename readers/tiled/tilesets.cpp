#include "readers/tiled/tilesets.h"

#include <set>

#include "readers/text.h"
#include "readers/tiled/document.h"
#include "solver/fail.h"

namespace astar::formats::tiled {
namespace {

constexpr std::string_view kCosts = "cost weight movecost movementcost";
constexpr std::string_view kTrueForWalls =
    "collides collide collision collidable solid blocked blocking wall obstacle impassable";
constexpr std::string_view kTrueForFloor = "walkable passable";

// "isWalkable" and "move_cost" become "walkable" and "movecost".
std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char c) { return !is_letter(c); });
  return plain.starts_with("is") ? plain.substr(2) : plain;
}

void describe(const Json& tileset, std::int64_t first, std::map<std::uint32_t, Tile>& tiles) {
  const auto add = [&](const Json& holder, const Json& tile, const Json& properties) {
    Tile& known = tiles[static_cast<std::uint32_t>(first + whole_number(holder, "id"))];
    for (const char* key : {"type", "class"}) {
      if (tile.contains(key)) known.class_name = text_in(tile[key]);
    }
    if (!member(member(tile, "objectgroup"), "objects").empty()) known.cost = kInfinity;
    if (const auto cost = cost_in_properties(properties)) known.cost = cost;
  };
  // Before Tiled 1.2, tiles were keyed by their ids, and their properties stood apart.
  const Json& listed = member(tileset, "tiles");
  for (const auto& [key, tile] : listed.items())
    add(listed.is_array() ? tile : Json{{"id", key}}, tile, member(tile, "properties"));
  for (const auto& [key, properties] : member(tileset, "tileproperties").items())
    add({{"id", key}}, {}, properties);
}

}  // namespace

std::optional<double> cost_in_properties(const Json& properties) {
  std::optional<double> cost;
  bool is_wall = false;
  bool is_floor = false;
  for (const auto& [key, property] : properties.items()) {
    const std::string given = properties.is_array() ? text_in(member(property, "name")) : key;
    const std::string name = plain_name(given);
    const std::string value =
        lower_case(trim(text_in(properties.is_array() ? member(property, "value") : property)));
    if (is_among(name, kCosts)) {
      cost = to_number(value).value_or(0) < 0 ? kInfinity : to_cost(value);
      if (!cost) reject("the property {} is {}, which is no cost", excerpt(given), excerpt(value));
    } else if (is_among(name, kTrueForWalls) || is_among(name, kTrueForFloor)) {
      if (!is_among(value, "true yes 1 false no 0"))
        reject("the property {} is {}; it must be true or false", excerpt(given), excerpt(value));
      const bool is_true = is_among(value, "true yes 1");
      is_wall |= is_true == is_among(name, kTrueForWalls);
      // That a tile does not collide says nothing of what lies under it.
      is_floor |= is_true && is_among(name, kTrueForFloor);
    }
  }
  if (is_wall) return kInfinity;
  return cost || !is_floor ? cost : 1;
}

std::map<std::uint32_t, Tile> described_tiles(const Json& map, const OpenFile& open_beside) {
  std::map<std::uint32_t, Tile> tiles;
  std::set<std::string> opened;
  for (const Json& tileset : member(map, "tilesets")) {
    const std::int64_t first = whole_number(tileset, "firstgid");
    const std::string source = text_in(member(tileset, "source"));
    if (source.empty()) {
      describe(tileset, first, tiles);
    } else if (!source.starts_with(":/")) {  // those are built into Tiled, for its own rules
      const auto input = open_beside(source);
      if (!opened.insert(input->name()).second) reject("the tileset {} is named twice", excerpt(source));
      input->read_with([&] { describe(read_document(*input), first, tiles); });
    }
  }
  std::erase_if(tiles, [](const auto& each) { return each.second.class_name.empty() && !each.second.cost; });
  return tiles;
}

}  // namespace astar::formats::tiled
