#include "clients/cli/output/array_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "readers/text.h"
#include "readers/write_geotiff.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

// Version 1.0 of NumPy's format: a magic word, the length of a header, and then the header, padded so that
// the items are aligned.
std::string npy_header(const FieldArray& array) {
  constexpr std::string_view kMagic("\x93NUMPY\x01\x00", 8);
  constexpr std::size_t kLength = 128 - kMagic.size() - 2;
  const std::string description =
      fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({},)}}",
                  std::endian::native == std::endian::little ? '<' : '>',
                  std::holds_alternative<std::span<const double>>(array.items) ? "f8" : "i4",
                  fmt::join(array.shape, ", "));
  return fmt::format("{}{}{}{:<{}}\n", kMagic, static_cast<char>(kLength), '\0', description, kLength - 1);
}

bool is_geotiff(const std::string& path) {
  const std::string name = formats::lower_case(path);
  return name.ends_with(".tif") || name.ends_with(".tiff");
}

std::string geotiff_of(const FieldArray& array, const Map& map) {
  if (array.shape.size() != 2 || !is_for_squares(map.moves_for({})))
    reject("a GeoTIFF holds the cells of a square grid, and the map is a {}; use .npy", map.kind_name());
  return std::visit(
      [&](auto items) { return to_geotiff(map, std::vector<double>(items.begin(), items.end())); },
      array.items);
}

}  // namespace

void check_array_file(const std::string& path) {
  if (!path.ends_with(".npy") && !is_geotiff(path))
    reject("cannot tell which format to save {} in; end its name with .npy or .tif", path);
}

void save_array(const std::string& path, const FieldArray& array, OpenMap& map) {
  const std::string start = is_geotiff(path) ? geotiff_of(array, map.content()) : npy_header(array);
  const auto rest = std::visit([](auto items) { return std::as_bytes(items); }, array.items);
  std::ofstream file(path, std::ios::binary);
  file << start;
  if (!is_geotiff(path)) file.write(reinterpret_cast<const char*>(rest.data()), std::ssize(rest));
  file.close();
  if (!file) reject("cannot write {}: {}", path, std::generic_category().message(errno));
}

}  // namespace astar::cli
