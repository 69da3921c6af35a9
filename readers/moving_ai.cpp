// The grid and voxel maps of the Moving AI benchmarks.

#include "readers/format.h"
#include "readers/grid_title.h"
#include "readers/legend.h"
#include "readers/text.h"
#include "solver/fail.h"
#include "solver/kinds/voxel/voxel_grid.h"

namespace astar::formats {
namespace {

bool declares_moving_ai(std::string_view line) {
  Words words(line);
  const std::string keyword = lower_case(words.next());
  return (keyword == "type" && lower_case(words.rest()) == "octile") ||
         (keyword == "height" && to_integer(words.rest()));
}

AnyMap read_moving_ai(const MapFile& file) {
  Input& input = file.input;
  std::optional<std::int64_t> width;
  std::optional<std::int64_t> height;
  Titles titles;
  for (bool in_header = false;;) {
    const std::string_view line = input.require_line("the line 'map'");
    Words words(line);
    const std::string keyword = lower_case(words.next());
    if (keyword == "map" && in_header) break;
    if (keyword == "width") {
      width = words.integer("the width");
    } else if (keyword == "height") {
      height = words.integer("the height");
    } else if (keyword == "type") {
      if (!is_among(lower_case(words.rest()), "octile tile"))
        reject("the map's type is {}, and only octile is read", excerpt(words.rest()));
    } else {
      if (in_header) reject("expected 'height', 'width' or 'map' and found {}", excerpt(line));
      titles.read(line, input.line());
      continue;
    }
    in_header = true;
    if (width && height) check_grid_size(*width, *height);
  }
  if (!width || !height) reject("the header gives no {}", width ? "height" : "width");

  CellRows rows(input, *width);
  Legend legend(input, rows, file.options, titles);
  while (const auto line = input.next_filled_line()) {
    if (rows.height() == *height) reject("the map has more than the {} rows that its header gives", *height);
    legend.add_letters(*line);
    rows.end_row();
  }
  if (rows.height() < *height) reject("the file ends after {} of its {} rows", rows.height(), *height);
  return legend.build(Moves::eight);
}

bool declares_voxels(std::string_view line) {
  Words words(line);
  return lower_case(words.next()) == "voxel" && to_integer(words.next());
}

// The size, and then the walls.
AnyMap read_moving_ai_voxels(const MapFile& file) {
  Words size(file.input.require_line("the line 'voxel'"));
  size.expect("voxel");
  const Extent extent{size.integer("the width"), size.integer("the height"), size.integer("the depth")};
  size.finish();
  return VoxelGrid::painted(extent, Moves::twenty_six, [&](const auto& set) {
    while (const auto line = file.input.next_filled_line()) {
      Words words(*line);
      const auto read = [&](std::string_view axis, int side) {
        const std::int64_t place = words.integer(axis);
        if (place < 0 || place >= side)
          reject("{} is {}, but the map has it from 0 to {}", axis, place, side - 1);
        return static_cast<int>(place);
      };
      const Voxel wall{read("x", extent.width()), read("y", extent.height()), read("z", extent.depth())};
      words.finish();
      set(extent.node(wall), kInfinity);
    }
  });
}

}  // namespace

const Format kMovingAiVoxels = {.description = "a Moving AI voxel map",
                                .options = "moves",
                                .extensions = ".3dmap",
                                .is_declared_by = declares_voxels,
                                .read = read_moving_ai_voxels};

const Format kMovingAi = {.description = "a Moving AI map",
                          .options = "moves wall terrain",
                          .is_declared_by = declares_moving_ai,
                          .read = read_moving_ai};

}  // namespace astar::formats
