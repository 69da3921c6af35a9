#include "readers/tiled/layers.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "readers/text.h"
#include "readers/tiled/document.h"
#include "readers/tiled/layer_data.h"
#include "readers/tiled/tilesets.h"
#include "solver/fail.h"
#include "solver/map/size_watch.h"

namespace astar::formats::tiled {
namespace {

constexpr std::string_view kWordsForWalls =
    "collision collisions collider colliders wall walls obstacle obstacles blocked solid solids";

// "CollisionLayer_2" has the words "collision" and "layer".
std::vector<std::string> words_in(std::string_view name) {
  std::vector<std::string> words;
  char before = ' ';
  for (const char c : name) {
    const bool is_capital = c != to_lower(c);
    if (is_letter(c) && (!is_letter(before) || (is_capital && before == to_lower(before))))
      words.emplace_back();
    if (is_letter(c)) words.back() += to_lower(c);
    before = c;
  }
  return words;
}

// What a layer has from its groups and itself.
struct Inherited {
  bool is_chosen;
  std::optional<double> cost;
  bool hints_at_walls;
  Point offset;  // in pixels
};

class LayerChooser {
 public:
  LayerChooser(const Json& map, std::string_view names)
      : tile_{number_in(member(map, "tilewidth")).value_or(1),
              number_in(member(map, "tileheight")).value_or(1)} {
    for (const std::string_view name : between_commas(names)) wanted_.insert(lower_case(name));
    missing_ = wanted_;
    walk(map, {.is_chosen = wanted_.empty()});
    if (!missing_.empty())
      reject("the map has no layer {}; its layers of tiles are{}", excerpt(*missing_.begin()), listed_);
    if (layers.empty()) reject("there is no layer of tiles to read; objects and images are not read");
  }

  std::vector<Layer> layers;

 private:
  void walk(const Json& group, const Inherited& above) {
    for (const Json& layer : member(group, "layers")) {
      const std::string name = text_in(member(layer, "name"));
      const std::string key = lower_case(trim(name));
      const std::string type = text_in(member(layer, "type"));
      Inherited own = above;
      own.is_chosen |= wanted_.contains(key);
      missing_.erase(key);
      std::vector<std::string> words = words_in(name);
      std::erase_if(words, [](const std::string& word) { return is_among(word, "layer tile tiles map"); });
      own.hints_at_walls |=
          std::ranges::any_of(words, [](const auto& word) { return is_among(word, kWordsForWalls); });
      if (words.size() == 1 && is_among(words[0], kWordsForWalls)) own.cost = kInfinity;
      if (own.is_chosen || type == "group") {
        if (const auto cost = cost_in_properties(member(layer, "properties"))) own.cost = cost;
      }
      own.offset.x += number_in(member(layer, "offsetx")).value_or(0);
      own.offset.y += number_in(member(layer, "offsety")).value_or(0);

      if (type == "group") walk(layer, own);
      if (type == "tilelayer" && listed_.size() < 200) listed_ += ' ' + excerpt(name);
      if (type == "tilelayer" && own.is_chosen) add({name, own.cost, own.hints_at_walls, &layer}, own.offset);
      if (type == "objectgroup" && own.is_chosen && (own.cost || own.hints_at_walls) &&
          !member(layer, "objects").empty()) {
        reject(
            "the layer {} has walls or costs as shapes, which are not read; paint them as tiles, or name the "
            "layers to read with --layer",
            excerpt(name));
      }
    }
  }

  void add(Layer layer, Point offset) {
    if (layers.empty()) offset_ = offset;
    if (2 * std::abs(offset.x - offset_.x) > tile_.x || 2 * std::abs(offset.y - offset_.y) > tile_.y) {
      reject("the layer {} is shifted against {} by over half a tile; name layers that line up with --layer",
             excerpt(layer.name), excerpt(layers[0].name));
    }
    layers.push_back(std::move(layer));
  }

  Point tile_;
  Point offset_;  // of the first layer
  std::set<std::string> wanted_;
  std::set<std::string> missing_;
  std::string listed_;
};

}  // namespace

void Layer::for_each_tile(const std::function<void(std::int64_t, std::int64_t, std::uint32_t)>& visit) const {
  const auto read = [&](const Json& part, std::int64_t left, std::int64_t top) {
    const std::int64_t width = whole_number(part, "width");
    const std::int64_t height = whole_number(part, "height");
    check_grid_size(width, height);
    SizeWatch::note(width * height * 2 * sizeof(std::uint32_t));
    const std::vector<std::uint32_t> numbers = tile_numbers(*content, member(part, "data"), width * height);
    for (std::int64_t at = 0; at < width * height; ++at) {
      if (numbers[at] != 0) visit(left + (at % width), top + (at / width), numbers[at]);
    }
  };
  try {
    for (const Json& chunk : member(*content, "chunks"))
      read(chunk, whole_number(chunk, "x"), whole_number(chunk, "y"));
    // An endless map's empty layer has no chunks, and no data either.
    const Json& data = member(*content, "data");
    if (data.is_array() || !from_first_mark(text_in(data)).empty()) read(*content, 0, 0);
  } catch (const Error& error) {
    fail(error.fault(), "in the layer {}, {}", excerpt(name), error.what());
  }
}

std::vector<Layer> chosen_layers(const Json& map, std::string_view names) {
  return LayerChooser(map, names).layers;
}

}  // namespace astar::formats::tiled
