// Grids with a character for each cell, and the way into those with a field for each.

#include <algorithm>
#include <vector>

#include "readers/grid_title.h"
#include "readers/table.h"
#include "readers/text.h"
#include "readers/text_cells.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

// Whether a line is more like prose or a comment than a row of cells.
bool is_prose(std::string_view line, const Legend& legend) {
  if (line.size() > 2 && line.starts_with("# ") && is_letter(line[2]) && !legend.knows(line[2])) return true;
  // pandas may write the name of its index before the numbers of its columns.
  if (line.substr(std::min(line.find(','), line.size())).starts_with(",0,1,2")) return false;
  std::string text = lower_case(line);
  for (const std::string_view word : {"infinity", "inf", "nan", "true", "false"}) {
    for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at)) {
      text.replace(at, word.size(), word.size(), '1');
    }
  }
  std::ptrdiff_t balance = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line.substr(i).starts_with("NA")) text.replace(i, 2, "11");
    if (!has_content(line.substr(i, 1))) continue;
    balance += legend.knows(line[i]) || text[i] == '1' || line[i] == '-' ? -1 : 1;
  }
  return balance > 0;
}

std::size_t indent_of(std::string_view line) { return std::min(line.find_first_not_of(" \t"), line.size()); }

class TextGridReader {
 public:
  explicit TextGridReader(const MapFile& file) : cells_(file), input_(file.input), legend_(cells_.legend) {}

  Grid read() {
    const std::string first_row(pass_titles());
    auto separator = separator_of(first_row);
    if (separator && legend_.knows(*separator)) separator = std::nullopt;
    if (separator.value_or(' ') == ' ' && has_spaces_for_floor(first_row)) {
      read_maze(first_row);
    } else if (separator) {
      check_title_is_no_header(first_row, *separator);
      read_matrix(cells_, first_row, *separator, title_line_ == 0 ? empty_rows_ : 0);
    } else {
      read_letters(first_row);
    }
    return legend_.build(Moves::four);
  }

 private:
  std::string_view pass_titles() {
    std::string first_title;
    std::size_t first_title_line = 0;
    while (const auto line = input_.next_line()) {
      if (!has_content(*line)) {
        empty_rows_ += line->find_first_of(",;|\t") == std::string_view::npos ? 0 : 1;
        continue;
      }
      // A legend such as "# 0 = wall" is as much digits as prose.
      if (std::ranges::any_of(*line, is_letter)) check_grid_title(*line, cells_.options);
      if (!is_prose(*line, legend_)) return *line;
      title_ = trim(*line);
      title_line_ = input_.line();
      if (first_title_line == 0) {
        first_title = title_;
        first_title_line = title_line_;
      }
    }
    if (title_line_ == 0) reject("the file is empty");
    title_ = first_title;
    title_line_ = first_title_line;
    reject_title();
  }

  // A line as wide as the grid is more likely a bad row or a header than a title, so it is never dropped.
  [[noreturn]] void reject_title() {
    input_.blame(title_line_);
    reject(
        "{} is neither a row of cells nor a header with source and target. For a grid, remove any header, "
        "and "
        "give letters other than . @ # a meaning with --terrain or --wall. For a table of edges, name its "
        "ends "
        "with --columns TAIL,HEAD, or give --format edges if it has no header",
        excerpt(title_));
  }

  void check_title_width(std::size_t width) {
    if (title_.size() - std::ranges::count_if(title_, continues_character) == width) reject_title();
  }

  // R leaves out the corner of a header, and numbers the rows from 1.
  void check_title_is_no_header(std::string_view first_row, char separator) {
    Fields title(separator);
    Fields row(separator);
    if (title_line_ == 0 || !title.split(title_) || !row.split(first_row)) return;
    if (title.size() == row.size()) reject_title();
    if (title.size() < 2 || title.size() + 1 != row.size() || row[0] != "1") return;
    if (row.split(input_.preview().next_filled_line().value_or("")) && row[0] == "2") reject_title();
  }

  void read_letters(std::string_view first_row) {
    const auto unquoted = [](std::string_view row) {
      return row.size() > 2 && row.front() == '"' && row.back() == '"' ? row.substr(1, row.size() - 2) : row;
    };
    check_title_width(unquoted(trim(first_row)).size());
    for (std::optional line = trim(first_row); line; line = input_.next_filled_line()) {
      legend_.add_letters(unquoted(*line));
      cells_.end_row();
    }
  }

  // Spaces may indent a grid, or part its cells. They are floor only if neither explains the first rows.
  bool has_spaces_for_floor(std::string_view first_row) {
    if (first_row.find(' ') == std::string_view::npos && input_.head().find(' ') == std::string_view::npos)
      return false;
    bool has_wall = false;
    bool has_floor = false;
    bool has_gap = false;
    bool has_long_word = false;
    bool is_ragged = false;
    std::size_t first_count = 0;
    Input below = input_.preview(kHeadBytes + (4 * std::min<std::size_t>(first_row.size(), kMaxGridSide)));
    for (std::optional row = trim(first_row); row; row = below.next_filled_line()) {
      std::size_t count = 0;
      std::size_t letters = 0;
      for (Words words(*row); !words.rest().empty(); ++count) {
        const std::string_view word = words.next();
        if (word.size() > 1 && (to_number(word) || is_missing(word))) return false;
        letters += word.size();
        has_long_word |= word.size() > 1;
        has_wall |= std::ranges::any_of(word, [&](char c) { return !is_digit(c) && legend_.is_wall(c); });
        has_floor |= std::ranges::any_of(word, [](char c) { return c == '.' || is_digit(c); });
      }
      has_gap |= count > 1;
      if (first_count == 0) first_count = letters;
      is_ragged |= letters != first_count;
    }
    return has_wall && ((has_gap && has_long_word) || (is_ragged && !has_floor));
  }

  // Editors strip spaces from the ends of lines, so the longest row gives the width.
  void read_maze(std::string_view first_row) {
    const std::size_t first_line = input_.line();
    std::vector<std::string> lines;
    std::size_t height = 0;  // without blank lines at the end
    std::size_t margin = first_row.size();
    std::size_t right = 0;
    std::size_t bytes = 0;
    for (std::optional line = first_row; line; line = input_.next_line()) {
      const std::string_view text = line->substr(0, line->find_last_not_of(" \t") + 1);
      if (std::ssize(lines) <= kMaxGridSide) lines.emplace_back(text.empty() && !line->empty() ? " " : text);
      if (text.empty()) continue;
      height = input_.line() - first_line + 1;
      margin = std::min(margin, indent_of(text));
      right = std::max(right, text.size());
      check_grid_size(static_cast<std::int64_t>(right), static_cast<std::int64_t>(height));
      input_.count_cells(text.size());
      bytes += text.size();
    }
    check_title_width(right - margin);
    input_.blame(0);
    if (right * height > (16 * bytes) + 4096)
      reject("most rows are far shorter than the longest, of {} cells", right);
    legend_.make_spaces_floor();
    for (std::size_t y = 0; y < height; ++y) {
      input_.blame(first_line + y);
      std::string row = std::move(lines[y]);
      if (row.empty()) reject("the line is empty, inside a maze; remove it, or write '.' for a row of floor");
      row.resize(right, ' ');
      legend_.add_letters(std::string_view(row).substr(margin));
      cells_.rows.end_row();
    }
  }

  TextCells cells_;
  Input& input_;
  Legend& legend_;
  std::string title_;  // the last line above the grid
  std::size_t title_line_ = 0;
  std::size_t empty_rows_ = 0;
};

}  // namespace

void TextCells::end_row() {
  constexpr std::int64_t kLargeGridCells = kMaxGridCells / 64;
  rows.end_row();
  if (rows.height() != (kLargeGridCells / rows.width()) + 1) return;
  const std::unique_ptr<Input> ahead = input.reopened();
  if (!ahead) return;
  ahead->count_cells(rows.width() * rows.height());
  ahead->read_with([&] {
    for (std::int64_t height = rows.height(); const auto line = ahead->next_line();) {
      if (ahead->line() <= input.line() || !has_content(*line)) continue;
      check_grid_size(rows.width(), ++height);
      ahead->count_cells(rows.width());
    }
  });
}

const Format kTextGrid = {
    .description =
        "a grid, which is what a table is without a header that names source and target, or --format",
    .options = "moves wall terrain unknown format",
    .read = [](const MapFile& file) -> GridOrGraph { return TextGridReader(file).read(); }};

}  // namespace astar::formats
