#include "readers/dimacs.h"

#include <algorithm>
#include <utility>

#include "readers/format.h"
#include "readers/graph_limits.h"
#include "readers/name_list.h"
#include "readers/node_file.h"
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

// With no count, the nodes are those that the arcs have, so that a few large numbers take little memory.
NodeNames renumber_ends(std::vector<Arc>& arcs, std::uint32_t first) {
  NodeId highest = first;
  for (const Arc& arc : arcs) highest = std::max({highest, arc.tail, arc.head});
  if (highest <= (4 * arcs.size()) + 1024) {
    for (Arc& arc : arcs) arc = {arc.tail - first, arc.head - first, arc.weight};
    return NodeNames::numbered(std::int64_t{highest} - first + 1, first);
  }
  NameList names;
  for (Arc& arc : arcs) {
    arc = {names.number_of(std::to_string(arc.tail)), names.number_of(std::to_string(arc.head)), arc.weight};
  }
  return NodeNames::listed(names.take());
}

AnyMap read_dimacs(const MapFile& file) {
  DimacsLines lines(file.input, "p sp", 'a', "arcs");
  std::optional<std::int64_t> node_count;
  std::vector<Arc> arcs;
  if (auto& problem = lines.problem()) {
    node_count = problem->integer("the number of nodes");
    NodeNames::numbered(*node_count, 1);  // refuses a count past the limit
    const std::int64_t arc_count = problem->integer("the number of arcs");
    check_arc_count(arc_count);
    lines.expect(arc_count);
    arcs.reserve(std::min<std::int64_t>(arc_count, 1 << 20));  // the count is only a claim
  }
  DimacsNodes nodes(node_count);
  while (auto words = lines.next_record()) {
    const NodeId tail = nodes.read(*words);
    const NodeId head = nodes.read(*words);
    const double weight = words->number("the weight");
    words->finish();
    append_edge(arcs, {tail, head, weight}, file.options.undirected);
  }
  if (!node_count) {
    NodeNames names = renumber_ends(arcs, nodes.first());
    return place_graph(file, std::move(names), arcs);
  }
  for (Arc& arc : arcs) arc = {arc.tail - nodes.first(), arc.head - nodes.first(), arc.weight};
  return place_graph(file, NodeNames::numbered(*node_count, nodes.first()), arcs);
}

// Any problem line, so that one of another problem is named as such.
bool declares_dimacs(std::string_view line) {
  if (DimacsLines::is_problem(line, "p sp")) return true;
  Words words(line);
  return words.next() == "p" && is_among(words.next(), "edge col max min asn tw cnf") &&
         to_integer(words.next());
}

}  // namespace

DimacsLines::DimacsLines(Input& input, std::string_view problem, char letter, std::string_view records)
    : input_(input), letter_(letter), records_(records) {
  while (const auto line = input.next_filled_line()) {
    problem_ = after_keywords(*line, problem);
    if (problem_) return;
    const std::string first = lower_case(Words(*line).next());
    if (first.size() != 1 || !is_letter(first[0]) || first == "c") continue;
    if (first == "p")
      reject("{} is another of DIMACS's problems; this file needs '{}'", excerpt(*line), problem);
    if (first[0] != letter) break;
    first_record_ = Words(line->substr(1));
    return;
  }
  reject("expected the line '{}', or {} in lines that start with '{}'", problem, records, letter);
}

bool DimacsLines::is_problem(std::string_view line, std::string_view problem) {
  return after_keywords(line, problem).has_value();
}

void DimacsLines::expect(std::int64_t count) {
  if (problem_) problem_->finish();
  if (count < 0) reject("the number of {} is negative", records_);
  count_ = count;
}

std::optional<Words> DimacsLines::next_record() {
  if (first_record_) return std::exchange(first_record_, std::nullopt);
  while (const auto line = input_.next_filled_line()) {
    const char letter = to_lower(line->front());
    if (letter == 'c') continue;
    if (letter == 'p' && !count_) reject("the line with the file's counts must come before the data");
    if (letter != letter_)
      reject("expected a line that starts with '{}' and found {}", letter_, excerpt(*line));
    if (count_ && ++seen_ > *count_)
      reject("the file has more than the {} {} that it declares", *count_, records_);
    return Words(line->substr(1));
  }
  if (count_ && seen_ < *count_) reject("the file ends after {} of its {} {}", seen_, *count_, records_);
  return std::nullopt;
}

NodeId DimacsNodes::read(Words& words) {
  const std::int64_t number = words.integer("a node");
  const std::int64_t count = declared_count_.value_or(kNoNode - 1);
  if (number == 0 && highest_ < count) seen_zero_ = true;
  if (number < first() || number >= count + first()) {
    reject("there is no node {}: they are numbered from {} to {}", number, first(), count + first() - 1);
  }
  highest_ = std::max(highest_, number);
  return static_cast<NodeId>(number);
}

bool looks_like_dimacs_arcs(Input& input) {
  Input lines(NamedBytes{"", input.head()});
  while (const auto line = lines.next_filled_line()) {
    Words words(*line);
    const std::string_view first = words.next();
    if (first != "c")
      return first == "a" && to_integer(words.next()) && to_integer(words.next()) && to_number(words.rest());
  }
  return false;
}

const Format kDimacs = {.description = "a DIMACS graph",
                        .options = "nodes coordinates undirected",
                        .extensions = ".gr",
                        .is_declared_by = declares_dimacs,
                        .read = read_dimacs};

}  // namespace astar::formats
