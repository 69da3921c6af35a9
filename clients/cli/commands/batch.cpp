#include <fmt/format.h>

#include <utility>

#include "clients/cli/commands/commands.h"
#include "clients/cli/output/answer_writer.h"
#include "clients/cli/output/batch_summary.h"
#include "clients/cli/service/choose.h"
#include "clients/cli/text/progress_bar.h"
#include "json/geojson.h"
#include "readers/maze_cases.h"
#include "solver/fail.h"
#include "solver/kinds/hex/hex_grid.h"

namespace astar::cli {
namespace {

// Takes a batch's answers as they come, and shows them, the progress and the summary.
class BatchReport {
 public:
  BatchReport(const Arguments& arguments, std::span<const FileQuery> queries)
      : arguments_(arguments),
        queries_(queries),
        writer_(arguments, arguments.paths),
        summary_(arguments.file) {
    if (!arguments.quiet) writer_.fit(queries);
  }

  bool needs_paths() const { return !arguments_.quiet && writer_.needs_paths(); }

  void add(OpenMap& map, std::size_t number, const Result& result) {
    summary_.add(queries_[number], result);
    if (!arguments_.quiet) {
      if (output_.interactive) bar_.hide();
      writer_.write({map, arguments_.options.world}, queries_[number], result);
    }
    bar_.show(static_cast<double>(number + 1) / static_cast<double>(queries_.size()));
  }

  int finish() {
    bar_.hide();
    writer_.finish();
    if (arguments_.format == Format::text) {
      print((arguments_.quiet ? "" : "\n") + summary_.render(output_));
    } else {
      flush_output();
      fmt::print(stderr, "{}", summary_.render(Terminal::of(stderr)));
    }
    return summary_.has_contradiction() ? kExitNo : kExitYes;
  }

 private:
  const Arguments& arguments_;
  std::span<const FileQuery> queries_;
  Terminal output_ = Terminal::of(stdout);
  AnswerWriter writer_;
  BatchSummary summary_;
  ProgressBar bar_{"searching"};
};

int answer_queries(Arguments arguments) {
  QueryFile file = read_queries(arguments.file);
  OpenMap map = OpenMap::from(arguments, file.queries);
  const MapInfo& info = map.info();
  if (arguments.format == Format::geojson) check_geojson_fits(map.content());
  map.check_made_for(file, arguments);
  if (arguments.prepare) map.prepare(arguments);

  BatchReport report(arguments, file.queries);
  if (report.needs_paths() && map.lacks_names()) map.content();
  BatchCall call = {file.queries, arguments.options, report.needs_paths(), arguments.threads};
  call.node_at = [&](const Place& place) {
    return arguments.options.world ? std::nullopt : map.node_at(place);
  };
  call.on_result = [&](std::size_t number, const Result& result) { report.add(map, number, result); };
  try {
    map.service().batch(info.name, call);
  } catch (const QueryError& error) {
    fail(error.fault(), "{} line {}: {}", arguments.file, file.queries.at(error.query()).line, error.what());
  }
  return report.finish();
}

int answer_mazes(const Arguments& arguments) {
  if (arguments.map.starts_with('@')) reject("a batch on {} needs a file of queries", arguments.map);
  std::vector<MazeCase> mazes = read_maze_cases(arguments.map, arguments.loading);
  if (arguments.format == Format::geojson) reject("mazes have no longitudes and latitudes for GeoJSON");
  std::vector<FileQuery> queries;
  queries.reserve(mazes.size());
  for (const MazeCase& maze : mazes) queries.push_back({maze.start, maze.goal});

  const Service service = service_for(arguments);
  BatchReport report(arguments, queries);
  for (std::size_t number = 0; number < mazes.size(); ++number) {
    OpenMap map(service, map_of_cells(std::move(mazes[number].grid)));
    if (arguments.prepare) map.prepare(arguments);
    report.add(
        map, number,
        service.search(map.info().name, {queries[number].from, {queries[number].to}, arguments.options}));
  }
  return report.finish();
}

}  // namespace

int batch(const Arguments& arguments) {
  return arguments.file.empty() ? answer_mazes(arguments) : answer_queries(arguments);
}

}  // namespace astar::cli
