// Mazes whose floor is spaces, which may also indent a maze or be stripped from the ends of its lines.

#include <algorithm>
#include <bitset>
#include <vector>

#include "readers/text.h"
#include "readers/text_cells.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

std::size_t indent_of(std::string_view line) { return std::min(line.find_first_not_of(" \t"), line.size()); }
std::size_t filled_end_of(std::string_view line) { return line.find_last_not_of(" \t") + 1; }

bool is_matrix_field(std::string_view word) {
  return word.size() > 1 && (to_number(word) || is_missing(word) || is_among(lower_case(word), "true false"));
}

// The lines from `first_row` to the last one that is filled, or is as wide as the first.
std::vector<std::string> read_maze_lines(Input& input, const std::string& first_row) {
  const std::size_t first_line = input.line();
  std::vector<std::string> lines;
  std::size_t height = 0;
  std::size_t width = 0;
  for (std::optional<std::string_view> line = first_row; line; line = input.next_line()) {
    const std::size_t count = input.line() - first_line + 1;
    const bool follows = count == height + 1 && line->size() == first_row.size();
    if (!trim(*line).empty() || follows) height = count;
    width = std::max(width, line->size());
    // Blank lines at the end are not cells, and take no memory beyond what this allows.
    check_grid_size(static_cast<std::int64_t>(width), static_cast<std::int64_t>(height));
    if (count <= kMaxGridSide && count * width <= kMaxGridCells) lines.emplace_back(*line);
    input.count_cells(count == height ? line->size() : 0);
  }
  lines.resize(height);
  return lines;
}

// Digits that fill a row are costs. With spaces, they are the "5 7" that exercises put above a maze.
bool holds_only_numbers(std::string_view line, std::size_t width) {
  const auto digits = static_cast<std::size_t>(std::ranges::count_if(line, is_digit));
  return digits > 0 && digits < width && line.find_first_not_of("0123456789 \t") == std::string_view::npos;
}

struct ColumnRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Spaces beside all the rows are outside the maze if that side of it is mostly wall, or has walls at both
// ends.
ColumnRange maze_columns(const std::vector<std::string>& lines, const Legend& legend) {
  ColumnRange filled{lines.front().size(), 0};
  std::size_t longest = 0;
  for (const std::string& line : lines) {
    if (trim(line).empty()) continue;
    filled = {std::min(filled.begin, indent_of(line)), std::max(filled.end, filled_end_of(line))};
    longest = std::max(longest, line.size());
  }
  const auto is_outer_wall = [&](std::size_t x) {
    const auto is_wall = [&](const std::string& line) { return x < line.size() && legend.is_wall(line[x]); };
    if (trim(lines.front()).empty() || trim(lines.back()).empty()) return false;
    return (is_wall(lines.front()) && is_wall(lines.back())) ||
           2 * std::ranges::count_if(lines, is_wall) > std::ssize(lines);
  };
  return {is_outer_wall(filled.begin) ? filled.begin : 0,
          is_outer_wall(filled.end - 1) ? filled.end : longest};
}

}  // namespace

// Spaces may also indent a grid, or part its cells. They are floor if neither explains the first rows.
bool has_spaces_for_floor(TextCells& cells, std::string_view first_row) {
  if (first_row.find(' ') == std::string_view::npos && cells.input.head().find(' ') == std::string_view::npos)
    return false;
  std::bitset<256> seen;
  bool has_wall = false;
  bool has_floor = false;  // beside the letters that stand once
  bool has_gap = false;
  bool has_long_word = false;
  bool is_irregular = false;
  std::size_t first_count = 0;
  Input below = cells.input.preview(kHeadBytes + (4 * std::min<std::size_t>(first_row.size(), kMaxGridSide)));
  for (std::optional row = first_row; row; row = below.next_line()) {
    std::size_t count = 0;
    for (Words words(*row); !words.rest().empty();) {
      const std::string_view word = words.next();
      if (is_matrix_field(word)) return false;
      has_gap |= count > 0;
      has_long_word |= word.size() > 1;
      count += word.size();
      for (const char c : word) {
        const bool is_wall = !is_digit(c) && cells.legend.is_wall(c);
        has_wall |= is_wall;
        has_floor |= !is_wall && (c == '.' || is_digit(c) || seen[static_cast<unsigned char>(c)]);
        seen.set(static_cast<unsigned char>(c));
      }
    }
    if (first_count == 0) first_count = count;
    is_irregular |= count == 0 ? row->size() == first_row.size()
                               : count != first_count || indent_of(*row) != indent_of(first_row) ||
                                     trim(*row).find("  ") != std::string_view::npos;
  }
  return (has_wall && has_gap && has_long_word) || (is_irregular && !has_floor);
}

void read_maze(TextCells& cells, const std::string& first_row, BlankRows above) {
  std::size_t first_line = cells.input.line();
  std::vector<std::string> lines = read_maze_lines(cells.input, first_row);
  cells.input.blame(0);
  // Rows of spaces at the top and the bottom are floor only where they complete a rectangle.
  if (std::ranges::any_of(lines, [&](const std::string& line) { return line.size() != first_row.size(); })) {
    while (trim(lines.back()).empty()) lines.pop_back();
  } else if (above.width == first_row.size()) {
    check_grid_size(std::ssize(first_row), static_cast<std::int64_t>(lines.size() + above.count));
    lines.insert(lines.begin(), above.count, std::string(above.width, ' '));
    first_line -= above.count;
  }
  const ColumnRange columns = maze_columns(lines, cells.legend);
  std::size_t bytes = 0;
  for (const std::string& line : lines) bytes += line.size();
  if (columns.end * lines.size() > (16 * bytes) + 4096)
    reject("most rows are far shorter than the longest, of {} cells", columns.end);

  cells.legend.make_spaces_floor();
  for (std::size_t y = 0; y < lines.size(); ++y) {
    cells.input.blame(first_line + y);
    std::string row = std::move(lines[y]);
    if (row.empty()) reject("the line is empty, inside a maze; remove it, or write '.' for a row of floor");
    if (holds_only_numbers(row, columns.end - columns.begin)) {
      reject("{} looks like the maze's size or its ends, and not a row of it; remove the line",
             excerpt(trim(row)));
    }
    row.resize(columns.end, ' ');
    cells.legend.add_letters(std::string_view(row).substr(columns.begin));
    cells.rows.end_row();
  }
}

}  // namespace astar::formats
