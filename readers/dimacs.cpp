#include "readers/dimacs.h"

#include <algorithm>

#include "readers/graph_limits.h"
#include "readers/readers.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

// What follows the keywords in a line that starts with them.
std::optional<Words> after_keywords(std::string_view line, std::string_view keywords) {
  Words words(line);
  for (Words wanted(keywords); !wanted.rest().empty();) {
    if (lower_case(words.next()) != wanted.next()) return std::nullopt;
  }
  return words;
}

}  // namespace

DimacsLines::DimacsLines(Input& input, std::string_view problem) : input_(input) {
  while (const auto line = input.next_filled_line()) {
    if (const auto numbers = after_keywords(*line, problem)) {
      problem_ = *numbers;
      return;
    }
    const std::string letter = lower_case(Words(*line).next());
    if (letter.size() == 1 && is_letter(letter[0]) && letter != "c") break;
  }
  reject("the line '{}', with the file's counts, must come before the data", problem);
}

bool DimacsLines::is_problem(std::string_view line, std::string_view problem) {
  return after_keywords(line, problem).has_value();
}

void DimacsLines::expect(std::int64_t count, char letter, std::string_view records) {
  problem_.finish();
  if (count < 0) reject("the number of {} is negative", records);
  count_ = count;
  letter_ = letter;
  records_ = records;
}

std::optional<Words> DimacsLines::next_record() {
  while (const auto line = input_.next_filled_line()) {
    const char letter = to_lower(line->front());
    if (letter == 'c') continue;
    if (letter != letter_)
      reject("expected a line that starts with '{}' and found {}", letter_, excerpt(*line));
    if (++seen_ > count_) reject("the file has more than the {} {} that it declares", count_, records_);
    return Words(line->substr(1));
  }
  if (seen_ < count_) reject("the file ends after {} of its {} {}", seen_, count_, records_);
  return std::nullopt;
}

NodeId read_dimacs_node(Words& words, std::int64_t nodes) {
  const std::int64_t number = words.integer("a node");
  if (number < 1 || number > nodes)
    reject("there is no node {}: they are numbered from 1 to {}", number, nodes);
  return static_cast<NodeId>(number - 1);
}

Graph read_dimacs(Input& input, const LoadOptions& options, const std::optional<NodeFile>& nodes) {
  DimacsLines lines(input, "p sp");
  const std::int64_t node_count = lines.problem().integer("the number of nodes");
  NodeNames names = NodeNames::numbered(node_count, 1);
  const std::int64_t arc_count = lines.problem().integer("the number of arcs");
  check_arc_count(arc_count);
  lines.expect(arc_count, 'a', "arcs");

  std::vector<Arc> arcs;
  arcs.reserve(std::min<std::int64_t>(arc_count, 1 << 20));  // the count is only a claim
  while (auto words = lines.next_record()) {
    const NodeId tail = read_dimacs_node(*words, node_count);
    const NodeId head = read_dimacs_node(*words, node_count);
    const double weight = words->number("the weight");
    words->finish();
    check_weight(weight);
    arcs.push_back({tail, head, weight});
    if (options.undirected) arcs.push_back({head, tail, weight});
  }
  input.blame(0);
  if (!nodes) return {std::move(names), arcs};
  std::vector<Point> points = nodes->points_for(names);
  return {std::move(names), arcs, nodes->coordinates, std::move(points)};
}

}  // namespace astar::formats
