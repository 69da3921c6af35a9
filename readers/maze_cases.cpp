#include "readers/maze_cases.h"

#include <fmt/core.h>

#include "readers/cell_rows.h"
#include "readers/format.h"
#include "readers/load_options.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

constexpr std::int64_t kMaxMazes = 1'000'000;

// Whole numbers, however they are spread over lines.
class MazeNumbers {
 public:
  explicit MazeNumbers(Input& input) : input_(input) {}

  std::int64_t next(std::string_view what) {
    if (words_.rest().empty()) words_ = Words(input_.require_line(what));
    return words_.integer(what);
  }
  void finish_line() {
    words_.finish();
    words_ = Words({});
  }

 private:
  Input& input_;
  Words words_{{}};
};

Point read_maze_cell(MazeNumbers& numbers, std::string_view what, std::int64_t width, std::int64_t height) {
  const std::int64_t x = numbers.next(what);
  const std::int64_t y = numbers.next(what);
  if (x < 0 || y < 0 || x >= width || y >= height) {
    reject("{} {},{} is outside the {} x {} maze", what, x, y, width, height);
  }
  return {static_cast<double>(x), static_cast<double>(y)};
}

void read_maze_row(std::string_view line, char wall, CellRows& rows) {
  for (const char c : line) {
    if (c == '0' || c == '1') {
      rows.add(c == wall ? kInfinity : 1);
    } else if (!is_blank(c) && c != ',' && c != ';') {
      reject("a maze's row holds only 0 and 1, but this is {}", excerpt(line));
    }
  }
  rows.end_row();
}

std::vector<MazeCase> read_mazes(Input& input, const LoadOptions& options) {
  const Format& format = detect_format(input);
  if (&format != &kMazeCases && &format != &kTextGrid) {
    reject("this is not a maze-cases file; a batch on a map needs the map and a file of queries");
  }
  check_options(options, kMazeCases.description, kMazeCases.options);
  const Moves moves = options.moves.empty() ? Moves::four : parse_moves(options.moves);
  const std::string wall = options.wall.empty() ? "1" : options.wall;
  if (wall != "0" && wall != "1") reject("--wall is {}, but mazes hold only 0 and 1", excerpt(wall));

  MazeNumbers numbers(input);
  const std::int64_t count = numbers.next("the number of mazes");
  if (count < 1)
    reject("the number of mazes is {}; a maze-cases file starts with a count of 1 or more", count);
  if (count > kMaxMazes) fail(Fault::over_limit, "{} mazes are past the limit of {}", count, kMaxMazes);
  std::vector<MazeCase> cases;
  for (std::int64_t cells = 0; std::ssize(cases) < count;) {
    const std::int64_t width =
        numbers.next(fmt::format("the width of maze {} of {}", cases.size() + 1, count));
    const std::int64_t height = numbers.next("a maze's height");
    check_grid_size(width, height);
    cells += width * height;
    if (cells > kMaxGridCells)
      fail(Fault::over_limit, "the mazes are past the limit of {} cells in all", kMaxGridCells);
    const Point start = read_maze_cell(numbers, "the start", width, height);
    const Point goal = read_maze_cell(numbers, "the goal", width, height);
    numbers.finish_line();
    CellRows rows(input, width);
    while (rows.height() < height) read_maze_row(input.require_line("the maze's last row"), wall[0], rows);
    cases.push_back({rows.build(moves), start, goal});
  }
  if (input.next_filled_line()) reject("the file goes on after the {} mazes that it declares", count);
  return cases;
}

}  // namespace

// A line of one whole number, then a line of two. No grid starts so, since its rows are equally wide.
bool looks_like_maze_cases(Input& input) {
  Input lines(NamedBytes{"", input.head()});
  if (!to_integer(lines.next_filled_line().value_or(""))) return false;
  Words size(lines.next_filled_line().value_or(""));
  return to_integer(size.next()) && to_integer(size.rest());
}

const Format kMazeCases = {
    .description = "a maze-cases file", .options = "moves wall", .read = [](const MapFile&) -> AnyMap {
      reject("this is a maze-cases file, with maps and queries of its own; run it with 'astar batch'");
    }};

}  // namespace astar::formats

namespace astar {

std::vector<MazeCase> read_maze_cases(const std::string& path, const LoadOptions& options) {
  formats::Input input(path);
  return input.read_with([&] { return formats::read_mazes(input, options); });
}

std::vector<MazeCase> parse_maze_cases(const NamedBytes& file, const LoadOptions& options) {
  formats::Input input(file);
  return input.read_with([&] { return formats::read_mazes(input, options); });
}

}  // namespace astar
