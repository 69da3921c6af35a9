#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "readers/input.h"
#include "readers/text.h"

namespace astar::formats {

// A file of the 9th DIMACS Challenge: a problem line, then records of one kind, with comments anywhere.
class DimacsLines {
 public:
  // Reads up to the problem line, such as "p aux sp co", and leaves `problem()` at the numbers that follow.
  DimacsLines(Input& input, std::string_view problem);

  // Whether a line is that problem line.
  static bool is_problem(std::string_view line, std::string_view problem);
  Words& problem() { return problem_; }

  // Says what follows: `count` lines that start with `letter`. Errors call them `records`.
  void expect(std::int64_t count, char letter, std::string_view records);
  // The rest of the next record. Nothing at the end of the file, which must be after the last one.
  std::optional<Words> next_record();

 private:
  Input& input_;
  Words problem_{{}};
  std::int64_t count_ = 0;
  std::int64_t seen_ = 0;
  char letter_ = 0;
  std::string_view records_;
};

// Reads a node's number, from 1 to `nodes`, and counts it from 0.
NodeId read_dimacs_node(Words& words, std::int64_t nodes);

}  // namespace astar::formats
