// Grids with a field for each cell, as spreadsheets, NumPy and pandas save them.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "readers/table.h"
#include "readers/table_numbers.h"
#include "readers/text.h"
#include "readers/text_cells.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

using Row = std::vector<std::string>;

// Whether the first row and the first column number the cells, rather than hold them.
struct Labels {
  bool top = false;
  bool left = false;
};

// pandas leaves the corner empty, or writes the name of its index there.
bool is_corner(std::string_view field) {
  return field.empty() ||
         (field.size() > 1 && is_letter(field[0]) && !to_number(field) && !is_missing(field));
}

bool counts_from_zero(std::span<const std::string> fields) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] != std::to_string(i)) return false;
  }
  return !fields.empty();
}

bool rises_or_falls(std::span<const std::string> fields) {
  std::vector<double> numbers;
  for (const std::string& field : fields) {
    const auto number = to_number(field);
    if (!number) return false;
    numbers.push_back(*number);
  }
  return std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end() ||
         std::ranges::adjacent_find(numbers, std::less_equal()) == numbers.end();
}

// Decides from the first rows whether a matrix has the numbers that pandas writes above it and at its left.
class LabelFinder {
 public:
  LabelFinder(const TextCells& cells, std::vector<Row> rows) : cells_(cells), rows_(std::move(rows)) {}

  Labels find() const {
    if (rows_.size() < 2) return {};
    const auto top = std::span(rows_[0]).subspan(1);
    if (is_corner(rows_[0][0]) && !top.empty() && rises_or_falls(left_from(1))) {
      if (counts_from_zero(top) && (top.size() > 1 || counts_from_zero(left_from(1)))) return {true, true};
      // Two or three cells are often in order by chance.
      const bool is_long = top.size() > 3 && rows_.size() > 4;
      const bool repeats =
          top.size() > 1 && rows_.size() > 2 && top[0] == rows_[1][0] && top[1] == rows_[2][0];
      if ((is_long || repeats) && rises_or_falls(top) && cells_.options.unknown.empty()) {
        reject(
            "the first row and column look like labels. If they are, remove them, or "
            "give --format adjacency for a graph. If they are cells, give --unknown inf");
      }
    }
    // R and DataFrame.to_string leave the corner out.
    if (counts_from_zero(rows_[0]) && counts_from_zero(left_from(1)) &&
        rows_[1].size() == rows_[0].size() + 1)
      return {true, true};
    if (counts_from_zero(rows_[0]) && are_labels(rows_[0].size(), {.top = true})) return {.top = true};
    return {.left = counts_from_zero(left_from(0)) && are_labels(rows_.size(), {.left = true})};
  }

 private:
  Row left_from(std::size_t first) const {
    Row left;
    for (const Row& row : std::span(rows_).subspan(first)) left.push_back(row[0]);
    return left;
  }

  // Whether the run 0, 1, 2 and so on, of this length, cannot be cells like the others.
  bool are_labels(std::size_t length, Labels place) const {
    bool all_decimals = true;
    bool all_bits = true;
    for (const Row& row : std::span(rows_).subspan(place.top ? 1 : 0)) {
      for (const std::string& field : std::span(row).subspan(place.left ? 1 : 0)) {
        const auto number = to_number(field);
        if (is_missing(field) || number == kInfinity) continue;
        all_decimals &= field.size() > 1 && !to_integer(field);
        all_bits &= number == 0 || number == 1;
      }
    }
    if (!cells_.legend.allows_zero_among_costs()) return length > 2 || (all_decimals && !all_bits);
    if (length <= 3) return length == 3 && all_decimals;
    if (all_decimals || all_bits) return true;
    if (!cells_.options.format.empty()) return false;
    reject(
        "the first {} counts 0, 1, 2 and on, as pandas' labels do. If it holds labels, remove it; if it "
        "holds "
        "cells, give --format matrix",
        place.top ? "row" : "column");
  }

  const TextCells& cells_;
  std::vector<Row> rows_;  // none is empty
};

class MatrixReader {
 public:
  MatrixReader(TextCells& cells, char separator)
      : cells_(cells),
        input_(cells.input),
        legend_(cells.legend),
        fields_(separator),
        numbers_(input_, separator),
        keeps_empty_lines_(!cells.options.unknown.empty()) {
    for (std::size_t code = 0; code < is_stray_.size(); ++code) {
      const auto letter = static_cast<char>(code);
      is_stray_[code] =
          static_cast<std::uint8_t>(letter < ' ' || !has_content({&letter, 1}) || !legend_.knows(letter));
    }
  }

  void read(const std::string& first_row, std::size_t empty_rows) {
    if (!fields_.split(first_row)) reject("a quote is out of place");
    const Labels labels = LabelFinder(cells_, first_rows(first_row.size())).find();
    margin_ = labels.left ? 1 : 0;
    const std::size_t first_line = input_.line();
    if (labels.top) {
      // The labels prove that every column counts, however empty.
      width_ = filled_width_ = fields_.size() - (is_corner(fields_[0]) ? 1 : 0);
      left_is_filled_ = true;
    } else {
      width_ = fields_.width() - margin_;
      if (empty_rows > 0) empty_line_ = first_line - empty_rows;
      for (std::size_t i = 0; i < empty_rows && keeps_empty_lines_; ++i) add_empty_row();
      add_row();
    }
    counts_rows_ = labels.left && !labels.top;
    while (fields_.read_any_row(input_)) {
      add_row();
      if (margin_ == 0 && filled_width_ == width_ && left_is_filled_ && !empty_line_) read_rows_of_letters();
    }
    numbers_.finish();
    if (keeps_empty_lines_) return;
    if (!left_is_filled_ && !labels.left) {
      input_.blame(first_line);
      reject_empty("the first column");
    }
    cells_.rows.narrow_to(static_cast<std::int64_t>(std::max<std::size_t>(filled_width_, 1)));
  }

 private:
  std::vector<Row> first_rows(std::size_t row_bytes) {
    constexpr std::size_t kRows = 8;
    std::vector<Row> rows;
    const auto keep = [&](const Fields& fields) {
      Row& row = rows.emplace_back();
      for (std::size_t i = 0; i < fields.size(); ++i) row.emplace_back(fields[i]);
    };
    check_grid_size(static_cast<std::int64_t>(std::max<std::size_t>(fields_.width(), 2)) - 1, 1);
    keep(fields_);
    if (!is_corner(fields_[0]) && fields_[0] != "0") return rows;
    Input below = input_.preview(std::min(kHeadBytes + (4 * kRows * row_bytes), kMaxLineBytes));
    Fields fields(fields_.separator());
    while (const auto line = below.next_line()) {
      if (rows.size() == kRows || !fields.split(*line) || fields.size() > kMaxGridSide + 1) break;
      if (fields.size() > 0) keep(fields);
    }
    return rows;
  }

  [[noreturn]] static void reject_empty(std::string_view what) {
    reject(
        "{} is empty, so it may be a gap or be cells with no value, and that decides where the other cells "
        "are. "
        "Remove it, or give --unknown inf to keep its cells as walls",
        what);
  }

  void add_empty_row() {
    for (std::size_t i = 0; i < width_; ++i) legend_.add_unknown();
    cells_.end_row();
  }

  void add_row() {
    // Empty rows matter only if a filled one comes after them.
    if (fields_.size() == 0 && !keeps_empty_lines_) {
      empty_line_ = empty_line_.value_or(input_.line());
      return;
    }
    if (empty_line_ && !keeps_empty_lines_) {
      input_.blame(*empty_line_);
      reject_empty("the row");
    }
    empty_line_.reset();
    if (counts_rows_ && fields_[0] != std::to_string(cells_.rows.height())) {
      reject("the first column numbers the rows above, but here it has {}", excerpt(fields_[0]));
    }
    const std::size_t filled = std::max(fields_.size(), margin_) - margin_;
    const std::size_t given = fields_.width() - margin_;
    // Where only some rows end in separators, those are padding and not cells.
    if (given < width_ && given >= filled_width_ && filled_width_ > 0) {
      width_ = filled_width_;
      cells_.rows.narrow_to(static_cast<std::int64_t>(width_));
    }
    if (filled > width_ || given < width_) {
      reject("the row has {} cells, but the grid is {} wide", given < width_ ? given : filled, width_);
    }
    filled_width_ = std::max(filled_width_, filled);
    left_is_filled_ |= !fields_[margin_].empty();
    for (std::size_t i = margin_; i < margin_ + width_; ++i) add_field(fields_[i], i);
    cells_.end_row();
  }

  void add_field(std::string_view text, std::size_t column) {
    if (text.size() == 1 && legend_.knows(text[0])) return legend_.add_letters(text);
    if (const auto number = numbers_.try_read(text)) return legend_.add_number(*number);
    if (is_missing(text)) return legend_.add_unknown();
    const std::string word = lower_case(text);
    if (word == "true" || word == "false") return legend_.add_number(word == "true" ? 1 : 0);
    const bool could_be_edges = cells_.options.format.empty() && column < 2 && width_ <= 4;
    numbers_.read(text,
                  fmt::format("{}column {}",
                              could_be_edges ? "without --format edges, or a header with source and target, "
                                               "the file is a matrix, but "
                                             : "",
                              column + 1));
  }

  // Takes the coming rows for as long as each field is one known character, which is how most large matrices
  // are. Split into fields, they would take twenty times as long.
  void read_rows_of_letters() {
    std::string letters(width_, ' ');
    for (;; cells_.end_row()) {
      const std::string_view text = input_.peek(2 * width_);
      const auto ends_row = [&](std::size_t at) { return text[at] == '\n' || text[at] == '\r'; };
      if (text.size() < 2 * width_ || !ends_row((2 * width_) - 1) || !take_letters(text, letters)) return;
      input_.next_line();
      legend_.add_letters(letters);
    }
  }

  // Without branches, so that the compiler takes many cells at once.
  bool take_letters(std::string_view row, std::span<char> letters) const {
    const char* __restrict const text = row.data();
    char* __restrict const out = letters.data();
    const char separator = fields_.separator();
    const std::size_t last = letters.size() - 1;
    std::uint8_t strays = 0;
    for (std::size_t i = 0; i < last; ++i) {
      out[i] = text[2 * i];
      strays |= static_cast<std::uint8_t>(text[(2 * i) + 1] ^ separator);
    }
    out[last] = text[2 * last];
    for (const unsigned char letter : letters) strays |= is_stray_[letter];
    return strays == 0;
  }

  TextCells& cells_;
  Input& input_;
  Legend& legend_;
  Fields fields_;
  TableNumbers numbers_;
  std::array<std::uint8_t, 256> is_stray_{};  // whether a character alone in a field is no cell
  bool keeps_empty_lines_;                    // whether wholly empty rows and columns are cells

  std::size_t margin_ = 0;  // the fields before a row's cells
  bool counts_rows_ = false;
  std::size_t width_ = 0;
  std::size_t filled_width_ = 0;  // up to the last column that has held anything
  bool left_is_filled_ = false;
  std::optional<std::size_t> empty_line_;  // of the first empty row since the last filled one
};

}  // namespace

void read_matrix(TextCells& cells, const std::string& first_row, char separator, std::size_t empty_rows) {
  MatrixReader(cells, separator).read(first_row, empty_rows);
}

}  // namespace astar::formats
