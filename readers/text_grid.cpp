// Grids with a character for each cell, and the way into those with a field for each.

#include <algorithm>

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
  for (const std::string_view word : {"infinity", "inf", "nan", "none", "null", "n/a", "true", "false"}) {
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

class TextGridReader {
 public:
  explicit TextGridReader(const MapFile& file) : cells_(file), input_(file.input), legend_(cells_.legend) {}

  Grid read() {
    const std::string first_row(pass_titles());
    auto separator = separator_of(first_row);
    if (!separator) separator = separator_beside_lone_cell(first_row);
    if (separator && legend_.knows(*separator)) separator = std::nullopt;
    if (separator.value_or(' ') == ' ' && has_spaces_for_floor(cells_, first_row)) {
      check_title_width(trim(first_row).size());
      read_maze(cells_, first_row, rows_of_spaces_);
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
        rows_of_spaces_ = {line->size(),
                           line->size() == rows_of_spaces_.width ? rows_of_spaces_.count + 1 : 1};
        continue;
      }
      // A legend such as "# 0 = wall" is as much digits as prose.
      if (std::ranges::any_of(*line, is_letter)) legend_.titles().read(*line, input_.line());
      if (!is_prose(*line, legend_)) return *line;
      rows_of_spaces_ = {};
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

  // A row with one filled cell shows no separator, so the rows below it must tell a matrix from letters.
  std::optional<char> separator_beside_lone_cell(std::string_view first_row) {
    const auto is_decimal = [](std::string_view row) {
      return row.size() > 2 && is_digit(row[row[0] == '-' ? 1 : 0]) && is_digit(row.back()) &&
             row.find('.') != std::string_view::npos && to_number(row);
    };
    const auto tabs = std::ranges::count(first_row, '\t');
    const auto indent = [](std::string_view row) { return row.find_first_not_of('\t'); };
    // pandas writes a 0 above its only column, and "" for NaN.
    bool is_column = is_decimal(trim(first_row)) || first_row == "0";
    bool could_be_letters = true;
    bool has_more_rows = false;
    Input below = input_.preview();
    for (auto row = below.next_line(); row && (is_column || tabs > 0); row = below.next_line()) {
      if (tabs > 0 && has_content(*row) && std::ranges::count(*row, '\t') == tabs &&
          (separator_of(*row) == '\t' || indent(*row) != indent(first_row))) {
        return '\t';
      }
      const std::string_view cell = trim(*row);
      if (cell.empty()) continue;
      has_more_rows = true;
      is_column &= is_decimal(cell) || cell == "inf" || cell == "\"\"" || is_missing(cell);
      could_be_letters &= cell.size() == trim(first_row).size() &&
                          cell.find_first_not_of("0123456789.") == std::string_view::npos;
    }
    if (!is_column || !has_more_rows) return std::nullopt;
    if (could_be_letters && cells_.options.format.empty()) {
      reject(
          "the rows could be one column of decimals, or digits with '.' for floor; give --format matrix for "
          "a "
          "column, or write 1 for each '.'");
    }
    return ',';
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
    // NumPy writes any header as a comment. A row that starts with a wall has more than words after it.
    const std::vector<std::string> words = words_of_prose(title_);
    const auto is_cell = [](const std::string& word) { return to_number(word) || is_missing(word); };
    if (title_.starts_with("# ") && std::ranges::none_of(words, is_cell) && title_.size() > 2 * title.size())
      return;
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

  TextCells cells_;
  Input& input_;
  Legend& legend_;
  std::string title_;  // the last line above the grid
  std::size_t title_line_ = 0;
  std::size_t empty_rows_ = 0;
  BlankRows rows_of_spaces_;  // right above the first row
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
    .read = [](const MapFile& file) -> AnyMap { return TextGridReader(file).read(); }};

}  // namespace astar::formats
