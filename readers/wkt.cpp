#include "readers/wkt.h"

#include <algorithm>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {

std::vector<Point> parse_line_string(std::string_view text) {
  constexpr std::string_view kKeyword = "linestring";
  text = trim(text);
  if (lower_case(text.substr(0, 5)) == "srid=")
    text.remove_prefix(text.find(';') + 1);  // as PostGIS writes it
  const std::size_t open = text.find('(');
  if (lower_case(text.substr(0, kKeyword.size())) != kKeyword || open == std::string_view::npos) return {};
  if (!text.ends_with(')')) reject("the geometry {} is cut off", excerpt(text));
  std::vector<Point> points;
  for (text.remove_prefix(open + 1); !text.empty();) {
    const std::size_t end = std::min(text.find(','), text.size() - 1);
    Words numbers(text.substr(0, end));  // a height may follow
    points.push_back({numbers.number("a geometry's x"), numbers.number("a geometry's y")});
    text.remove_prefix(end + 1);
  }
  return points;
}

}  // namespace astar::formats
