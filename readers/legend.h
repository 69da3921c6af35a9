#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "readers/cell_rows.h"
#include "readers/class_recorder.h"
#include "readers/grid_title.h"
#include "readers/load_options.h"

namespace astar::formats {

// What the letters and numbers of a grid mean, given the options. It adds their cells to `rows`. While a grid
// has shown only the numbers 0 and 1, they are floor and wall.
class Legend {
 public:
  Legend(Input& input, CellRows& rows, const LoadOptions& options, Titles titles = {});

  Titles& titles() { return titles_; }

  // Whether the character stands for a cell.
  bool knows(char letter) const;
  bool is_wall(char letter) const { return cost_of(letter) == kInfinity; }
  // Whether the options let the number 0 stand beside costs.
  bool allows_zero_among_costs() const;
  void make_spaces_floor();
  // Says that a grid of nothing but ones is floor, not wall.
  void expect_costs() { ones_alone_are_floor_ = true; }

  // One cell for each character.
  void add_letters(std::string_view letters);
  // NaN is an unknown cell.
  void add_number(double number) {
    if (std::isnan(number)) return add_unknown();
    classes_.note_number(number);
    add_cell_numbered(number);
  }
  void add_unknown() { add_beside_numbers(unknown_cost_); }

  // Call it after the last row. Throws if the meaning of 0 is in doubt, or a title gives a number another.
  void finish();
  // Finishes too.
  Grid build(Moves moves);

 private:
  static constexpr double kNoMeaning = -1;

  // A letter that can name a cell, for as long as it has come at most once.
  struct Letter {
    char letter;
    std::optional<NodeId> cell;
  };

  double cost_of(char letter) const { return costs_[static_cast<unsigned char>(letter)]; }
  void set_cost(char letter, double cost);
  void price(std::string_view terrain);
  void find_lettered_cells(std::string_view letters);
  void add_letter(std::string_view rest_of_row);
  void add_cell_numbered(double number);
  void add_arrow(Arrow arrow);
  void add_beside_numbers(double cost);
  void leave_zeros_and_ones();
  std::string advice_on_zero() const;

  Input& input_;
  CellRows& rows_;
  const LoadOptions& options_;
  Titles titles_;
  ClassRecorder classes_;
  double unknown_cost_;
  std::optional<double> wall_number_;
  bool zero_is_a_cost_;
  std::map<double, double> priced_numbers_;
  std::array<double, 256> costs_{};          // of letters
  std::array<double, 256> checked_costs_{};  // of the characters that have come, and cannot change meaning
  CellRows::PlainLetters plain_letters_{};
  CellRows::PlainLetters plain_digits_{};  // while there are only zeros and ones
  std::vector<Letter> letters_;
  std::array<Arrow, 256> arrows_{};  // by letter
  std::vector<ArrowChange> one_way_;

  bool only_zeros_and_ones_;
  bool ones_alone_are_floor_ = false;
  std::vector<bool> not_numbers_;  // by cell, while there are only ones: those that keep their cost
  bool seen_zero_ = false;
  bool seen_minus_one_ = false;
  bool seen_other_wall_ = false;
  double lowest_cost_ = kInfinity;  // among the numbers that are costs
  double highest_cost_ = 0;
  std::optional<std::size_t> line_of_doubt_;  // where 0 first stood beside what contradicts it
};

}  // namespace astar::formats
