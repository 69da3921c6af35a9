#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "clients/cli/text/terminal.h"

namespace astar::cli {

enum class Align : std::uint8_t { left, right };

struct Column {
  std::string title;
  Align align = Align::left;
};

// Columns for people to read. Titles and cells may hold users' text.
class Table {
 public:
  explicit Table(std::vector<Column> columns);

  void add(std::vector<std::string> row);
  std::string render(const Terminal& terminal) const;

 private:
  std::vector<Column> columns_;
  std::vector<int> widths_;
  std::vector<std::vector<std::string>> rows_;  // the titles first
};

}  // namespace astar::cli
