#include "clients/cli/output/array_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cerrno>
#include <fstream>
#include <system_error>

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

}  // namespace

void check_array_file(const std::string& path) {
  if (!path.ends_with(".npy")) reject("cannot tell which format to save {} in; end its name with .npy", path);
}

void save_array(const std::string& path, const FieldArray& array) {
  const auto bytes = std::visit([](auto items) { return std::as_bytes(items); }, array.items);
  std::ofstream file(path, std::ios::binary);
  file << npy_header(array);
  file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  file.close();
  if (!file) reject("cannot write {}: {}", path, std::generic_category().message(errno));
}

}  // namespace astar::cli
