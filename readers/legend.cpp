#include "readers/legend.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {

Legend::Legend(Input& input, CellRows& rows, const LoadOptions& options, Titles titles)
    : input_(input),
      rows_(rows),
      options_(options),
      titles_(std::move(titles)),
      classes_(rows),
      unknown_cost_(unknown_cost(options)),
      wall_number_(to_number(trim(options.wall))),
      zero_is_a_cost_(lower_case(options.wall) == "none"),
      only_zeros_and_ones_(options.wall.empty()) {
  costs_.fill(kNoMeaning);
  plain_letters_.fill(2);
  plain_digits_.fill(2);
  plain_digits_['0'] = 0;
  plain_digits_['1'] = 1;
  for (const char floor : {'.', 'G', 'S'}) set_cost(floor, 1);
  for (const char wall : {'@', '#', 'O', 'T', 'W'}) set_cost(wall, kInfinity);
  // A letter that the options give another meaning is no arrow.
  for (const char letter : kArrowLetters) {
    costs_[letter] = 1;
    arrows_[letter] = parse_arrow({&letter, 1});
  }
  price(options.terrain);
  if (!options.wall.empty() && !wall_number_ && !zero_is_a_cost_) {
    if (options.wall.size() != 1)
      reject("--wall is {}; give a number, one letter or none", excerpt(options.wall));
    set_cost(options.wall[0], kInfinity);
  }
  for (char letter = '!'; letter <= '~'; ++letter) {
    const bool is_named = options.letters.find(letter) != std::string::npos && !is_digit(letter) &&
                          std::string_view(",;|\"").find(letter) == std::string_view::npos;
    if (is_named && !knows(letter)) set_cost(letter, 1);
    if (is_named || (is_letter(letter) && knows(letter))) letters_.push_back({letter});
  }
}

void Legend::set_cost(char letter, double cost) {
  const auto code = static_cast<unsigned char>(letter);
  costs_[code] = cost;
  arrows_[code] = Arrow::none;
  plain_letters_[code] = cost == 1 ? 0 : 2;
  if (cost == kInfinity) plain_letters_[code] = 1;
}

void Legend::price(std::string_view terrain) {
  const Pricing pricing(terrain);
  for (const auto& [name, price] : pricing.prices()) {
    const auto number = to_number(name);
    if (name.size() != 1 && !number)
      reject("--terrain names {}, but the classes of this map are single letters and numbers", excerpt(name));
    classes_.declare(name, price.cost);
    if (name.size() == 1) set_cost(name[0], price.cost);
    if (!number) continue;
    priced_numbers_[*number] = price.cost;
    only_zeros_and_ones_ = false;
  }
}

bool Legend::knows(char letter) const { return is_digit(letter) || cost_of(letter) != kNoMeaning; }

bool Legend::allows_zero_among_costs() const {
  return zero_is_a_cost_ || wall_number_ == 0 || priced_numbers_.contains(0) ||
         (!options_.wall.empty() && !priced_numbers_.empty());
}

void Legend::make_spaces_floor() { set_cost(' ', 1); }

void Legend::find_lettered_cells(std::string_view letters) {
  if (letters.size() == 1 && is_digit(letters[0])) return;
  std::erase_if(letters_, [&](Letter& sought) {
    const std::size_t at = letters.find(sought.letter);
    if (at == std::string_view::npos) return false;
    if (sought.cell || letters.rfind(sought.letter) != at) return true;
    sought.cell = cell_at(static_cast<int>(rows_.x() + at), static_cast<int>(rows_.height()));
    return false;
  });
}

void Legend::add_letters(std::string_view letters) {
  find_lettered_cells(letters);
  classes_.note_letters(letters);
  if (letters.size() > 1 && (titles_.say_nothing() || !only_zeros_and_ones_) &&
      rows_.try_add_plain(letters, only_zeros_and_ones_ ? plain_digits_ : plain_letters_)) {
    seen_zero_ |= only_zeros_and_ones_ && letters.find('0') != std::string_view::npos;
    return;
  }
  if (letters.size() > 1 && rows_.try_add_weighted(letters, checked_costs_)) return;
  for (; !letters.empty(); letters.remove_prefix(1)) add_letter(letters);
}

void Legend::add_letter(std::string_view rest_of_row) {
  const char letter = rest_of_row[0];
  double& checked = checked_costs_[static_cast<unsigned char>(letter)];
  if (const Arrow arrow = arrows_[static_cast<unsigned char>(letter)]; arrow != Arrow::none) {
    add_arrow(arrow);
  } else if (const double cost = cost_of(letter); cost != kNoMeaning) {
    // A start or a goal may be marked among zeros and ones. Any other letter shows that they are no maze.
    const bool is_mark = letter == 'S' || letter == 'G' || options_.letters.find(letter) != std::string::npos;
    if (only_zeros_and_ones_ && !is_mark) leave_zeros_and_ones();
    add_beside_numbers(cost);
    if (!only_zeros_and_ones_) checked = cost;
  } else if (is_digit(letter)) {
    const double number = letter - '0';
    add_cell_numbered(number);
    if (!only_zeros_and_ones_) checked = number == wall_number_ ? kInfinity : number;
  } else {
    std::size_t bytes = 1;
    while (bytes < rest_of_row.size() && continues_character(rest_of_row[bytes])) ++bytes;
    reject(
        "{} in column {} is no cell: use '.' for floor, '@' or '#' for a wall or a digit for a cost, or give "
        "the letter a meaning with --terrain or --wall",
        excerpt(rest_of_row.substr(0, bytes)), rows_.x() + 1);
  }
}

void Legend::add_beside_numbers(double cost) {
  if (only_zeros_and_ones_ && !seen_zero_) {
    not_numbers_.resize(rows_.cell_count());
    not_numbers_.push_back(true);
    ones_alone_are_floor_ = true;
  }
  rows_.add(cost);
}

void Legend::add_arrow(Arrow arrow) {
  const Rectangle cell{static_cast<int>(rows_.x()), static_cast<int>(rows_.height())};
  ArrowChange* last = one_way_.empty() ? nullptr : &one_way_.back();
  if (last != nullptr && last->arrow == arrow && last->area.y == cell.y &&
      last->area.x + last->area.width == cell.x) {
    ++last->area.width;
  } else {
    one_way_.push_back({cell, arrow});
  }
  add_beside_numbers(1);
}

void Legend::add_cell_numbered(double number) {
  if (!titles_.say_nothing() && number != wall_number_ && !priced_numbers_.contains(number))
    titles_.note(number);
  if (only_zeros_and_ones_) {
    if (number == 0 || number == 1) {
      seen_zero_ |= number == 0;
      return rows_.add(number == 0 ? 1 : kInfinity);
    }
    leave_zeros_and_ones();
  }
  if (const auto priced = priced_numbers_.find(number); priced != priced_numbers_.end()) {
    return rows_.add(priced->second);
  }
  if (number == wall_number_ || number < 0 || number == kInfinity) {
    (number == -1 ? seen_minus_one_ : seen_other_wall_) = true;
    // Where a positive number is the wall, as in an occupancy grid, -1 marks what is unknown.
    return rows_.add(number == -1 && wall_number_ > 0 ? unknown_cost_ : kInfinity);
  }
  if (zero_is_a_cost_) return rows_.add(std::abs(number));
  if (number == 0) {
    seen_zero_ = true;
  } else {
    lowest_cost_ = std::min(lowest_cost_, number);
    highest_cost_ = std::max(highest_cost_, number);
  }
  // Beside a wall that the user has named, 0 is floor, as long as no number is a cost.
  if (seen_zero_ && !line_of_doubt_ && (highest_cost_ > 0 || options_.wall.empty()))
    line_of_doubt_ = input_.line();
  rows_.add(number == 0 ? 1 : number);
}

void Legend::leave_zeros_and_ones() {
  only_zeros_and_ones_ = false;
  if (seen_zero_) line_of_doubt_ = input_.line();
  if (rows_.open_all(not_numbers_)) lowest_cost_ = highest_cost_ = 1;
}

// The advice waits for the whole grid, since which option is right depends on all the numbers in it.
std::string Legend::advice_on_zero() const {
  // Pricing 0 alone would turn the walls of such a grid into floor.
  if (lowest_cost_ == 1 && highest_cost_ == 1 && (seen_other_wall_ || !options_.wall.empty()))
    return "if 0 is floor and 1 is a wall, give --terrain 0=1,1=inf; if both are costs, give --wall none";
  if (!options_.wall.empty()) {
    return fmt::format("--wall none makes 0 a cost, and --terrain prices any number, as in 0=1,{}=inf",
                       wall_number_.value_or(9));
  }
  if (seen_minus_one_ && highest_cost_ == 0) return "if -1 is the wall and 0 is floor, give --wall -1";
  if (seen_minus_one_ && lowest_cost_ == highest_cost_) {
    return fmt::format(
        "for an occupancy grid, where 0 is free, {0} is occupied and -1 is unknown, give --wall {0}",
        highest_cost_);
  }
  if (seen_minus_one_ && highest_cost_ == 100) {
    return "for an occupancy grid, price its numbers with --terrain, as in 0=1,100=inf";
  }
  if (seen_minus_one_ || seen_other_wall_) {
    return "if 0 is a cost, give --wall none; otherwise price the numbers with --terrain, as in 0=1";
  }
  if (lowest_cost_ == highest_cost_ && highest_cost_ != 1) {
    return fmt::format("say with --wall which of 0 and {} is the wall, or give --wall none if both are costs",
                       highest_cost_);
  }
  return "if the other numbers are costs, give --wall 0 where 0 is a wall or --wall none where it is a cost; "
         "if "
         "they are kinds of cell, price them with --terrain, as in 0=1,1=inf";
}

void Legend::finish() {
  if (only_zeros_and_ones_ && !seen_zero_ && ones_alone_are_floor_) leave_zeros_and_ones();
  const auto is_wall = [&](double number) {
    return number < 0 || number == kInfinity || (number == 1 && only_zeros_and_ones_);
  };
  titles_.check(input_, is_wall, "--wall or --terrain");
  if (line_of_doubt_) {
    const bool could_be_graph =
        options_.format.empty() && (rows_.width() <= 3 || rows_.width() == rows_.height());
    input_.blame(*line_of_doubt_);
    reject("the grid has a 0 and holds more than 0 and 1, so its walls are in doubt: {}{}", advice_on_zero(),
           could_be_graph ? ". If this is a graph, give --format edges or --format adjacency instead" : "");
  }
}

Grid Legend::build(Moves moves) {
  finish();
  Grid grid = rows_.build(moves);
  classes_.give_to(grid);
  grid.add_passages(std::move(one_way_), {});
  for (const auto& [letter, cell] : letters_) {
    if (cell) grid.name_cell(letter, *cell);
  }
  return grid;
}

}  // namespace astar::formats
