#include "solver/map/place.h"

#include "solver/fail.h"
#include "solver/portable/parse_double.h"

namespace astar {
namespace {

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
  const std::size_t first = text.find_first_not_of(unwanted);
  return first == std::string_view::npos ? ""
                                         : text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

bool parse_number(std::string_view text, double& number) {
  const std::optional<double> parsed = parse_double(trimmed(text, " \t"));
  number = parsed.value_or(0);
  return parsed.has_value();
}

}  // namespace

Point point_of(const Place& place, std::string_view role) {
  if (const auto* point = std::get_if<Point>(&place)) return *point;
  const auto& given = std::get<std::string>(place);
  const std::string_view text = trimmed(given, " \t()[]");
  const std::size_t comma = text.find(',');
  Point point;
  if (comma == std::string_view::npos || !parse_number(text.substr(0, comma), point.x) ||
      !parse_number(text.substr(comma + 1), point.y)) {
    reject("{} '{:.80}' is not a point; write it as x,y", role, given);
  }
  return point;
}

}  // namespace astar
