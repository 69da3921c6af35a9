#include "solver/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "solver/fail.h"

namespace astar {

std::size_t find_name(std::string_view what, std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find_if(names, [&](std::string_view known) {
    return std::ranges::equal(known, name,
                              [](char lower, unsigned char any) { return lower == std::tolower(any); });
  });
  if (found == names.end()) reject("unknown {} '{:.80}'; choose from {}", what, name, fmt::join(names, ", "));
  return found - names.begin();
}

}  // namespace astar
