// NIST's Matrix Market exchange format, as SciPy's mmwrite and the SuiteSparse collection have it.

#include <algorithm>
#include <vector>

#include "readers/graph_limits.h"
#include "readers/node_file.h"
#include "readers/number_array.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

// Network Repository's files have one percent sign.
bool declares_matrix_market(std::string_view line) {
  return line.starts_with('%') && is_among(lower_case(Words(line).next()), "%%matrixmarket %matrixmarket");
}

class MatrixMarketReader {
 public:
  explicit MatrixMarketReader(const MapFile& file) : file_(file), input_(file.input) {}

  AnyMap read() {
    const std::string_view banner = input_.require_line("its banner");
    if (!declares_matrix_market(banner))
      reject("expected '%%MatrixMarket matrix' and found {}", excerpt(banner));
    Words words(banner);
    words.next();
    words.expect("matrix");
    const auto choose = [&](std::string_view choices) {
      std::string word = lower_case(words.next());
      if (!is_among(word, choices))
        reject("a matrix that is {} is not read; it must be one of: {}", excerpt(word), choices);
      return word;
    };
    const bool is_sparse = choose("coordinate array") == "coordinate";
    has_values_ = choose("real double integer unsigned-integer pattern") != "pattern";
    is_symmetric_ = choose("general symmetric") == "symmetric";

    Words size = next_entry("its size");
    const std::int64_t rows = size.integer("the number of rows");
    const std::int64_t columns = size.integer("the number of columns");
    if (rows != columns && (is_sparse || is_symmetric_))
      reject("the matrix has {} rows and {} columns, but a graph's is square", rows, columns);
    if (is_sparse) return read_sparse(rows, size.integer("the number of entries"));
    size.finish();
    return read_dense(rows, columns);
  }

 private:
  Words next_entry(std::string_view what) {
    for (;;) {
      if (const std::string_view line = input_.require_line(what); !line.starts_with('%')) return Words(line);
    }
  }

  void expect_no_more() {
    while (const auto line = input_.next_filled_line()) {
      if (!line->starts_with('%')) reject("the file has more entries than it declares");
    }
  }

  Graph read_sparse(std::int64_t nodes, std::int64_t count) {
    check_options(file_.options, "a sparse matrix", "format nodes coordinates undirected");
    if (table_kind(file_.options) == TableKind::matrix) reject("a sparse matrix is read only as a graph");
    NodeNames names = NodeNames::numbered(nodes, 1);
    check_arc_count(count);
    std::vector<Arc> arcs;
    std::vector<std::pair<NodeId, NodeId>> places;
    for (std::int64_t i = 0; i < count; ++i) {
      Words words = next_entry("its last entry");
      const auto read_node = [&](std::string_view what) {
        const std::int64_t number = words.integer(what);
        if (number < 1 || number > nodes) reject("{} is {}; it must be from 1 to {}", what, number, nodes);
        return static_cast<NodeId>(number - 1);
      };
      const Arc arc{read_node("the row"), read_node("the column"),
                    has_values_ ? words.number("the weight") : 1};
      words.finish();
      append_edge(arcs, arc, (is_symmetric_ || file_.options.undirected) && arc.tail != arc.head);
      if (has_values_) places.emplace_back(arc.tail, arc.head);
    }
    expect_no_more();
    std::ranges::sort(places);
    if (const auto twice = std::ranges::adjacent_find(places); twice != places.end()) {
      input_.blame(0);
      reject("row {}, column {} has two entries, which could be added up or be two arcs; keep one",
             twice->first + 1, twice->second + 1);
    }
    return place_graph(file_, std::move(names), arcs);
  }

  // The entries come column by column. A symmetric matrix has only those from the diagonal down.
  AnyMap read_dense(std::int64_t rows, std::int64_t columns) {
    check_grid_size(columns, rows);
    std::vector<double> entries;
    while (std::ssize(entries) < (is_symmetric_ ? rows * (rows + 1) / 2 : rows * columns)) {
      Words words = next_entry("its last entry");
      if (is_missing(words.rest())) {
        entries.push_back(kNotANumber);
      } else {
        entries.push_back(words.number("an entry"));
        words.finish();
      }
      input_.count_cells(1);
    }
    expect_no_more();
    input_.blame(0);
    const auto read_row = [&](std::int64_t row, std::span<double> numbers) {
      for (std::int64_t column = 0; column < columns; ++column) {
        const auto [low, high] = std::minmax(row, column);
        numbers[column] =
            entries[is_symmetric_ ? (low * rows) - (low * (low + 1) / 2) + high : (column * rows) + row];
      }
    };
    const TableKind usual = rows == columns ? TableKind::adjacency : TableKind::matrix;
    return read_number_array(file_, {rows, columns, table_kind(file_.options).value_or(usual), 1, read_row});
  }

  const MapFile& file_;
  Input& input_;
  bool has_values_ = true;
  bool is_symmetric_ = false;
};

}  // namespace

const Format kMatrixMarket = {.description = "a Matrix Market file",
                              .options = kNumberArrayOptions,
                              .extensions = ".mtx",
                              .is_declared_by = declares_matrix_market,
                              .read = [](const MapFile& file) { return MatrixMarketReader(file).read(); }};

}  // namespace astar::formats
