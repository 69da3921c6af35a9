#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace astar::formats {

// The unsigned number that up to eight bytes hold.
constexpr std::uint64_t unsigned_of(std::string_view bytes, bool big_endian = false) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value = (value << 8U) | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  }
  return value;
}

}  // namespace astar::formats
