#pragma once

#include <string>
#include <string_view>

namespace astar::cli {

// A JSON string, quotes included.
std::string json_string(std::string_view text);
// The shortest digits that read back as the same number.
std::string exact_number(double number);
void append_number(std::string& out, double number);
// The same, or null for infinity.
std::string json_number(double number);
// A CSV field that a spreadsheet will not run as a formula.
std::string csv_field(std::string_view text);
// An exact number, or an empty field for infinity.
std::string csv_number(double number);

}  // namespace astar::cli
