#include "solver/map/place.h"

#include <algorithm>
#include <array>

#include "solver/fail.h"
#include "solver/portable/parse_double.h"

namespace astar {
namespace {

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
  const std::size_t first = text.find_first_not_of(unwanted);
  return first == std::string_view::npos ? ""
                                         : text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

// Nothing unless the place is text that holds so many numbers, with commas between them.
template <std::size_t kCount>
std::optional<std::array<double, kCount>> numbers_in(const Place& place) {
  const auto* given = std::get_if<std::string>(&place);
  if (given == nullptr || std::ranges::count(*given, ',') != kCount - 1) return std::nullopt;
  std::string_view text = trimmed(*given, " \t()[]");
  std::array<double, kCount> numbers{};
  for (double& number : numbers) {
    const std::size_t comma = text.find(',');
    const std::optional<double> parsed = parse_double(trimmed(text.substr(0, comma), " \t"));
    if (!parsed) return std::nullopt;
    number = *parsed;
    text.remove_prefix(comma + 1);
  }
  return numbers;
}

}  // namespace

Point point_of(const Place& place, std::string_view role) {
  if (const auto* point = std::get_if<Point>(&place)) return *point;
  if (const auto numbers = numbers_in<2>(place)) return {(*numbers)[0], (*numbers)[1]};
  if (const std::optional<Point3> point = point3_in(place))
    reject("{} {},{},{} is not a point of a flat map; write it as x,y", role, point->x, point->y, point->z);
  reject("{} '{:.80}' is not a point; write it as x,y", role, std::get<std::string>(place));
}

std::optional<Point3> point3_in(const Place& place) {
  if (const auto* point = std::get_if<Point3>(&place)) return *point;
  const auto numbers = numbers_in<3>(place);
  return numbers ? std::optional(Point3{(*numbers)[0], (*numbers)[1], (*numbers)[2]}) : std::nullopt;
}

Point3 point3_of(const Place& place, std::string_view role) {
  if (const std::optional<Point3> point = point3_in(place)) return *point;
  if (const auto* flat = std::get_if<Point>(&place))
    reject("{} {},{} is not a voxel; write it as x,y,z", role, flat->x, flat->y);
  reject("{} '{:.80}' is not a voxel; write it as x,y,z", role, std::get<std::string>(place));
}

}  // namespace astar
