#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "readers/table.h"
#include "solver/kinds/graph/graph.h"

namespace astar::formats {

// Which way an edge may be travelled.
enum class Flow : std::uint8_t {
  forwards,
  backwards,
  both,
  street,      // both, but the table may have another row for the way back
  reversible,  // one way at a time, and the table does not say which
};

// The columns of an edge table that say which way each row goes: `oneway` and its kin.
class DirectionColumns {
 public:
  DirectionColumns(Input& input, const Columns& columns, ColumnPair ends);

  // Nothing if the row does not say. Throws for a value with no known meaning, unless `is_optional`.
  std::optional<Flow> read(const Fields& row, bool is_optional);
  // Call it after the last row. Throws if the column's values could follow either of two conventions.
  void finish() const;
  bool has(std::size_t column) const { return column == flag_ || column == heading_; }

 private:
  std::optional<Flow> read_flag(const Fields& row, std::string_view text, bool is_optional);
  void note(std::optional<std::size_t>& first_line) const { first_line = first_line.value_or(input_.line()); }

  Input& input_;
  const Columns& columns_;
  std::optional<std::size_t> flag_;  // says yes or no
  bool yes_is_one_way_ = true;
  bool is_about_streets_ = true;
  std::optional<std::size_t> heading_;  // may say "both" or "backward", or something else altogether
  std::optional<std::size_t> type_;
  std::optional<std::size_t> junction_;

  // The first lines with values whose meaning depends on the others.
  std::optional<std::size_t> capital_t_or_f_;
  std::optional<std::size_t> letter_n_;
  std::optional<std::size_t> heading_number_;
  bool seen_b_ = false;
  bool seen_ft_ = false;
  bool seen_other_heading_ = false;
};

// The two-way streets of a table. Each gets its way back, unless the table lists them twice.
class TwoWayStreets {
 public:
  // `street` tells apart the streets between the same two nodes, where the table can.
  void add(std::size_t arc, std::uint32_t street) { rows_.push_back({static_cast<ArcId>(arc), street}); }
  // Puts each way back straight after its way there.
  // Returns which arc each now comes from, or nothing if it has added none.
  std::vector<std::size_t> add_ways_back(std::vector<Arc>& arcs) const;

 private:
  struct Row {
    ArcId arc;
    std::uint32_t street;
  };

  std::vector<Row> rows_;
};

}  // namespace astar::formats
