#include <fmt/format.h>

#include "clients/cli/commands/commands.h"
#include "clients/cli/output/notation.h"
#include "clients/cli/text/numbers.h"
#include "clients/cli/text/progress_bar.h"
#include "clients/cli/text/quote.h"
#include "clients/cli/text/table.h"
#include "json/answers.h"

namespace astar::cli {
namespace {

template <class Items, class Spell>
std::string comma_list(const Items& items, Spell spell) {
  std::string list;
  for (const auto& item : items) list.append(&item == items.data() ? "" : ",").append(spell(item));
  return list;
}

void print_matrix_csv(const Matrix& matrix) {
  const auto quote = [](const Place& place) { return csv_field(text_of(place)); };
  print(fmt::format("from,{}\n", comma_list(matrix.goals, quote)));
  for (std::size_t row = 0; row < matrix.starts.size(); ++row) {
    print(fmt::format("{},{}\n", quote(matrix.starts[row]), comma_list(matrix.row(row), csv_number)));
  }
}

void print_matrix_text(const Matrix& matrix, const OpenMap& map) {
  std::vector<Column> columns = {{"from \\ to"}};
  for (const Place& goal : matrix.goals) columns.push_back({text_of(goal), Align::right});
  Table table(std::move(columns));
  for (std::size_t row = 0; row < matrix.starts.size(); ++row) {
    std::vector<std::string> cells = {text_of(matrix.starts[row])};
    for (const double cost : matrix.row(row)) cells.push_back(cost == kInfinity ? "-" : rounded(cost));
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
    matrix.costs.insert(matrix.costs.end(), costs.begin(), costs.end());
    bar.show(static_cast<double>(matrix.costs.size()) /
             static_cast<double>(matrix.starts.size() * matrix.goals.size()));
  };
  matrix.revision = map.service().matrix(map.info().name, matrix.starts, matrix.goals, arguments.options,
                                         arguments.threads, add_row);
  return matrix;
}

}  // namespace

int matrix(const Arguments& given) {
  Arguments arguments = given;
  OpenMap map = OpenMap::from(arguments);
  if (arguments.prepare) map.prepare(arguments);
  const Matrix costs = compute_matrix(arguments, map);
  if (arguments.format == Format::json) {
    LongText out = {print};
    write_json(out, Notation(map, arguments.options.world), costs);
    out.flush();
  } else if (arguments.format == Format::csv) {
    print_matrix_csv(costs);
  } else {
    print_matrix_text(costs, map);
  }
  return kExitYes;
}

}  // namespace astar::cli
