#include "readers/legend.h"
#include "readers/readers.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {

Grid read_moving_ai(Input& input, const LoadOptions& options) {
  std::optional<std::int64_t> width;
  std::optional<std::int64_t> height;
  for (bool in_header = false;;) {
    const std::string_view line = input.require_line("the line 'map'");
    Words words(line);
    const std::string keyword = lower_case(words.next());
    if (keyword == "map" && in_header) break;
    if (keyword == "width") {
      width = words.integer("the width");
    } else if (keyword == "height") {
      height = words.integer("the height");
    } else if (keyword != "type") {
      if (in_header) reject("expected 'height', 'width' or 'map' and found {}", excerpt(line));
      continue;  // a title
    }
    in_header = true;
    if (width && height) check_grid_size(*width, *height);
  }
  if (!width || !height) reject("the header gives no {}", width ? "height" : "width");

  CellRows rows(input, *width);
  Legend legend(rows, options);
  while (const auto line = input.next_filled_line()) {
    if (rows.height() == *height) reject("the map has more than the {} rows that its header gives", *height);
    legend.add_letters(*line);
    rows.end_row();
  }
  if (rows.height() < *height) reject("the file ends after {} of its {} rows", rows.height(), *height);
  return rows.build(Moves::eight);
}

}  // namespace astar::formats
