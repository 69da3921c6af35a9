// Maps from the Tiled editor. Each different stack of tiles is a class of cell.

#include <algorithm>

#include "readers/text.h"
#include "readers/tiled/document.h"
#include "readers/tiled/stacks.h"
#include "readers/xml.h"
#include "solver/fail.h"
#include "solver/map/size_watch.h"

namespace astar::formats {
namespace tiled {
namespace {

Moves moves_of(const Json& map) {
  const std::string orientation = text_in(member(map, "orientation"));
  if (is_among(orientation, "orthogonal isometric oblique")) return Moves::four;
  if (orientation != "hexagonal")
    reject("the orientation is {}; only orthogonal, isometric and hexagonal maps are read",
           excerpt(orientation));
  const bool is_even = text_in(member(map, "staggerindex")) == "even";
  if (text_in(member(map, "staggeraxis")) == "x")
    return is_even ? Moves::hex_even_columns : Moves::hex_odd_columns;
  return is_even ? Moves::hex_even_rows : Moves::hex_odd_rows;
}

class TiledReader {
 public:
  explicit TiledReader(const MapFile& file)
      : options_(file.options),
        map_(read_document(file.input)),
        stacks_(described_tiles(map_, file.open_beside)) {}

  Grid read() {
    const Moves moves = moves_of(map_);
    const std::vector<Layer> layers = chosen_layers(map_, options_.layer);
    measure(layers);
    cells_.resize(width_ * height_);
    for (const Layer& layer : layers) lay(layer);
    CellClasses classes = priced_classes(layers);
    for (const std::uint32_t stack : cells_) classes.push_back(static_cast<ClassId>(stack + 1));
    cells_ = {};
    return Grid::from_classes(width_, height_, std::move(classes), moves);
  }

 private:
  // An endless map reaches as far as its tiles do.
  void measure(const std::vector<Layer>& layers) {
    width_ = whole_number(map_, "width");
    height_ = whole_number(map_, "height");
    for (const Layer& layer : layers) {
      if (!layer.content->contains("chunks")) continue;
      layer.for_each_tile([&](std::int64_t x, std::int64_t y, std::uint32_t /*number*/) {
        width_ = std::max(width_, x + 1);
        height_ = std::max(height_, y + 1);
      });
    }
    check_grid_size(width_, height_);
    SizeWatch::note(width_ * height_ * (sizeof(std::uint32_t) + sizeof(double)));
  }

  void lay(const Layer& layer) {
    layer.for_each_tile([&](std::int64_t x, std::int64_t y, std::uint32_t number) {
      if (x < 0 || y < 0 || x >= width_ || y >= height_)
        reject("the tile at {},{} is outside the map; move the tiles with Tiled's Offset Map", x, y);
      std::uint32_t& stack = cells_[(y * width_) + x];
      stack = stacks_.lay(layer, number, stack);
    });
  }

  std::string walls_as_prices() const {
    std::string prices;
    if (is_among(lower_case(options_.wall), "any none")) return prices;
    const CellClasses known = stacks_.classes(1, 1);
    bool is_any_known = options_.wall.empty();
    for (const std::string_view name : between_commas(options_.wall)) {
      is_any_known |= known.find(name).has_value();
      prices.append(name) += "=inf,";
    }
    if (!is_any_known)
      reject("--wall is {}, but the map has no such tile, class or layer", excerpt(options_.wall));
    return prices;
  }

  CellClasses priced_classes(const std::vector<Layer>& layers) {
    const std::string wall = lower_case(options_.wall);
    const Pricing pricing(walls_as_prices() + options_.terrain);
    const auto doubtful =
        std::ranges::find_if(layers, [](const Layer& it) { return it.hints_at_walls && !it.cost; });
    if (wall.empty() && pricing.empty() && doubtful != layers.end()) {
      reject(
          "the layer {} may or may not be walls; give its name to --wall or a cost to --terrain, or leave it "
          "out with --layer",
          excerpt(doubtful->name));
    }
    if (wall.empty() && pricing.empty() && !stacks_.has_costs()) {
      reject(
          "nothing says which tiles are walls; price them with --terrain, such as 12=inf,water=5, or give "
          "--wall any with --layer, or --wall none");
    }
    CellClasses classes = stacks_.classes(wall == "any" ? kInfinity : 1, 1).priced(pricing);
    // A layer of nothing but walls leaves its floor empty. Elsewhere, an empty cell is off the level.
    const auto is_open = [&](std::uint32_t stack) {
      return stack != 0 && classes[stack + 1].cost != kInfinity;
    };
    if (options_.unknown.empty() && std::ranges::none_of(cells_, is_open)) return classes;
    return stacks_.classes(wall == "any" ? kInfinity : 1, unknown_cost(options_)).priced(pricing);
  }

  const LoadOptions& options_;
  Json map_;
  Stacks stacks_;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
  std::vector<std::uint32_t> cells_;  // each one's stack
};

bool is_map(std::string_view head) {
  if (root_of_xml(head) == "map") return head.find("orientation") != std::string_view::npos;
  // Tiled sorts the keys, so that all but these may come after the first layer's tiles.
  return has_json_key(head, "layers") &&
         (has_json_key(head, "orientation") || has_json_key(head, "infinite") || has_json_key(head, "data") ||
          has_json_key(head, "chunks"));
}

bool is_tileset(std::string_view head) {
  return root_of_xml(head) == "tileset" || (has_json_key(head, "tilecount") && !is_map(head));
}

}  // namespace
}  // namespace tiled

const Format kTiledMap = {
    .description = "a Tiled map",
    .options = "moves wall terrain unknown layer",
    .has_signature = tiled::is_map,
    .read = [](const MapFile& file) -> AnyMap { return tiled::TiledReader(file).read(); }};

const Format kTileset = {.description = "a Tiled tileset",
                         .options = kTiledMap.options,
                         .has_signature = tiled::is_tileset,
                         .read = [](const MapFile& /*file*/) -> AnyMap {
                           reject("this is a tileset; give the Tiled map that uses it");
                         }};

}  // namespace astar::formats
