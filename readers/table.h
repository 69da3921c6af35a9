#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "readers/columns.h"
#include "readers/input.h"

struct csv_parser;

namespace astar::formats {

inline bool has_comment_mark(std::string_view line) { return line.starts_with('#') || line.starts_with('%'); }

// Splits lines into fields, with CSV's quoting. A space as the separator stands for any run of spaces.
class Fields {
 public:
  using CommentTest = std::function<bool(std::string_view line)>;

  explicit Fields(char separator);

  // Reads the next row that has something in it. False at the end of the file.
  bool read_row(Input& input);
  // The same, but also stops at a row of bare separators.
  bool read_any_row(Input& input);
  // From now on, passes the lines that start with # or % and for which `is_comment` holds.
  void skip_comments(CommentTest is_comment) { is_comment_ = std::move(is_comment); }
  // Takes one line as the row. False if its quotes are wrong.
  bool split(std::string_view line);

  // For a row that is made by hand.
  void clear();
  void append(std::string_view field);

  char separator() const { return separator_; }
  // Empty fields at the end of the row do not count.
  std::size_t size() const { return ends_.size(); }
  // The number of fields, with the empty ones at the end.
  std::size_t width() const { return width_; }
  // Empty past the end of the row.
  std::string_view operator[](std::size_t index) const {
    if (index >= ends_.size()) return {};
    const std::size_t start = index == 0 ? 0 : ends_[index - 1];
    return {text_.data() + start, ends_[index] - start};
  }

 private:
  struct Free {
    void operator()(csv_parser* parser) const;
  };

  bool feed(std::string_view line);

  char separator_;
  std::unique_ptr<csv_parser, Free> parser_;
  std::string text_;
  std::vector<std::size_t> ends_;
  std::size_t width_ = 0;
  bool inside_quotes_ = false;
  CommentTest is_comment_;
};

// Whether a line has anything but separators and quotes.
inline bool has_content(std::string_view line) {
  return line.find_first_not_of(" \t,;|\"") != std::string_view::npos;
}

// The separator that a row of data most likely has, if it has any.
std::optional<char> separator_of(std::string_view line);

struct Header {
  Columns columns;
  char separator = ',';
  std::size_t lines = 0;  // up to and including the header, from where the search began

  // Moves the input to the first row of data.
  void pass(Input& input) const;
  // Throws if the row has more fields than there are columns.
  void check_width(const Fields& row) const;
};

// Looks for the header among the next lines, below any titles, without moving the input.
std::optional<Header> find_header(Input& input, const std::function<bool(const Columns&)>& is_wanted);
// The same, for a header that names where edges start and end.
std::optional<Header> find_edge_header(Input& input);

}  // namespace astar::formats
