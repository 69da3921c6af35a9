#include "solver/names.h"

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
  if (found != names.end()) return found - names.begin();
  std::string choices;
  for (const std::string_view known : names) choices.append(choices.empty() ? "" : ", ").append(known);
  reject("unknown {} '{:.80}'; choose from {}", what, name, choices);
}

}  // namespace astar
