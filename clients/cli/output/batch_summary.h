#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "clients/cli/text/terminal.h"
#include "readers/query_file.h"
#include "solver/query/result.h"

namespace astar::cli {

// Totals over a batch, and how its answers compare with the lengths in its file. The clock starts with it.
class BatchSummary {
 public:
  explicit BatchSummary(std::string file);

  void add(const FileQuery& query, const Result& result);
  // Whether an answer that is guaranteed optimal differs from its expected length.
  bool has_contradiction() const { return contradicting_ > 0; }
  std::string render(const Terminal& terminal) const;

 private:
  std::string render_comparison(const Terminal& terminal) const;

  std::string file_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::size_t answered_ = 0;
  std::array<std::size_t, static_cast<int>(Outcome::limit_reached) + 1> outcomes_{};
  std::uint64_t expanded_ = 0;
  double micros_ = 0;
  MethodInfo last_method_;
  std::set<std::string> methods_;

  std::size_t compared_ = 0;
  std::size_t agreeing_ = 0;
  std::size_t contradicting_ = 0;
  std::vector<std::string> first_contradictions_;
};

}  // namespace astar::cli
