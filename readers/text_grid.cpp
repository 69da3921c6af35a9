#include <algorithm>
#include <array>
#include <span>

#include "readers/legend.h"
#include "readers/readers.h"
#include "readers/table.h"
#include "readers/table_numbers.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

constexpr std::string_view kSeparatorsAndQuotes = " \t,;|\"";

bool has_content(std::string_view line) {
  return line.find_first_not_of(kSeparatorsAndQuotes) != std::string_view::npos;
}

// Whether a line is more like prose or a comment than a row of cells.
bool is_prose(std::string_view line, const Legend& legend) {
  if (line.size() > 2 && line.starts_with("# ") && is_letter(line[2]) && !legend.knows(line[2])) return true;
  std::string text = lower_case(line);
  for (const std::string_view word : {"infinity", "inf", "nan"}) {
    for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at)) {
      text.replace(at, word.size(), word.size(), '1');
    }
  }
  std::ptrdiff_t balance = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (kSeparatorsAndQuotes.find(line[i]) != std::string_view::npos) continue;
    balance += legend.knows(line[i]) || text[i] == '1' || line[i] == '-' ? -1 : 1;
  }
  return balance > 0;
}

class TextGridReader {
 public:
  TextGridReader(Input& input, const LoadOptions& options)
      : input_(input), rows_(input), legend_(rows_, options) {
    for (std::size_t code = 0; code < is_stray_.size(); ++code) {
      const auto letter = static_cast<char>(code);
      is_stray_[code] =
          static_cast<std::uint8_t>(letter < ' ' || !has_content({&letter, 1}) || !legend_.knows(letter));
    }
  }

  Grid read() {
    const std::string_view first_row = pass_titles();
    if (const auto separator = separator_of(first_row)) {
      read_fields(first_row, *separator);
    } else {
      read_letters(first_row);
    }
    return rows_.build(Moves::four);
  }

 private:
  std::string_view pass_titles() {
    while (const auto line = input_.next_line()) {
      if (!has_content(*line)) continue;
      if (!is_prose(*line, legend_)) return *line;
      title_ = trim(*line);
      title_line_ = input_.line();
      if (first_title_line_ == 0) {
        first_title_ = title_;
        first_title_line_ = title_line_;
      }
    }
    if (title_line_ == 0) reject("the file is empty");
    title_ = first_title_;
    title_line_ = first_title_line_;
    reject_title();
  }

  // A line as wide as the grid is more likely a bad row or a header than a title, so it is never dropped.
  [[noreturn]] void reject_title() {
    input_.blame(title_line_);
    reject(
        "{} is neither a row of cells nor the header of an edge table. A matrix has no header, letters other "
        "than . @ # need --terrain or --wall, and an edge table needs columns named source and target",
        excerpt(title_));
  }

  void read_letters(std::string_view first_row) {
    const auto unquoted = [](std::string_view row) {
      return row.size() > 2 && row.front() == '"' && row.back() == '"' ? row.substr(1, row.size() - 2) : row;
    };
    const std::size_t title_width = title_.size() - std::ranges::count_if(title_, continues_character);
    if (title_width == unquoted(trim(first_row)).size()) reject_title();
    for (std::optional line = trim(first_row); line; line = input_.next_filled_line()) {
      legend_.add_letters(unquoted(*line));
      end_row();
    }
  }

  void read_fields(std::string_view first_row, char separator) {
    Fields fields(separator);
    const std::size_t title_width = fields.split(title_) ? fields.size() : 0;
    if (!fields.split(first_row)) reject("a quote is out of place");
    if (title_line_ != 0 && title_width == fields.size()) reject_title();
    // A sheet's matrix need not start in its first column.
    std::size_t margin = 0;
    while (margin < fields.size() && fields[margin].empty()) ++margin;

    TableNumbers numbers(input_, separator);
    const std::size_t first_line = input_.line();
    do {
      for (std::size_t i = 0; i < fields.size(); ++i) {
        if (i >= margin) {
          add_field(fields[i], i, numbers);
        } else if (!fields[i].empty()) {
          input_.blame(first_line);
          reject("column {} is empty; it needs a number. If this row and that column are labels, remove them",
                 i + 1);
        }
      }
      end_row();
      if (margin == 0) read_rows_of_letters(separator, fields.size());
    } while (fields.read_row(input_));
    numbers.finish();
  }

  // Takes the coming rows for as long as each field is one known character, which is how most large matrices
  // are. Split into fields, they would take twenty times as long.
  void read_rows_of_letters(char separator, std::size_t width) {
    std::string letters(width, ' ');
    for (;; end_row()) {
      const std::string_view text = input_.peek(2 * width);
      const auto ends_row = [&](std::size_t at) { return text[at] == '\n' || text[at] == '\r'; };
      if (text.size() < 2 * width || !ends_row((2 * width) - 1)) return;
      if (!take_letters(text, separator, letters)) return;
      input_.next_line();
      legend_.add_letters(letters);
    }
  }

  // Without branches, so that the compiler takes many cells at once.
  bool take_letters(std::string_view row, char separator, std::span<char> letters) const {
    const char* __restrict const text = row.data();
    char* __restrict const out = letters.data();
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

  void end_row() {
    // Nothing says how large such a grid is, so a large one has its rows counted before it takes more memory.
    constexpr std::int64_t kLargeGridCells = kMaxGridCells / 64;
    rows_.end_row();
    if (rows_.height() == (kLargeGridCells / rows_.width()) + 1) check_final_size();
  }

  void check_final_size() const {
    const std::unique_ptr<Input> ahead = input_.reopened();
    if (!ahead) return;
    ahead->count_cells(rows_.width() * rows_.height());
    ahead->read_with([&] {
      for (std::int64_t height = rows_.height(); const auto line = ahead->next_line();) {
        if (ahead->line() <= input_.line() || !has_content(*line)) continue;
        check_grid_size(rows_.width(), ++height);
        ahead->count_cells(rows_.width());
      }
    });
  }

  void add_field(std::string_view text, std::size_t column, TableNumbers& numbers) {
    if (text.size() == 1 && legend_.knows(text[0])) {
      legend_.add_letters(text);
    } else if (const auto number = numbers.try_read(text)) {
      legend_.add_number(*number);
    } else {
      const bool could_be_edges = rows_.height() == 0 && column == 0;
      numbers.read(text, could_be_edges ? "the file has no header with source and target, so it is a matrix, "
                                          "but column 1"
                                        : fmt::format("column {}", column + 1));
    }
  }

  Input& input_;
  CellRows rows_;
  Legend legend_;
  std::array<std::uint8_t, 256> is_stray_{};  // whether a character alone in a field is no cell
  std::string title_;                         // the last line above the grid
  std::size_t title_line_ = 0;
  std::string first_title_;
  std::size_t first_title_line_ = 0;
};

}  // namespace

Grid read_text_grid(Input& input, const LoadOptions& options) {
  return TextGridReader(input, options).read();
}

}  // namespace astar::formats
