#include "readers/edge_rows.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include "readers/python_dict.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

std::optional<std::string_view> next_edge_line(Input& input) {
  auto line = input.next_filled_line();
  while (line && (has_comment_mark(*line) || !has_content(*line))) line = input.next_filled_line();
  return line;
}

// Where the attributes start in a line that NetworkX's write_edgelist has written.
std::size_t dictionary_start(std::string_view line) {
  return line.ends_with('}') ? std::min(line.find("{'"), line.find("{}")) : std::string_view::npos;
}

char edge_separator(std::string_view line) {
  const std::size_t dictionary = dictionary_start(line);
  return dictionary > 0 && dictionary < line.size() ? line[dictionary - 1] : separator_of(line).value_or(' ');
}

// Without a header, a line is a title only if it cannot be a faulty row like `row`, which comes later.
bool is_title_above(std::string_view line, std::string_view row) {
  const auto width_of = [](std::string_view text, char separator) {
    Fields fields(separator);
    return fields.split(text) ? fields.size() : 0;
  };
  const char separator = edge_separator(row);
  const std::size_t width = width_of(row, separator);
  if (dictionary_start(line) != std::string_view::npos || std::ranges::none_of(line, is_letter)) return false;
  if (separator == ' ')
    return width_of(line, ' ') == 1 || (width_of(line, ' ') > width + 1 && !is_digit(line.back()));
  return width_of(line, separator) == 1 &&
         (width_of(line, edge_separator(line)) != width || !is_digit(line.back()));
}

// Reads up to the first row of a list that has no header, and returns it.
std::optional<std::string_view> pass_list_titles(Input& lines) {
  constexpr int kLinesToTry = 8;
  std::string later_row;
  Input ahead = lines.preview();
  for (int i = 0; const auto line = i < kLinesToTry ? next_edge_line(ahead) : std::nullopt; ++i)
    later_row = *line;
  auto line = next_edge_line(lines);
  while (line && *line != later_row && is_title_above(*line, later_row)) line = next_edge_line(lines);
  return line;
}

// pandas numbers the columns of a frame that has no names for them. That row is no edge if it has an empty
// corner, or if the rows below have words for nodes, or weights that are all written as floats, as in "4.0".
bool numbers_the_columns(std::string_view first_row, Input& below) {
  if (first_row.starts_with(",0,1")) return true;
  if (first_row != "0,1" && first_row != "0,1,2") return false;
  bool only_words = true;
  bool only_floats = true;
  bool has_whole_float = false;
  std::size_t rows = 0;
  Fields row(',');
  for (auto line = next_edge_line(below); line && row.split(*line); line = next_edge_line(below), ++rows) {
    only_words &= !to_number(row[0]) && !to_number(row[1]);
    only_floats &= row[2].find('.') != std::string_view::npos;
    has_whole_float |= row[2].ends_with(".0");
  }
  return rows > 0 && (only_words || (only_floats && has_whole_float));
}

// Nodes may be called u and v, or start and end. Their row is no header if only rows like it stand above it,
// and either it has a number or the file is known to be a list of edges. As the first row, it is an edge if
// it has a number and its names come again below.
bool is_edge_among_edges(Input& input, const Header& header, bool is_list) {
  bool has_number = false;
  for (std::size_t i = 0; i < header.columns.size(); ++i)
    has_number |= to_number(header.columns.name(i)).has_value();
  Input lines = input.preview();
  Fields row(header.separator);
  std::size_t rows_above = 0;
  auto line = next_edge_line(lines);
  for (; line && lines.line() < header.lines; line = next_edge_line(lines)) {
    if (!row.split(*line) || row.size() != header.columns.size()) return false;
    ++rows_above;
  }
  if (rows_above > 0) return has_number || is_list;
  const bool is_in_comment = lines.line() > header.lines;
  if (is_in_comment || (!has_number && !(is_list && header.columns.size() == 2))) return false;

  const auto [tail, head] = header.columns.find_ends().value_or(ColumnPair{});
  const std::array ends = {header.columns.name(tail), header.columns.name(head)};
  for (line = next_edge_line(lines); line; line = next_edge_line(lines)) {
    // Files that have been joined repeat their header.
    if (!row.split(*line) || (row[tail] == ends[0] && row[head] == ends[1])) continue;
    if (std::ranges::count(ends, row[tail]) + std::ranges::count(ends, row[head]) == 0) continue;
    if (has_number) return true;
    input.blame(header.lines);
    reject(
        "{} and {} also name nodes below; give --columns {},{} if this row is a header, or --columns 1,2 if "
        "it is an edge",
        excerpt(ends[0]), excerpt(ends[1]), header.columns.key(tail), header.columns.key(head));
  }
  return false;
}

// A list without a header may start with the counts of its nodes and edges, or have pandas' index at its
// left. Either would pass for edges. Most lists show within a few rows that they have neither.
void refuse_counts_and_index(Input& input, std::size_t titles, char separator) {
  Input lines = input.preview();
  for (std::size_t i = 0; i < titles; ++i) lines.next_line();
  Fields row(separator);
  std::optional<double> nodes;
  std::optional<double> edges;
  bool has_index = separator != ' ';
  bool is_chain = true;  // 0 to 1, 1 to 2 and so on also counts in its first column
  double rows = 0;
  for (auto line = next_edge_line(lines); line && row.split(*line); line = next_edge_line(lines), ++rows) {
    const auto tail = to_number(row[0]);
    const auto head = to_number(row[1]);
    if (rows == 0 && row.size() == 2) std::tie(nodes, edges) = std::pair(tail, head);
    if (rows > 0 && !(tail && head && std::max(tail, head) <= nodes && rows <= edges)) edges.reset();
    has_index &= tail == rows && row.size() >= 3;
    is_chain &= head == rows + 1;
    if (!edges && !has_index) return;
  }
  input.blame(titles + 1);
  // Of a long file, only the start has been read.
  constexpr double kEnoughRows = 1000;
  if (edges && rows > 2 && (edges == rows - 1 || rows > kEnoughRows))
    reject(
        "the first row could be the counts of nodes and edges; remove it, or give --columns 1,2 if it is an "
        "edge");
  if (has_index && !is_chain && rows > 3) {
    reject(
        "the first column counts the rows, as pandas' index does; remove it, or give --columns 1,2 if it "
        "holds nodes");
  }
  input.blame(0);
}

// SNAP's "# Directed graph: ..." and "# Nodes: 5 Edges: 7", and KONECT's "% sym unweighted".
bool announces_edges(std::string_view comment) {
  const std::vector<std::string> words = words_of_prose(comment.substr(0, 200));
  if (words.size() < 2) return false;
  return (is_among(words[0], "directed undirected") && is_among(words[1], "graph network")) ||
         (is_among(words[0], "sym asym bip") && comment.starts_with('%')) ||
         (words.size() >= 4 && words[0] == "nodes" && words[2] == "edges");
}

// "Bonn,Trier,4" cannot be a row of cells, unless the options give letters a meaning.
bool has_named_ends(Input& lines, std::string_view first_row, const LoadOptions& options) {
  if (!options.terrain.empty() || !options.wall.empty()) return false;
  constexpr int kRowsToTry = 20;
  Fields row(edge_separator(first_row));
  bool has_no_cell = false;
  std::optional line = first_row;
  for (int tried = 0; line && tried < kRowsToTry; ++tried, line = next_edge_line(lines)) {
    if (!row.split(*line) || row.size() != 3 || row[2].empty() || !is_digit(row[2][0])) return false;
    for (const std::string_view name : {row[0], row[1]}) {
      if (is_missing(name) || to_number(name) || !(is_letter(name[0]) || (name[0] & 0x80) != 0)) return false;
      has_no_cell |= !is_among(name, "G S O T W");
    }
  }
  return has_no_cell;
}

}  // namespace

std::optional<ColumnPair> find_chosen_ends(const Columns& columns, std::string_view chosen) {
  const std::size_t comma = chosen.find(',');
  const auto tail = columns.find_named(trim(chosen.substr(0, comma)));
  const auto head = columns.find_named(trim(chosen.substr(comma + 1)));
  if (!tail || !head || tail == head) return std::nullopt;
  return ColumnPair{*tail, *head};
}

bool names_a_weight(std::string_view key) {
  static constexpr std::array<std::string_view, 7> kMeasures = {"weight", "cost",       "length",  "distance",
                                                                "dist",   "traveltime", "duration"};
  const auto is_unit = [](std::string_view text) {
    return text.empty() ||
           is_among(text, "m km mi ft miles meters metres s sec seconds min minutes h hours ms cm");
  };
  if (key.starts_with("time")) return is_unit(key.substr(4));
  if (key == "w" || key == "km" || (key.size() > 4 && is_unit(key))) return true;
  return std::ranges::any_of(kMeasures, [&](std::string_view measure) {
    return key.starts_with(measure) && is_unit(key.substr(measure.size()));
  });
}

// The first such word decides, since SNAP goes on to say what a graph was made from.
std::optional<bool> says_undirected(std::string_view title) {
  const std::vector<std::string> words = words_of_prose(title.substr(0, 1000));
  const auto said = std::ranges::find_if(
      words, [](const std::string& word) { return is_among(word, "directed undirected"); });
  if (said == words.end()) return std::nullopt;
  return (*said == "undirected") != (said != words.begin() && is_among(*(said - 1), "not non"));
}

EdgeRows::EdgeRows(Input& input, const LoadOptions& options) : input_(input) {
  const std::string& chosen = options.columns;
  if (!chosen.empty() && std::ranges::count(chosen, ',') != 1)
    reject("--columns is {}; give two names, as in --columns from,to", excerpt(chosen));
  const auto find_ends = [&](const Columns& columns) {
    return chosen.empty() ? columns.find_ends() : find_chosen_ends(columns, chosen);
  };
  // In a row of data, "1" and "2" are nodes and not the names of columns.
  const bool by_position = !chosen.empty() && chosen.find_first_not_of("0123456789, ") == std::string::npos;
  auto found = find_header(
      input, [&](const Columns& columns) { return !by_position && find_ends(columns).has_value(); });
  const bool is_list = !options.format.empty() || declared_format(input) == &kEdgeTable;
  if (found && chosen.empty() && is_edge_among_edges(input, *found, is_list)) found.reset();
  if (found) {
    header_ = *found;
  } else {
    make_up_header();
    if (is_bare_ && chosen.empty()) refuse_counts_and_index(input, header_.lines, separator());
  }
  const auto ends = find_ends(header_.columns);
  if (!ends && !chosen.empty()) {
    Input lines = input.preview();
    reject("--columns is {}, but no header has those two columns; the first row is {}", excerpt(chosen),
           excerpt(next_edge_line(lines).value_or("")));
  }
  if (ends && (found || !chosen.empty())) ends_ = *ends;
  for (std::size_t i = 1; i <= header_.lines; ++i) {
    const std::string_view line = input.next_line().value_or("");
    if (!found || i < header_.lines) read_title(line);
  }
  row_ = Fields(header_.separator);
  row_.skip_comments([this, has_header = found.has_value()](std::string_view line) {
    return !has_header || is_comment_below_header(line);
  });
}

// A node may be called "#1", and a street "# 3 Road".
bool EdgeRows::is_comment_below_header(std::string_view line) const {
  if (line.size() < 2 || !is_blank(line[1])) return false;
  Fields row(separator());
  if (separator() == ' ' || !row.split(line) || row.width() != columns().size()) return true;
  if (ends_.first == 0 || ends_.second == 0 || row[ends_.first] == columns().name(ends_.first)) return true;
  reject("{} could be a row or a comment; put its first field in quotes, or remove the line", excerpt(line));
}

void EdgeRows::make_up_header() {
  Input lines(NamedBytes{"", input_.head()});
  const auto first_row = pass_list_titles(lines);
  if (!first_row) reject("the file has no edges");
  header_.lines = lines.line() - 1;
  header_.separator = edge_separator(*first_row);
  has_dictionaries_ = dictionary_start(*first_row) != std::string_view::npos;
  is_bare_ = !has_dictionaries_;
  Fields first(header_.separator);
  const std::size_t width = is_bare_ && first.split(*first_row) ? first.size() : 0;
  for (std::size_t i = 1; i <= std::max<std::size_t>(width, 2); ++i) header_.columns.add(std::to_string(i));
  if (const std::string row(*first_row); is_bare_ && numbers_the_columns(row, lines)) {
    input_.blame(header_.lines + 1);
    reject(
        "{} looks like pandas' column numbers, and not an edge; write names there, as in {}source,target{}",
        excerpt(row), row.starts_with(',') ? "," : "", row.ends_with('1') ? "" : ",weight");
  }
  if (is_bare_) return;

  constexpr std::size_t kMostColumns = 200;
  Input rows = input_.preview();
  while (const auto line = next_edge_line(rows)) {
    const std::size_t start = dictionary_start(*line);
    if (start == std::string_view::npos) continue;
    for (const auto& [key, value] : split_python_dict(line->substr(start))) {
      if (header_.columns.size() < kMostColumns && !header_.columns.find_named(key)) header_.columns.add(key);
    }
  }
}

void EdgeRows::read_title(std::string_view title) {
  const std::vector<std::string> words = words_of_prose(title.substr(0, 1000));
  const bool is_konect = title.starts_with('%') && !words.empty();
  if (is_konect && words[0] == "bip")
    reject("the graph is bipartite, so its two columns number different nodes; give them different names");
  if (is_konect && words[0] == "sym") is_undirected_ = true;
  const std::optional<bool> undirected = says_undirected(title);
  if (says_direction_ || !undirected) return;
  says_direction_ = true;
  is_undirected_ = *undirected;
}

const Fields* EdgeRows::next() {
  if (has_dictionaries_) {
    const auto line = next_edge_line(input_);
    if (line) split_with_dictionary(*line);
    return line ? &row_ : nullptr;
  }
  while (row_.read_row(input_)) {
    if (row_.size() == 1 && row_[0].starts_with('#')) continue;
    if (is_bare_ && row_.size() > columns().size())
      reject("the row has {} fields, but the first row has {}", row_.size(), columns().size());
    header_.check_width(row_);
    return &row_;
  }
  return nullptr;
}

void EdgeRows::split_with_dictionary(std::string_view line) {
  const std::size_t start = dictionary_start(line);
  if (start == std::string_view::npos || !row_.split(line.substr(0, start)) || row_.size() != 2)
    reject("expected two nodes and a dictionary, as in the first row, and found {}", excerpt(line));
  std::vector<std::string_view> values(columns().size());
  // NetworkX takes 1 for an edge that has no weight.
  if (const auto weight = columns().find({"weight"})) values[*weight] = "1";
  for (const auto& [key, value] : split_python_dict(line.substr(start))) {
    if (const auto column = columns().find_named(key)) {
      values[*column] = value;
    } else if (names_a_weight(Columns::key_of(key))) {
      reject("this edge has a {}, but the first edges have none", excerpt(key));
    }
  }
  for (std::size_t i = 2; i < values.size(); ++i) row_.append(values[i]);
}

bool looks_like_edge_table(Input& input, const LoadOptions& options) {
  if (!options.columns.empty() || find_edge_header(input)) return true;
  Input lines = input.preview();
  while (const auto line = lines.next_filled_line()) {
    if (!has_comment_mark(*line)) {
      return dictionary_start(*line) != std::string_view::npos || has_named_ends(lines, *line, options);
    }
    if (announces_edges(*line)) return true;
  }
  return false;
}

}  // namespace astar::formats
