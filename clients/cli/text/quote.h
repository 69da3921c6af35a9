#pragma once

#include <string>
#include <string_view>

namespace astar::cli {

// A CSV field that a spreadsheet will not run as a formula.
std::string csv_field(std::string_view text);
// An exact number, or an empty field for infinity.
std::string csv_number(double number);

}  // namespace astar::cli
