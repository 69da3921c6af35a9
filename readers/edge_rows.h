#pragma once

#include <string>

#include "readers/format.h"
#include "readers/table.h"

namespace astar::formats {

// The rows of an edge table, with names for their columns even where the file has no header. Such a file's
// columns are called 1, 2 and so on, followed by the keys of any dictionaries that NetworkX has written.
class EdgeRows {
 public:
  // Passes the titles and the header.
  EdgeRows(Input& input, const LoadOptions& options);
  EdgeRows(const EdgeRows&) = delete;
  EdgeRows& operator=(const EdgeRows&) = delete;

  const Columns& columns() const { return header_.columns; }
  ColumnPair ends() const { return ends_; }
  char separator() const { return header_.separator; }
  // Whether the columns have only their positions for names.
  bool is_bare() const { return is_bare_; }
  // Whether the lines above the table say that every edge goes both ways.
  bool is_undirected() const { return is_undirected_; }

  // Null at the end of the file.
  const Fields* next();

 private:
  void make_up_header();
  bool is_comment_below_header(std::string_view line) const;
  void read_title(std::string_view title);
  void split_with_dictionary(std::string_view line);

  Input& input_;
  Header header_;
  ColumnPair ends_{0, 1};
  bool is_bare_ = false;
  bool has_dictionaries_ = false;
  bool is_undirected_ = false;
  bool says_direction_ = false;
  Fields row_{','};
};

// Nothing if a title calls the graph neither directed nor undirected.
std::optional<bool> says_undirected(std::string_view title);
// The columns that the `columns` option names.
std::optional<ColumnPair> find_chosen_ends(const Columns& columns, std::string_view chosen);
// Whether a column's key is one that a weight goes by.
bool names_a_weight(std::string_view key);

}  // namespace astar::formats
