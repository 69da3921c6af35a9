#include "solver/kinds/grid/angles/first_corners.h"

#include <algorithm>
#include <numeric>

#include "solver/portable/compiler.h"

namespace astar::angles {

using indexing::Vertex;

// Calls add(stretch, light).
void FirstCorners::shine(const Ground& ground, NodeId corner, Vertex vertex, Scanner& scanner,
                         const auto& add) const {
  // From a flank's wall out to a direction, which is given along that wall and away from it.
  const auto light_up = [&](Flank flank, int along, int away, bool is_notch) {
    Scanner::Wedge wedge;
    if (flank.along_x) {
      wedge.steeper = {along * kOne, away * kOne};
    } else {
      wedge.flatter = {away * kOne, along * kOne};
    }
    const auto short_form = [](const Ray& ray) {
      return Direction{static_cast<std::int16_t>(floor_of(ray.offset().x)),
                       static_cast<std::int16_t>(floor_of(ray.offset().y))};
    };
    scanner.scan(
        ground, Spot::at(corner), flank.quadrant, wedge, [](NodeId) {},
        [&](const Scanner::Strip& strip) {
          for (int x = strip.first; x <= strip.last; x = (x | (kStretch - 1)) + 1) {
            add(stretch_at(x, strip.y),
                Light{vertex, short_form(strip.left), short_form(strip.right),
                      static_cast<std::uint8_t>(x % kStretch),
                      static_cast<std::uint8_t>(std::min(strip.last, x | (kStretch - 1)) - x), is_notch});
          }
        });
  };
  const Quadrant wall = ground.wall_at(corner);
  for (const bool along_x : {true, false}) {
    const Ground::Notch own = ground.notch_at(corner, Flank::of(wall, along_x));
    if (own.length > 0) light_up(Flank::of(wall, along_x), own.length, own.height, true);
    // Seen from the other flank. The wedge is a little too wide, so that it includes the line that just
    // clears the notch.
    light_up(Flank::of(wall, !along_x), 64 * own.height, (64 * own.length) + 1, false);
  }
}

std::unique_ptr<FirstCorners> FirstCorners::within(std::size_t max_bytes, const Ground& ground,
                                                   std::span<const NodeId> corners, ThreadTeam& team) {
  auto table = std::make_unique<FirstCorners>();
  table->stretches_across_ = (ground.width() / kStretch) + 1;
  const std::size_t stretches = table->stretches_across_ * ground.height();
  if (std::max(ground.width(), ground.height()) > INT16_MAX || stretches * sizeof(std::uint32_t) >= max_bytes)
    return nullptr;
  std::vector<std::uint32_t>& begins = table->begins_;
  begins.resize(stretches + 1);
  const std::size_t most =
      std::min<std::size_t>((max_bytes / sizeof(Light)) - (begins.size() / 4), INT32_MAX);
  Scanner scanner;
  std::size_t count = 0;
  for (Vertex vertex = 0; vertex < corners.size(); ++vertex, team.poll()) {
    table->shine(ground, corners[vertex], vertex, scanner, [&](std::size_t stretch, const Light&) {
      ++begins[stretch];
      ++count;
    });
    if (count > most) return nullptr;
  }
  std::partial_sum(begins.begin(), begins.end(), begins.begin());
  table->lights_.resize(count);
  for (Vertex vertex = 0; vertex < corners.size(); ++vertex, team.poll()) {
    table->shine(ground, corners[vertex], vertex, scanner,
                 [&](std::size_t stretch, const Light& light) { table->lights_[--begins[stretch]] = light; });
  }
  return table;
}

void FirstCorners::prefetch(const End& end) const {
  const std::size_t stretch = stretch_at(x_of(end.cell), y_of(end.cell));
  for (std::size_t at = begins_[stretch]; at < begins_[stretch + 1]; at += 4) ASTAR_PREFETCH(&lights_[at]);
}

void FirstCorners::list(const End& end, std::span<const NodeId> corners,
                        std::vector<indexing::Terminal>& terminals, std::vector<NodeId>& notches) const {
  const std::size_t stretch = stretch_at(floor_of(end.spot.x), floor_of(end.spot.y));
  const unsigned cell = floor_of(end.spot.x) % kStretch;
  const std::span lights(lights_.data() + begins_[stretch], lights_.data() + begins_[stretch + 1]);
  terminals.resize(lights.size());
  std::size_t count = 0;
  for (const Light& light : lights) {
    const Spot offset = end.spot - Spot::at(corners[light.corner]);
    const auto side = [&](Direction ray) { return (offset.x * ray.y) - (std::abs(offset.y) * ray.x); };
    const bool is_lit = (cell - light.first <= light.more) & (side(light.left) > 0) & (side(light.right) < 0);
    terminals[count].vertex = light.corner;
    count += static_cast<std::size_t>(is_lit & !light.is_notch);
    if (is_lit & light.is_notch) [[unlikely]]
      notches.push_back(corners[light.corner]);
  }
  terminals.resize(count);
  for (indexing::Terminal& terminal : terminals)
    terminal.cost = distance(end.point, point_at(corners[terminal.vertex]));
}

}  // namespace astar::angles
