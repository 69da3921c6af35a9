// NumPy's .npy: a dictionary that gives the type, the order and the shape, and then the array's bytes.

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "readers/byte_order.h"
#include "readers/number_array.h"
#include "readers/python_dict.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

constexpr std::string_view kNpyMark = "\x93NUMPY";
constexpr std::string_view kNpy = "the array";

struct NpyHeader {
  char kind = 0;  // b for booleans, i and u for integers, f for floats
  std::size_t item_bytes = 0;
  bool big_endian = false;
  bool by_columns = false;
  std::vector<std::int64_t> shape;
};

NpyHeader read_npy_header(Input& input) {
  const char version = input.take(kNpyMark.size() + 2, kNpy)[kNpyMark.size()];
  if (version < 1 || version > 3) reject("version {} of .npy is not read", int{version});
  const std::size_t length = unsigned_of(input.take(version == 1 ? 2 : 4, kNpy));
  if (length > kHeadBytes)
    fail(Fault::over_limit, "the array's header is past the limit of {} bytes", kHeadBytes);
  const std::string_view text = input.take(length, kNpy);

  NpyHeader header;
  for (const auto& [key, value] : split_python_dict(text.substr(0, text.find('\n')))) {
    if (key == "fortran_order") header.by_columns = value == "True";
    if (key == "shape") {
      // Python 2 ended long integers with an L.
      for (const std::string& size : words_of_prose(value)) {
        header.shape.push_back(Words(std::string_view(size).substr(0, size.find('l'))).integer("a size"));
      }
    }
    if (key == "descr") {
      if (value.size() != 3 || !is_among(value.substr(1), "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8"))
        reject("the array's type is {}, but only booleans, integers and floats are read", excerpt(value));
      header.big_endian = value[0] == '>';
      header.kind = value[1];
      header.item_bytes = value[2] - '0';
    }
  }
  if (header.kind == 0) reject("the array's header gives no type");
  return header;
}

double from_half_float(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10U) & 31;
  const auto fraction = static_cast<double>(bits & 1023U);
  double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? kInfinity : kNotANumber;
  return (bits >> 15U) != 0 ? -size : size;
}

double npy_item(const NpyHeader& header, std::string_view items, std::size_t index) {
  const std::uint64_t bits =
      unsigned_of(items.substr(index * header.item_bytes, header.item_bytes), header.big_endian);
  const std::size_t unused_bits = 64 - (8 * header.item_bytes);
  if (header.kind == 'i')
    return static_cast<double>(static_cast<std::int64_t>(bits << unused_bits) >> unused_bits);
  if (header.kind != 'f') return static_cast<double>(bits);
  if (header.item_bytes == 8) return std::bit_cast<double>(bits);
  return header.item_bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                : from_half_float(bits);
}

AnyMap read_npy(const MapFile& file) {
  Input& input = file.input;
  const NpyHeader header = read_npy_header(input);
  if (header.shape.size() != 2 && header.shape.size() != 3)
    reject("the array has {} dimensions, but a map has 2, or 3 for voxels", header.shape.size());
  const std::int64_t columns = header.shape.back();
  std::optional<Extent> extent;
  if (header.shape.size() == 3) extent.emplace(columns, header.shape[1], header.shape[0]);
  const std::int64_t layers = extent ? extent->depth() : 1;
  const std::int64_t height = header.shape.end()[-2];
  const std::int64_t rows = layers * height;
  if (rows < 0) reject("the array's size is negative");

  std::string whole;  // an array that is stored by columns, which has no row until its last column has come
  const auto read_row = [&](std::int64_t row, std::span<double> numbers) {
    for (std::int64_t column = 0; header.by_columns && row == 0 && column < columns; ++column) {
      input.count_cells(extent ? rows : std::min(rows, kMaxGridSide));
      whole += input.take(rows * header.item_bytes, kNpy);
    }
    const std::string_view items = header.by_columns ? whole : input.take(columns * header.item_bytes, kNpy);
    const std::int64_t in_column = ((row % height) * layers) + (row / height);
    for (std::int64_t column = 0; column < columns; ++column) {
      numbers[column] = npy_item(header, items, header.by_columns ? (column * rows) + in_column : column);
    }
  };
  const NumberArray array{rows, columns, table_kind(file.options).value_or(TableKind::matrix), 0, read_row};
  AnyMap map = extent ? read_array_of_voxels(file, array, *extent) : read_number_array(file, array);
  if (!input.peek(1).empty()) reject("the file goes on after its array");
  return map;
}

}  // namespace

const Format kNumpyArray = {.description = "a NumPy array",
                            .options = kNumberArrayOptions,
                            .has_signature = [](std::string_view head) { return head.starts_with(kNpyMark); },
                            .read = read_npy};

}  // namespace astar::formats
