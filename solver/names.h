#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace astar {

// Whether `given` is the lower-case `name` in any letter case.
bool is_spelling_of(std::string_view name, std::string_view given);

// Where `name` stands in `names`, in any letter case. Throws an error that lists them, calling them `what`.
std::size_t find_name(std::string_view what, std::span<const std::string_view> names, std::string_view name);

}  // namespace astar
