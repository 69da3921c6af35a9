#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Numbers as people read them. Output for programs prints every digit instead.
namespace astar::cli {

// "1,234,567"
std::string grouped(std::uint64_t count);
// "1 query", "2 queries". Without a plural, it adds an s.
std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {});
// "8", "635.2691", "0.00001234"
std::string rounded(double cost);
// "1.9 µs", "23 ms", "1.20 s"
std::string duration(double micros);
// "12.3 MB"
std::string byte_size(std::uint64_t bytes);

}  // namespace astar::cli
