#include "solver/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "solver/fail.h"

namespace astar {

bool is_spelling_of(std::string_view name, std::string_view given) {
  return name == given || std::ranges::equal(name, given, [](char lower, unsigned char any) {
           return lower == std::tolower(any);
         });
}

std::size_t find_name(std::string_view what, std::span<const std::string_view> names, std::string_view name) {
  const auto found =
      std::ranges::find_if(names, [&](std::string_view known) { return is_spelling_of(known, name); });
  if (found == names.end()) reject("unknown {} '{:.80}'; choose from {}", what, name, fmt::join(names, ", "));
  return found - names.begin();
}

}  // namespace astar
