#include "solver/map/edit.h"

#include <array>

#include "solver/names.h"

namespace astar {
namespace {

constexpr std::array<std::string_view, 5> kArrowNames = {"none", "left", "right", "up", "down"};

}  // namespace

std::string_view name_of(Arrow arrow) { return kArrowNames[static_cast<int>(arrow)]; }

Arrow parse_arrow(std::string_view name) {
  const std::size_t letter = name.size() == 1 ? kArrowLetters.find(name) : std::string_view::npos;
  return static_cast<Arrow>(letter != std::string_view::npos ? letter + 1
                                                             : find_name("direction", kArrowNames, name));
}

}  // namespace astar
