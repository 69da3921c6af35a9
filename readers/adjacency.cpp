#include "readers/adjacency.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "readers/edge_rows.h"
#include "readers/graph_limits.h"
#include "readers/grid_title.h"
#include "readers/name_list.h"
#include "readers/node_file.h"
#include "readers/table.h"
#include "readers/table_numbers.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

bool is_entry(std::string_view field) {
  std::string text(field);
  std::ranges::replace(text, ',', '.');
  return is_missing(field) || field == "-" || to_number(text);
}

// Reads up to the first row. A line of words is a title unless the line below it is as wide, or one wider.
Fields first_adjacency_row(Input& input, Titles& titles, LoadOptions& options) {
  while (const auto next_line = input.next_line()) {
    const std::string line(*next_line);
    if (std::ranges::any_of(line, is_letter)) titles.read(line, input.line());
    options.undirected |= says_undirected(line).value_or(false);
    const auto separator = separator_of(line);
    if (!separator || line.starts_with('#')) continue;
    Fields row(*separator);
    if (!row.split(line) || row.size() == 0) continue;
    if (is_entry(row[0]) && is_entry(row[row.size() - 1])) return row;
    Input below = input.preview(kHeadBytes + std::min(32 * line.size(), kMaxLineBytes));
    Fields next(*separator);
    const bool fits = next.split(below.next_filled_line().value_or("")) && next.width() - row.width() <= 1;
    if (fits && row.size() > 1 && is_entry(next[next.width() - 1])) return row;
  }
  reject("the file has no rows of an adjacency matrix");
}

class AdjacencyReader {
 public:
  explicit AdjacencyReader(const MapFile& file)
      : file_(file),
        input_(file.input),
        options_(file.options),
        row_(first_adjacency_row(input_, titles_, options_)),
        numbers_(input_, row_.separator()),
        arcs_(options_) {}

  Graph read() {
    read_labels();
    std::vector<bool> has_row(size_);
    std::size_t count = 0;
    for (bool more = names_.size() == 0 || row_.read_any_row(input_); more;
         more = row_.read_any_row(input_)) {
      // Without labels, a row of empty entries is a node with no way out.
      if (row_.size() == 0 && (margin_ > 0 || count == size_)) continue;
      if (count == size_)
        reject("an adjacency matrix is square, but this has more rows than its {} columns", size_);
      const std::size_t tail = margin_ > 0 ? node_of_row() : count;
      if (has_row[tail]) reject("two rows are called {}", excerpt(row_[0]));
      has_row[tail] = true;
      ++count;
      read_entries(tail);
      input_.count_cells(size_);
    }
    if (count < size_)
      reject("an adjacency matrix is square, but this has {} rows and {} columns", count, size_);
    numbers_.finish();
    titles_.check(input_, [&](double entry) { return arcs_.is_no_arc(entry); }, "--wall");
    const auto count_of_nodes = static_cast<std::int64_t>(size_);
    return place_graph(
        file_, names_.size() > 0 ? NodeNames::listed(names_.take()) : NodeNames::numbered(count_of_nodes, 0),
        arcs_.arcs());
  }

 private:
  void read_labels() {
    size_ = row_.width();
    bool has_words = false;
    for (std::size_t i = 0; i < size_; ++i) has_words |= !is_entry(row_[i]);
    Fields next(row_.separator());
    Input below = input_.preview(kMaxLineBytes);
    if (!next.split(below.next_filled_line().value_or(""))) reject("a quote is out of place in the next row");
    const bool lacks_corner = next.size() == size_ + 1;
    if (lacks_corner || !is_entry(next[0]) || ((has_words || row_[0].empty()) && numbers_label_rows())) {
      margin_ = 1;
    } else if (!has_words && !counts_columns()) {
      return;
    }
    for (std::size_t i = lacks_corner ? 0 : margin_; i < row_.size(); ++i) {
      if (row_[i].empty()) reject("column {} has no label", i + 1);
      const std::size_t before = names_.size();
      if (names_.number_of(row_[i]) != before) reject("two columns are called {}", excerpt(row_[i]));
    }
    size_ = names_.size();
    if (size_ == 0) reject("the first row has no labels");
  }

  // Whether the first column has the first row's fields, each once. So may a symmetric matrix with an empty
  // corner, but then the rest of its diagonal is empty too.
  bool numbers_label_rows() {
    NameList above;
    for (std::size_t i = 1; i < row_.size(); ++i) {
      if (row_[i].empty() || above.number_of(row_[i]) != i - 1) return false;
    }
    Input below = input_.preview(kMaxLineBytes);
    Fields next(row_.separator());
    bool has_diagonal = false;
    for (std::size_t i = 1; const auto line = below.next_line();) {
      if (!next.split(*line) || next.size() == 0) continue;
      if (!above.contains(next[0])) return false;
      has_diagonal |= !is_missing(next[i++]);
    }
    if (has_diagonal || row_[1] == "0" || !row_[0].empty()) return true;
    reject(
        "the first row and column may be labels or weights; in the corner, write a word if they are labels, "
        "or else 0");
  }

  // Whether the first row is 0, 1, 2 and so on, above a whole square.
  bool counts_columns() {
    for (std::size_t i = 0; i < size_; ++i) {
      if (row_[i] != std::to_string(i)) return false;
    }
    Input below = input_.preview(kMaxLineBytes);
    std::size_t rows = 0;
    while (below.next_filled_line()) ++rows;
    return rows != size_ - 1;
  }

  NodeId node_of_row() {
    if (!names_.contains(row_[0])) reject("the row is called {}, but no column is", excerpt(row_[0]));
    return names_.number_of(row_[0]);
  }

  void read_entries(std::size_t tail) {
    if (row_.size() > margin_ + size_ || row_.width() < margin_ + size_) {
      reject("the row has {} entries, but the matrix is {} wide", row_.width() - margin_, size_);
    }
    for (std::size_t head = 0; head < size_; ++head) {
      const std::string_view text = row_[margin_ + head];
      std::optional<double> entry = numbers_.try_read(text);
      if (entry && tail != head) titles_.note(*entry);
      if (!entry && (is_missing(text) || text == "-")) entry = kNotANumber;
      arcs_.add(tail, head,
                entry ? *entry : numbers_.read(text, fmt::format("column {}", margin_ + head + 1)));
    }
  }

  const MapFile& file_;
  Input& input_;
  Titles titles_;
  LoadOptions options_;  // with what the titles add
  Fields row_;
  TableNumbers numbers_;
  AdjacencyArcs arcs_;
  NameList names_;          // empty without labels
  std::size_t margin_ = 0;  // the fields before a row's entries
  std::size_t size_ = 0;
};

}  // namespace

AdjacencyArcs::AdjacencyArcs(const LoadOptions& options)
    : undirected_(options.undirected),
      guesses_zero_(options.wall.empty()),
      no_arc_(to_number(guesses_zero_ ? "0" : trim(options.wall))) {
  if (!no_arc_ && lower_case(options.wall) != "none")
    reject("--wall is {}; give the number that means no arc, or none", excerpt(options.wall));
}

bool AdjacencyArcs::is_no_arc(double entry) const {
  return std::isnan(entry) || entry == kInfinity || entry == no_arc_;
}

void AdjacencyArcs::add(std::size_t row, std::size_t column, double entry) {
  if (row != column) {
    seen_zero_ |= entry == 0;
    seen_other_gap_ |= std::isnan(entry) || entry == kInfinity;
  }
  if (guesses_zero_ && seen_zero_ && seen_other_gap_) {
    reject(
        "the matrix marks missing arcs with inf or with nothing, and also has a 0 off its diagonal; give "
        "--wall 0 "
        "if that is no arc either, or --wall none if it is an arc that costs nothing");
  }
  if (is_no_arc(entry) || (row == column && entry == 0)) return;
  if (entry < 0) reject("the weight {} is negative; if it means no arc, give --wall {}", entry, entry);
  append_edge(arcs_, {static_cast<NodeId>(row), static_cast<NodeId>(column), entry},
              undirected_ && row != column);
}

// Only words prove it, since a grid may have the same numbers above it and at its left.
bool looks_like_adjacency_matrix(Input& input) {
  Input lines(NamedBytes{"", input.head()});
  const std::string first(lines.next_line().value_or(""));
  const auto separator = separator_of(first);
  if (!separator) return false;
  Fields labels(*separator);
  Fields row(*separator);
  if (!labels.split(first) || labels.size() < 3 || (!labels[0].empty() && is_entry(labels[0]))) return false;
  for (std::size_t i = 1; i < std::min<std::size_t>(labels.size(), 4); ++i) {
    if (!row.split(lines.next_filled_line().value_or("")) || row[0] != labels[i] || is_entry(row[0]))
      return false;
    if (row[0] == labels[i - 1] || std::ranges::none_of(row[0], is_letter) || row.width() != labels.width())
      return false;
    for (std::size_t column = 1; column < row.size(); ++column) {
      if (!is_entry(row[column])) return false;
    }
  }
  return true;
}

const Format kAdjacencyMatrix = {
    .description = "an adjacency matrix",
    .options = "format nodes coordinates undirected wall",
    .read = [](const MapFile& file) -> AnyMap { return AdjacencyReader(file).read(); }};

}  // namespace astar::formats
