#include <fmt/format.h>

#include "clients/cli/commands/commands.h"
#include "clients/cli/output/notation.h"
#include "clients/cli/text/numbers.h"
#include "clients/cli/text/progress_bar.h"
#include "clients/cli/text/quote.h"
#include "clients/cli/text/table.h"

namespace astar::cli {
namespace {

struct Matrix {
  std::span<const Place> starts;
  std::span<const Place> goals;
  std::vector<std::vector<double>> rows;
  std::uint64_t revision = 0;
};

template <class Items, class Spell>
std::string comma_list(const Items& items, Spell spell) {
  std::string list;
  for (const auto& item : items) list.append(&item == items.data() ? "" : ",").append(spell(item));
  return list;
}

void print_matrix_json(const Matrix& matrix, const OpenMap& map) {
  const auto quote = [](const Place& place) { return json_string(text_of(place)); };
  print(fmt::format(R"({{"from": [{}], "to": [{}]{}, "costs": [)", comma_list(matrix.starts, quote),
                    comma_list(matrix.goals, quote), revision_field(map, matrix.revision)));
  for (const auto& row : matrix.rows)
    print(fmt::format("{}[{}]", &row == matrix.rows.data() ? "" : ",", comma_list(row, json_number)));
  print("]}\n");
}

void print_matrix_csv(const Matrix& matrix) {
  const auto quote = [](const Place& place) { return csv_field(text_of(place)); };
  print(fmt::format("from,{}\n", comma_list(matrix.goals, quote)));
  for (std::size_t row = 0; row < matrix.rows.size(); ++row) {
    print(fmt::format("{},{}\n", quote(matrix.starts[row]), comma_list(matrix.rows[row], csv_number)));
  }
}

void print_matrix_text(const Matrix& matrix, const OpenMap& map) {
  std::vector<Column> columns = {{"from \\ to"}};
  for (const Place& goal : matrix.goals) columns.push_back({text_of(goal), Align::right});
  Table table(std::move(columns));
  for (std::size_t row = 0; row < matrix.rows.size(); ++row) {
    std::vector<std::string> cells = {text_of(matrix.starts[row])};
    for (const double cost : matrix.rows[row]) cells.push_back(cost == kInfinity ? "-" : rounded(cost));
    table.add(std::move(cells));
  }
  const Terminal terminal = Terminal::of(stdout);
  print(table.render(terminal));
  if (map.is_kept()) print(terminal.paint(Tone::faint, fmt::format("revision {}", matrix.revision)) + '\n');
}

Matrix compute_matrix(const Arguments& arguments, const OpenMap& map) {
  Matrix matrix = {arguments.starts, arguments.goals.empty() ? arguments.starts : arguments.goals};
  ProgressBar bar("searching");
  const auto add_row = [&](std::span<const double> costs) {
    matrix.rows.emplace_back(costs.begin(), costs.end());
    bar.show(static_cast<double>(matrix.rows.size()) / static_cast<double>(matrix.starts.size()));
  };
  matrix.revision = map.service().matrix(map.info().name, matrix.starts, matrix.goals, arguments.options,
                                         arguments.threads, add_row);
  return matrix;
}

}  // namespace

int matrix(const Arguments& given) {
  Arguments arguments = given;
  const OpenMap map = OpenMap::from(arguments);
  if (arguments.prepare) map.prepare(arguments);
  const Matrix costs = compute_matrix(arguments, map);
  if (arguments.format == Format::json) {
    print_matrix_json(costs, map);
  } else if (arguments.format == Format::csv) {
    print_matrix_csv(costs);
  } else {
    print_matrix_text(costs, map);
  }
  return kExitYes;
}

}  // namespace astar::cli
