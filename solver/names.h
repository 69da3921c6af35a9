#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace astar {

// Whether `given` is the lower-case `name` in any letter case.
bool is_spelling_of(std::string_view name, std::string_view given);

// Where `name` stands in `names`, in any letter case. Throws an error that lists them, calling them `what`.
std::size_t find_name(std::string_view what, std::span<const std::string_view> names, std::string_view name);

// Any name as one word, in quotes and with %XX for awkward bytes; and back, which throws for any other word.
std::string quote_name(std::string_view name);
std::string unquote_name(std::string_view word);

}  // namespace astar
