#include "readers/query_file.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "readers/dimacs.h"
#include "readers/format.h"
#include "readers/table.h"
#include "readers/table_numbers.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

constexpr std::size_t kMaxQueries = 50'000'000;

// Gathers a file's queries, and learns how its lengths are rounded.
class QueryList {
 public:
  QueryList(Input& input, const QueryFound& found) : input_(input), found_(found) {}

  void add(Place from, Place to) {
    if (file_.queries.size() == kMaxQueries)
      fail(Fault::over_limit, "the queries are past the limit of {}", kMaxQueries);
    if (found_) found_(from, to);
    file_.queries.push_back({std::move(from), std::move(to), std::nullopt, input_.line()});
  }

  // Gives the last query a length, which the file spells as `text`.
  void expect(double cost, std::string_view text) {
    if (cost < 0) reject("the expected length {} is negative", cost);
    const std::size_t mark = text.find_first_of(".,");
    const std::size_t decimals = mark == std::string_view::npos ? 0 : text.size() - mark - 1;
    most_decimals_ = std::max(most_decimals_, decimals);
    file_.queries.back().expected = ExpectedCost{cost, decimals == 2 ? kTwoDecimals : 0};
  }

  void set_size(std::int64_t width, std::int64_t height) {
    check_grid_size(width, height);
    if (file_.width != 0 && (width != file_.width || height != file_.height)) {
      reject("this query is for a map of {} x {}, and those above for one of {} x {}", width, height,
             file_.width, file_.height);
    }
    file_.width = static_cast<int>(width);
    file_.height = static_cast<int>(height);
  }

  QueryFile finish() {
    if (file_.queries.empty()) reject("the file is empty: it has no queries");
    // A file of two decimals may print 3.40 as 3.4.
    for (FileQuery& query : file_.queries) {
      if (query.expected && most_decimals_ == 2) query.expected->rounding = kTwoDecimals;
    }
    return std::move(file_);
  }

 private:
  static constexpr double kTwoDecimals = 0.01;

  Input& input_;
  const QueryFound& found_;
  QueryFile file_;
  std::size_t most_decimals_ = 0;
};

// The last `count` words of a line.
std::string_view last_words(std::string_view line, int count) {
  std::size_t start = line.size();
  for (int i = 0; i < count; ++i) {
    while (start > 0 && is_blank(line[start - 1])) --start;
    while (start > 0 && !is_blank(line[start - 1])) --start;
  }
  return line.substr(start);
}

// What follows the line that names the map.
void read_voxel_scenario(Input& input, QueryList& list) {
  while (const auto line = input.next_filled_line()) {
    Words words(*line);
    const auto read_voxel = [&](std::string_view what) {
      const auto read = [&] { return static_cast<double>(words.integer(what)); };
      return Point3{read(), read(), read()};
    };
    const Point3 from = read_voxel("the start");
    list.add(from, read_voxel("the goal"));
    const std::string_view text = Words(words).next();
    list.expect(words.number("the length"), text);
  }
}

void read_scenario(Input& input, QueryList& list) {
  while (const auto line = input.next_filled_line()) {
    if (line->starts_with('#') || lower_case(Words(*line).next()) == "version") continue;
    if (lower_case(*line).ends_with(".3dmap")) return read_voxel_scenario(input, list);
    // Counted from the end, since the map's name may hold spaces.
    if (last_words(*line, 8).size() == line->size()) {
      reject(
          "a scenario's row has bucket, map, width, height, start x and y, goal x and y and length, but this "
          "is {}",
          excerpt(*line));
    }
    Words words(last_words(*line, 7));
    const std::int64_t width = words.integer("the width");
    list.set_size(width, words.integer("the height"));
    const auto read_cell = [&](std::string_view what) {
      return Point{static_cast<double>(words.integer(what)), static_cast<double>(words.integer(what))};
    };
    const Point from = read_cell("the start");
    const Point to = read_cell("the goal");
    list.add(from, to);
    const std::string_view text = words.rest();
    const double length = words.number("the length");
    list.expect(length == 0 && from != to ? kInfinity : length, text);
  }
}

void read_dimacs_queries(Input& input, QueryList& list) {
  DimacsLines lines(input, "p aux sp p2p", 'q', "queries");
  if (lines.problem()) lines.expect(lines.problem()->integer("the number of queries"));
  while (auto words = lines.next_record()) {
    const std::int64_t from = words->integer("the start");
    list.add(std::to_string(from), std::to_string(words->integer("the goal")));
    words->finish();
  }
}

// The columns of the start's x and y, and of the goal's.
std::optional<std::array<ColumnPair, 2>> find_end_points(const Columns& columns) {
  const auto from = columns.find_point({"from", "start", "source", "s"});
  const auto to = columns.find_point({"to", "goal", "target", "end", "g", "t"});
  if (from && to) return {{*from, *to}};
  return columns.find_two_points();
}

Header query_header(Input& input) {
  const auto found = find_header(
      input, [](const Columns& columns) { return columns.find_ends() || find_end_points(columns); });
  if (found) return *found;
  Input lines(NamedBytes{"", input.head()});
  const std::string_view first_row = lines.next_filled_line().value_or("");
  // In "1,2 5,2", the commas are inside the places.
  Words words(first_row);
  const auto commas = std::ranges::count(first_row, ',');
  const bool two_words = !words.next().ends_with(',') && !words.next().empty() && words.rest().empty() &&
                         (commas == 2 || commas == 4) &&
                         first_row.find_first_of(";\t") == std::string_view::npos;
  Header assumed{.separator = two_words ? ' ' : separator_of(first_row).value_or(',')};
  assumed.columns.add("from");
  assumed.columns.add("to");
  return assumed;
}

void read_query_table(Input& input, QueryList& list, GoalColumn goals) {
  const Header header = query_header(input);
  header.pass(input);
  const Columns& columns = header.columns;
  // Beside coordinates, from_name and to_name are only captions.
  const auto points = columns.find_plain_ends() ? std::nullopt : find_end_points(columns);
  const auto ends = columns.find_ends();
  if (columns.find({"via"}))
    reject("the column 'via' cannot be honoured; give stops that all queries share with --via, or rename it");
  const auto length =
      columns.find({"expected", "expectedcost", "expectedlength", "optimallength", "cost", "length"});

  Fields row(header.separator);
  TableNumbers numbers(input, header.separator);
  const auto read_point = [&](ColumnPair pair) {
    return Point{numbers.read(row[pair.first], "x"), numbers.read(row[pair.second], "y")};
  };
  const auto read_name = [&](std::size_t column) {
    if (row[column].empty())
      reject("a query needs two places, from and to, but column {} is empty", column + 1);
    check_name(row[column]);
    return std::string(row[column]);
  };
  while (row.read_row(input)) {
    if (row.size() == 1 && row[0].starts_with('#')) continue;
    const bool may_lack_goal = goals == GoalColumn::optional;
    if (may_lack_goal && ends && columns.size() == 2 && ends->first == 0 && row.size() == 2 &&
        row.width() > 2) {  // "x,y," typed without quotes
      list.add(read_point({0, 1}), "");
      continue;
    }
    if (ends && columns.size() == 2 && row.size() == 4) {  // "x,y" typed without quotes
      list.add(read_point({2 * ends->first, (2 * ends->first) + 1}),
               read_point({2 * ends->second, (2 * ends->second) + 1}));
      continue;
    }
    if (header.lines == 0 && row.size() != 2) {
      reject("a row of {} fields needs a header that names the columns from and to", row.size());
    }
    header.check_width(row);
    if (points) {
      const ColumnPair to = (*points)[1];
      const bool has_goal = !may_lack_goal || !row[to.first].empty() || !row[to.second].empty();
      list.add(read_point((*points)[0]), has_goal ? Place(read_point(to)) : "");
    } else if (ends) {
      list.add(read_name(ends->first),
               may_lack_goal && row[ends->second].empty() ? "" : read_name(ends->second));
    }
    if (length && !row[*length].empty())
      list.expect(numbers.read(row[*length], "the expected length"), row[*length]);
  }
  numbers.finish();
}

QueryFile read_query_file(Input& input, const QueryFound& found, GoalColumn goals) {
  input.begin_text();
  QueryList list(input, found);
  const Format* format = declared_format(input);
  if (format == &kDimacsQueries) {
    read_dimacs_queries(input, list);
  } else if (format == &kScenario && !find_edge_header(input)) {
    read_scenario(input, list);
  } else if (format == nullptr || format == &kScenario || format == &kEdgeTable) {
    read_query_table(input, list, goals);
  } else {
    reject("this is a map's file, not one of queries");
  }
  return list.finish();
}

bool declares_scenario(std::string_view line) {
  Words words(line);
  return lower_case(words.next()) == "version" && to_number(words.rest());
}

AnyMap refuse_as_map(const MapFile& /*file*/) { reject("this is a file of queries, not a map"); }

}  // namespace

const Format kScenario = {.description = "a file of queries",
                          .extensions = ".scen .3dscen",
                          .is_declared_by = declares_scenario,
                          .read = refuse_as_map};

const Format kDimacsQueries = {
    .description = "a file of queries",
    .extensions = ".p2p",
    .is_declared_by = [](std::string_view line) { return DimacsLines::is_problem(line, "p aux sp p2p"); },
    .read = refuse_as_map};

}  // namespace astar::formats

namespace astar {

bool ExpectedCost::agrees_with(double found) const {
  if (cost == kInfinity || found == kInfinity) return cost == found;
  return std::abs(found - cost) <= std::max(rounding, 1e-5 * cost);
}

QueryFile read_queries(const std::string& path, GoalColumn goals) {
  formats::Input input(path);
  return input.read_with([&] { return formats::read_query_file(input, {}, goals); });
}

QueryFile parse_queries(const NamedBytes& file, const QueryFound& found, GoalColumn goals) {
  formats::Input input(file);
  return input.read_with([&] { return formats::read_query_file(input, found, goals); });
}

}  // namespace astar
