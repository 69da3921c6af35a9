#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace astar::cli {

enum class Tone : std::uint8_t { strong, faint, good, doubtful, bad };

// Empty when the variable is not set.
std::string_view environment(const char* name);

// What a stream can show. A file or a pipe gets a fixed size and no escape codes.
struct Terminal {
  static Terminal of(std::FILE* stream);

  std::string paint(Tone tone, std::string_view text) const;

  bool interactive = false;
  bool colour = false;
  bool true_colour = false;
  int columns = 100;
  int rows = 56;
};

// Writes to standard output. Throws if that fails, so that a full disk is never taken for success.
void print(std::string_view text);
void flush_output();
// One line on standard error, under the program's name.
void complain(std::string_view message);

// Users' text with its control characters spelled out, so that it cannot steer the terminal.
std::string printable(std::string_view text);
// The columns that text takes up.
int display_width(std::string_view text);

}  // namespace astar::cli
