#include "clients/cli/draw/picture.h"

#include <png.h>

#include <algorithm>
#include <cerrno>
#include <csetjmp>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <system_error>

#include "clients/cli/draw/painter.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

constexpr int kLongestSide = 1600;
constexpr int kMaxCellPixels = 64;

// libpng's simple interface would need a copy of the pixels without their ink. It reports errors by longjmp,
// so nothing here may have a destructor.
bool encode_png(const Canvas& canvas, std::FILE* file) {
  static_assert(sizeof(Pixel) == 4 && offsetof(Pixel, ink) == 3);
  const auto on_error = [](png_structp png, const char* /*message*/) { png_longjmp(png, 1); };
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto finish = [&](bool written) {
    png_destroy_write_struct(&png, &info);
    return written;
  };
  if (info == nullptr) return finish(false);
  if (setjmp(png_jmpbuf(png)) != 0) return finish(false);
  png_init_io(png, file);
  png_set_IHDR(png, info, canvas.width(), canvas.height(), 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
  // A third of the time, and flat colours pack well enough.
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
  png_set_compression_level(png, 3);
  png_write_info(png, info);
  png_set_filler(png, 0, PNG_FILLER_AFTER);
  for (int y = 0; y < canvas.height(); ++y)
    png_write_row(png, reinterpret_cast<png_const_bytep>(&canvas.at(0, y)));
  png_write_end(png, info);
  return finish(true);
}

void write_png(const std::string& path, const Canvas& canvas) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "wbe"), std::fclose);
  if (!file || !encode_png(canvas, file.get()) || std::fflush(file.get()) != 0) {
    reject("cannot write {}: {}", path, std::generic_category().message(errno));
  }
}

}  // namespace

void write_picture(const std::string& path, const Map& map, const Scene& scene) {
  const std::unique_ptr<Plane> plane = Plane::of(map);
  if (map.has_depth()) reject("--picture draws flat maps, and this is a {}", map.kind_name());
  if (!plane) reject("--picture needs the positions of the graph's nodes; give them with --nodes");
  const View view = plane->view(plane->extent(scene), kLongestSide, kLongestSide, kMaxCellPixels);
  const double path_width = std::max(4.0, plane->is_tiled() ? view.scale / 4 : 0);
  Painter painter(*plane, view, path_width);
  Canvas canvas = painter.paint_last(scene);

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
