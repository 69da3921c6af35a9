#include "clients/cli/draw/picture.h"

#include <png.h>

#include <algorithm>
#include <vector>

#include "clients/cli/draw/painter.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

constexpr int kLongestSide = 1600;
constexpr int kMaxCellPixels = 64;

void write_png(const std::string& path, const Canvas& canvas) {
  std::vector<Colour> colours;
  colours.reserve(static_cast<std::size_t>(canvas.width()) * canvas.height());
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) colours.push_back(canvas.at(x, y).colour);
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = canvas.width();
  image.height = canvas.height();
  image.format = PNG_FORMAT_RGB;
  image.flags = PNG_IMAGE_FLAG_FAST;  // a third of the time, and flat colours pack well enough
  if (png_image_write_to_file(&image, path.c_str(), 0, colours.data(), 0, nullptr) == 0) {
    reject("cannot write {}: {}", path, static_cast<const char*>(image.message));
  }
}

}  // namespace

void write_picture(const std::string& path, const Map& map, const Scene& scene) {
  if (!can_draw(map)) reject("--picture needs the positions of the graph's nodes; give them with --nodes");
  const Plane plane(map);
  const View view = plane.view(plane.extent(scene), kLongestSide, kLongestSide, kMaxCellPixels);
  const double path_width = std::max(4.0, plane.grid() == nullptr ? 0 : view.scale / 4);
  const Painter painter(plane, view, path_width);
  Canvas canvas = painter.paint(scene);

  const double size = std::max(18.0, 2.4 * path_width);
  for (const NodeId goal : scene.goals) {
    canvas.square(painter.pixel_of(goal), {{palette::kWhite}, size + 4});
    canvas.square(painter.pixel_of(goal), {{palette::kGoal}, size - 2});
  }
  for (const NodeId start : scene.starts) {
    const Point centre = painter.pixel_of(start);
    canvas.line(centre, centre, {{palette::kWhite}, size + 6});
    canvas.line(centre, centre, {{palette::kStart}, size});
  }
  write_png(path, canvas);
}

}  // namespace astar::cli
