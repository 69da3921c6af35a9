#pragma once

#include <cstddef>
#include <string>

#include "clients/cli/arguments.h"
#include "clients/cli/output/notation.h"
#include "readers/query_file.h"
#include "solver/query/result.h"

namespace astar::cli {

// Prints answers to standard output, one line each, in any format.
class AnswerWriter {
 public:
  AnswerWriter(const Arguments& arguments, bool paths);

  // Some formats are nothing without them.
  bool needs_paths() const { return paths_; }
  // Makes room in the text format for these queries' ends.
  void fit(std::span<const FileQuery> queries);

  void write(const Notation& notation, const FileQuery& query, const Result& result);
  // Call it after the last answer.
  void finish() const;

 private:
  void add_text(const Notation& notation, const FileQuery& query, const Result& result);
  void add_arrows(const Notation& notation, const Result& result);
  void add_csv(const Notation& notation, const FileQuery& query, const Result& result);

  Format format_;
  bool paths_;
  bool snaps_;
  bool world_;
  bool has_stops_;
  int place_width_ = 4;
  std::size_t written_ = 0;
  std::string line_;
};

}  // namespace astar::cli
