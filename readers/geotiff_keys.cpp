#include "readers/geotiff_keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

// Keys, and then some of their values.
constexpr int kModelType = 1024;
constexpr int kRasterType = 1025;
constexpr int kProjectedSystem = 3072;
constexpr int kProjected = 1;
constexpr int kGeographic = 2;
constexpr int kPixelIsPoint = 2;
constexpr int kUserDefined = 32767;

// A key has a code, real numbers or text. A text may be all that defines a system that GeoTIFF has no code
// for.
struct GeoKey {
  int code = 0;
  std::vector<double> numbers;
  std::string text;
};
using GeoKeys = std::map<int, GeoKey>;

GeoKeys read_keys(const TiffFile& tiff) {
  const std::span<const std::uint16_t> directory = tiff.shorts(GeoTag::keys);
  const std::span<const double> numbers = tiff.doubles(GeoTag::key_numbers);
  const std::string_view texts = tiff.text(GeoTag::key_texts);
  GeoKeys keys;
  for (std::size_t at = 4; at + 4 <= directory.size() && at / 4 <= directory[3]; at += 4) {
    const std::size_t count = directory[at + 2];
    const std::size_t value = directory[at + 3];
    if (directory[at + 1] == 0) keys[directory[at]].code = static_cast<int>(value);
    if (directory[at + 1] == static_cast<int>(GeoTag::key_texts) && count > 1 && value < texts.size())
      keys[directory[at]].text = texts.substr(value, count - 1);  // without the '|' that ends it
    if (directory[at + 1] != static_cast<int>(GeoTag::key_numbers)) continue;
    if (value + count > numbers.size() || count > 7) reject("the GeoTIFF key {} is damaged", directory[at]);
    for (const double number : numbers.subspan(value, count)) keys[directory[at]].numbers.push_back(number);
  }
  return keys;
}

// "EPSG:32610", or for a system that has no number, "GeoKeys" and then ":KEY=CODE", ":KEY=(NUMBER,...)" or
// ":KEY=#TEXT_IN_HEXADECIMAL".
std::string crs_of(GeoKeys keys) {
  keys.erase(kRasterType);
  if (keys.empty()) return "";
  if (const auto system = keys.find(kProjectedSystem);
      system != keys.end() && system->second.code > 0 && system->second.code != kUserDefined) {
    return fmt::format("EPSG:{}", system->second.code);
  }
  std::string crs = "GeoKeys";
  for (const auto& [key, value] : keys) {
    crs += fmt::format(":{}=", key);
    if (!value.text.empty()) {
      crs += '#';
      for (const unsigned char byte : value.text) crs += fmt::format("{:02x}", byte);
      continue;
    }
    for (const double& number : value.numbers)
      crs += fmt::format("{}{}", &number == value.numbers.data() ? '(' : ',', number);
    crs += value.numbers.empty() ? std::to_string(value.code) : ")";
  }
  return crs;
}

GeoKeys keys_of(std::string crs) {
  std::ranges::replace_if(crs, [](char c) { return c == ':' || c == '=' || c == ','; }, ' ');
  Words words(crs);
  const std::string_view kind = words.next();
  if (kind == "EPSG") {
    const auto code = to_integer(words.rest()).value_or(0);
    if (code > 0 && code < kUserDefined)
      return {{kModelType, {kProjected}}, {kProjectedSystem, {static_cast<int>(code)}}};
  }
  GeoKeys keys;
  while (kind == "GeoKeys" && !words.rest().empty()) {
    GeoKey& key = keys[static_cast<std::uint16_t>(words.integer("a key of the crs"))];
    if (words.rest().starts_with('#')) {
      append_hexadecimal(words.next().substr(1), key.text);
      continue;
    }
    if (!words.rest().starts_with('(')) {
      key.code = static_cast<std::uint16_t>(words.integer("a code in the crs"));
      continue;
    }
    const std::string_view list = words.rest().substr(1);
    const std::size_t end = std::min(list.find(')'), list.size());
    for (Words numbers(list.substr(0, end)); !numbers.rest().empty();)
      key.numbers.push_back(numbers.number("a number in the crs"));
    words = Words(list.substr(std::min(end + 1, list.size())));
  }
  return keys;
}

// The top-left corner of the raster, and the steps to the next column and the next row.
struct Placement {
  Point corner;
  Point across;
  Point down;
};

std::optional<Placement> read_placement(const TiffFile& tiff) {
  const std::span<const double> scale = tiff.doubles(GeoTag::pixel_scale);
  const std::span<const double> tie = tiff.doubles(GeoTag::tie_points);
  if (scale.size() >= 2 && tie.size() >= 6)
    return {{{tie[3] - (tie[0] * scale[0]), tie[4] + (tie[1] * scale[1])}, {scale[0], 0}, {0, -scale[1]}}};
  if (const std::span<const double> matrix = tiff.doubles(GeoTag::transformation); matrix.size() == 16)
    return {{{matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}}};
  if (!tie.empty()) reject("the raster is placed by control points; put it on a grid with gdalwarp");
  return std::nullopt;
}

[[noreturn]] void refuse_degrees(Point corner) {
  const double east = std::remainder(corner.x, 360) + 180;
  const int zone = east >= 0 ? std::min(1 + static_cast<int>(east / 6), 60) : 1;
  reject(
      "the raster is in degrees, so its cells are not square on the ground; project it first, as with "
      "gdalwarp -t_srs EPSG:{}",
      (corner.y < 0 ? 32700 : 32600) + zone);
}

}  // namespace

std::optional<WorldFrame> read_geotiff_frame(const TiffFile& tiff, std::int64_t height) {
  const std::optional<Placement> placement = read_placement(tiff);
  if (!placement) return std::nullopt;
  auto [corner, across, down] = *placement;
  const GeoKeys keys = read_keys(tiff);
  const auto says = [&](int key, int code) { return keys.contains(key) && keys.at(key).code == code; };
  if (says(kModelType, kGeographic)) refuse_degrees(corner);
  if (says(kRasterType, kPixelIsPoint))
    corner = {corner.x - ((across.x + down.x) / 2), corner.y - ((across.y + down.y) / 2)};

  const double wide = std::hypot(across.x, across.y);
  const double tall = std::hypot(down.x, down.y);
  constexpr double kTolerance = 1e-6;
  if (!(std::abs((tall / wide) - 1) <= kTolerance))
    reject("the cells are {} wide and {} tall, but must be square; resample them with gdalwarp -tr", wide,
           tall);
  if (!(std::hypot(down.x - across.y, down.y + across.x) <= 2 * kTolerance * wide))
    reject("the raster is sheared or mirrored; put north at its top with gdalwarp");
  const auto rows = static_cast<double>(height);
  return WorldFrame{.resolution = wide,
                    .origin = {corner.x + (rows * down.x), corner.y + (rows * down.y)},
                    .yaw = std::atan2(across.y, across.x),
                    .crs = crs_of(keys)};
}

void write_geotiff_frame(TiffFile& tiff, const WorldFrame& frame, std::int64_t height) {
  const Point across{frame.resolution * std::cos(frame.yaw), frame.resolution * std::sin(frame.yaw)};
  const auto rows = static_cast<double>(height);
  const Point corner{frame.origin.x - (rows * across.y), frame.origin.y + (rows * across.x)};
  if (frame.yaw == 0) {
    tiff.set(GeoTag::pixel_scale, std::vector<double>{across.x, across.x, 0});
    tiff.set(GeoTag::tie_points, std::vector<double>{0, 0, 0, corner.x, corner.y, 0});
  } else {
    tiff.set(GeoTag::transformation, std::vector<double>{across.x, across.y, 0, corner.x, across.y, -across.x,
                                                         0, corner.y, 0, 0, 0, 0, 0, 0, 0, 1});
  }

  GeoKeys keys = keys_of(frame.crs);
  if (keys.empty()) return;
  keys[kRasterType] = {1};
  std::vector<std::uint16_t> directory;
  const auto add = [&](auto... values) { (directory.push_back(static_cast<std::uint16_t>(values)), ...); };
  std::vector<double> numbers;
  std::string texts;
  add(1, 1, 0, keys.size());
  for (const auto& [key, value] : keys) {
    if (!value.text.empty()) {
      add(key, GeoTag::key_texts, value.text.size() + 1, texts.size());
      texts += value.text + '|';
    } else if (value.numbers.empty()) {
      add(key, 0, 1, value.code);
    } else {
      add(key, GeoTag::key_numbers, value.numbers.size(), numbers.size());
      numbers.insert(numbers.end(), value.numbers.begin(), value.numbers.end());
    }
  }
  tiff.set(GeoTag::keys, directory);
  if (!numbers.empty()) tiff.set(GeoTag::key_numbers, numbers);
  if (!texts.empty()) tiff.set(GeoTag::key_texts, texts);
}

}  // namespace astar::formats
