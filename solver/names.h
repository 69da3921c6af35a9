#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace astar {

// Where `name` stands in `names`, in any letter case. Throws an error that lists them, calling them `what`.
std::size_t find_name(std::string_view what, std::span<const std::string_view> names, std::string_view name);

}  // namespace astar
