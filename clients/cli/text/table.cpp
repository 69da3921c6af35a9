#include "clients/cli/text/table.h"

#include <algorithm>
#include <utility>

namespace astar::cli {

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)), widths_(columns_.size()) {
  std::vector<std::string> titles(columns_.size());
  std::ranges::transform(columns_, titles.begin(), &Column::title);
  add(std::move(titles));
}

void Table::add(std::vector<std::string> row) {
  for (std::size_t column = 0; column < row.size(); ++column) {
    row[column] = printable(row[column]);
    widths_[column] = std::max(widths_[column], display_width(row[column]));
  }
  rows_.push_back(std::move(row));
}

std::string Table::render(const Terminal& terminal) const {
  std::string text;
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths_[column] - display_width(row[column]), ' ');
      line += columns_[column].align == Align::left ? row[column] + padding : padding + row[column];
      line += "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += text.empty() ? terminal.paint(Tone::strong, line) : line;
    text += '\n';
  }
  return text;
}

}  // namespace astar::cli
