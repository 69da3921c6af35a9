#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "readers/input.h"
#include "readers/text.h"
#include "solver/map/node.h"

namespace astar::formats {

// A file of the 9th DIMACS Challenge: a problem line, then records of one kind, with comments anywhere. Other
// programs write the records alone.
class DimacsLines {
 public:
  // Reads up to the problem line, such as "p aux sp co", or else the first record. Records start with
  // `letter`, and errors call them `records`.
  DimacsLines(Input& input, std::string_view problem, char letter, std::string_view records);

  // Whether a line is that problem line.
  static bool is_problem(std::string_view line, std::string_view problem);
  // The numbers in the problem line, if there is one.
  std::optional<Words>& problem() { return problem_; }

  // Ends the problem line, and says how many records it has declared.
  void expect(std::int64_t count);
  // The rest of the next record. Nothing at the end of the file, which must be after the last one.
  std::optional<Words> next_record();

 private:
  Input& input_;
  char letter_;
  std::string_view records_;
  std::optional<Words> problem_;
  std::optional<Words> first_record_;
  std::optional<std::int64_t> count_;
  std::int64_t seen_ = 0;
};

// Reads the numbers of nodes. They count from 1, unless one of them is 0.
class DimacsNodes {
 public:
  explicit DimacsNodes(std::optional<std::int64_t> declared_count) : declared_count_(declared_count) {}

  // The number as the file gives it.
  NodeId read(Words& words);
  std::uint32_t first() const { return seen_zero_ ? 0 : 1; }

 private:
  std::optional<std::int64_t> declared_count_;
  std::int64_t highest_ = 0;
  bool seen_zero_ = false;
};

}  // namespace astar::formats
