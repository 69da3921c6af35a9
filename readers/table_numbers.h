#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "readers/input.h"

namespace astar::formats {

// Reads the numbers of one table, with a point or a comma as the decimal mark. "1.234" and "1,234" may also
// be thousands, so they stand only where the separator or the table's other numbers settle it.
class TableNumbers {
 public:
  TableNumbers(Input& input, char separator) : input_(input), separator_(separator) {}

  std::optional<double> try_read(std::string_view text);
  // Throws for what is no number. Errors call the field `what`.
  double read(std::string_view text, std::string_view what);
  // Call it after the last row. Throws if a number is still in doubt.
  void finish() const;

 private:
  struct Mark {
    bool is_decimal = false;  // proved by some number, such as 2.5
    std::string doubtful;     // the first number that could be thousands
    std::size_t doubtful_line = 0;
  };

  void note(Mark& mark, std::string_view text, std::size_t position) const;

  Input& input_;
  char separator_;
  Mark point_;
  Mark comma_;
};

}  // namespace astar::formats
