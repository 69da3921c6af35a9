#include "readers/legend.h"

#include <algorithm>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {

Legend::Legend(CellRows& rows, const LoadOptions& options)
    : rows_(rows), wall_is_given_(!options.wall.empty()), only_zeros_and_ones_(options.wall.empty()) {
  for (const char floor : {'.', 'G', 'S'}) cost_of(floor) = 1;
  for (const char wall : {'@', '#', 'O', 'T', 'W'}) cost_of(wall) = kInfinity;
  price(options.terrain);
  wall_number_ = to_number(trim(options.wall));
  if (wall_is_given_ && !wall_number_) {
    if (options.wall.size() != 1) reject("--wall is {}; give a number or one letter", excerpt(options.wall));
    cost_of(options.wall[0]) = kInfinity;
  }
  plain_letters_.fill(2);
  plain_digits_.fill(2);
  plain_digits_['0'] = 0;
  plain_digits_['1'] = 1;
  for (std::size_t letter = 0; letter < costs_.size(); ++letter) {
    if (costs_[letter] == 1) plain_letters_[letter] = 0;
    if (costs_[letter] == kInfinity) plain_letters_[letter] = 1;
  }
}

void Legend::price(std::string_view terrain) {
  while (!trim(terrain).empty()) {
    const std::string_view entry = trim(terrain.substr(0, terrain.find(',')));
    terrain.remove_prefix(std::min(terrain.find(','), terrain.size() - 1) + 1);
    const std::size_t equals = entry.find('=', 1);
    const std::string_view letter = trim(entry.substr(0, equals));
    const auto cost =
        equals == std::string_view::npos ? std::nullopt : to_number(trim(entry.substr(equals + 1)));
    if (letter.size() != 1 || !cost || *cost <= 0) {
      reject("--terrain has {}; give letters and positive costs, such as S=3,W=8 (inf is a wall)",
             excerpt(entry));
    }
    cost_of(letter[0]) = *cost;
    if (is_digit(letter[0])) only_zeros_and_ones_ = false;
  }
}

bool Legend::knows(char letter) const {
  return is_digit(letter) || costs_[static_cast<unsigned char>(letter)] != 0;
}

void Legend::add_letters(std::string_view letters) {
  if (letters.size() > 1 &&
      rows_.try_add_plain(letters, only_zeros_and_ones_ ? plain_digits_ : plain_letters_)) {
    seen_zero_ |= only_zeros_and_ones_ && letters.find('0') != std::string_view::npos;
    return;
  }
  if (letters.size() > 1 && rows_.try_add_weighted(letters, checked_costs_)) return;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    double& checked = checked_costs_[static_cast<unsigned char>(letters[i])];
    if (const double cost = cost_of(letters[i]); cost != 0) {
      if (only_zeros_and_ones_) leave_zeros_and_ones();
      rows_.add(cost);
      checked = cost;
    } else if (is_digit(letters[i])) {
      const double number = letters[i] - '0';
      add_number(number);
      if (!only_zeros_and_ones_) checked = number == wall_number_ ? kInfinity : number;
    } else {
      std::size_t bytes = 1;
      while (i + bytes < letters.size() && continues_character(letters[i + bytes])) ++bytes;
      reject(
          "{} in column {} is no cell: use '.' for floor, '@' or '#' for a wall or a digit for a cost, or "
          "give the letter a meaning with --terrain or --wall",
          excerpt(letters.substr(i, bytes)), rows_.x() + 1);
    }
  }
}

void Legend::add_number(double number) {
  if (only_zeros_and_ones_) {
    if (number == 0 || number == 1) {
      seen_zero_ |= number == 0;
      rows_.add(number == 0 ? 1 : kInfinity);
      return;
    }
    leave_zeros_and_ones();
  }
  if (number == wall_number_ || number < 0 || number == kInfinity) {
    rows_.add(kInfinity);
    return;
  }
  // Beside a wall that the user has named, 0 is floor, as long as no number is a cost.
  (number == 0 ? seen_zero_ : seen_cost_) = true;
  if (seen_zero_ && (seen_cost_ || !wall_is_given_)) reject_zero();
  rows_.add(number == 0 ? 1 : number);
}

void Legend::leave_zeros_and_ones() {
  if (seen_zero_) reject_zero();
  only_zeros_and_ones_ = false;
  rows_.open_all();
}

void Legend::reject_zero() const {
  if (wall_is_given_)
    reject("the grid has a 0 among its costs, which must be positive; --wall 0 makes it a wall");
  reject(
      "the grid has a 0 and holds more than 0 and 1, so its walls are in doubt; say which number is the "
      "wall, "
      "as in --wall 0");
}

}  // namespace astar::formats
