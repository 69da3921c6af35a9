#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "readers/cell_rows.h"
#include "readers/read_map.h"

namespace astar::formats {

// What the letters and numbers of a grid mean, given the `wall` and `terrain` options. It adds their cells to
// `rows`. While a grid has shown only the numbers 0 and 1, they are floor and wall.
class Legend {
 public:
  Legend(CellRows& rows, const LoadOptions& options);

  // Whether the character stands for a cell.
  bool knows(char letter) const;
  // One cell for each character.
  void add_letters(std::string_view letters);
  void add_number(double number);

 private:
  double& cost_of(char letter) { return costs_[static_cast<unsigned char>(letter)]; }
  void price(std::string_view terrain);
  void leave_zeros_and_ones();
  [[noreturn]] void reject_zero() const;

  CellRows& rows_;
  std::array<double, 256> costs_{};          // 0 for a digit or an unknown letter
  std::array<double, 256> checked_costs_{};  // of the characters that have come, and cannot change meaning
  CellRows::PlainLetters plain_letters_{};
  CellRows::PlainLetters plain_digits_{};  // while there are only zeros and ones
  std::optional<double> wall_number_;
  bool wall_is_given_;
  bool only_zeros_and_ones_;
  bool seen_zero_ = false;
  bool seen_cost_ = false;
};

}  // namespace astar::formats
