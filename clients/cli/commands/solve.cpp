#include <optional>

#include "clients/cli/commands/commands.h"
#include "clients/cli/draw/animation.h"
#include "clients/cli/draw/picture.h"
#include "clients/cli/draw/terminal_map.h"
#include "clients/cli/output/answer_writer.h"
#include "clients/cli/output/posthoc.h"
#include "clients/cli/output/reports.h"
#include "json/geojson.h"

namespace astar::cli {
namespace {

// Runs the query, shows its trace to whatever wants it, and leaves what there is to draw in `scene`.
Result run_search(const Arguments& arguments, OpenMap& map, Scene& scene) {
  std::optional<Exploration> exploration;
  std::optional<Animation> animation;
  std::optional<PosthocTrace> trace;
  // A look-up in an index explores nothing, so its picture is of the path alone.
  const bool pictures_search = !arguments.picture.empty() && arguments.options.algorithm != Algorithm::index;
  if (arguments.watch || pictures_search) exploration.emplace(map.content());
  if (arguments.watch && Terminal::of(stderr).interactive) animation.emplace(map.content(), *exploration);
  if (!arguments.trace.empty()) trace.emplace(arguments.trace, map.content());

  SearchCall call = {arguments.starts.front(), arguments.goals, arguments.options};
  call.options.more_starts.assign(arguments.starts.begin() + 1, arguments.starts.end());
  call.on_start = [&](const Shape& searched, NodeId start, std::span<const NodeId> goals) {
    map.check_same(searched);
    Scene& drawn = exploration ? exploration->scene() : scene;
    drawn.starts = {start};
    drawn.goals.assign(goals.begin(), goals.end());
    if (trace) trace->start(start, goals);
  };
  if (exploration || trace) {
    call.on_events = [&](std::span<const Event> events) {
      if (trace) trace->add(events);
      if (!exploration) return;
      for (const Event& event : events) {
        exploration->add(event);
        if (animation) animation->advance(event);
      }
    };
  }
  if (map.lacks_names()) call.node_called = [&](const std::string& name) { return map.adopt(name); };

  Result result = map.service().search(map.info().name, call);
  if (trace) trace->finish(result);
  if (exploration) scene = std::move(exploration->scene());
  scene.path = result.path.nodes;
  if (result.start > 0U && !scene.path.empty()) scene.starts = {scene.path.front()};
  scene.line = result.path.line;
  scene.line_is_in_world = arguments.options.world;
  return result;
}

}  // namespace

int solve(const Arguments& given) {
  Arguments arguments = given;
  OpenMap map = OpenMap::from(arguments);
  if (arguments.format == Format::geojson) check_geojson_fits(map.content());
  const bool draws = arguments.format == Format::text && !arguments.quiet &&
                     (arguments.watch ? map.has_positions() : map.is_quick_to_draw());
  if (draws) map.content();
  if (arguments.prepare) map.prepare(arguments);

  Scene scene;
  const Result result = run_search(arguments, map, scene);
  if (!arguments.picture.empty()) write_picture(arguments.picture, map.content(), scene);

  const Notation notation(map, arguments.options.world);
  if (arguments.format == Format::text) {
    if (draws) print_scene(map.content(), scene);
    print(verdict_on(result, arguments, notation, Terminal::of(stdout)));
  } else {
    AnswerWriter writer(arguments, true);
    writer.write(notation,
                 {arguments.starts.at(result.start.value_or(0)), arguments.goals.at(result.goal.value_or(0))},
                 result);
    writer.finish();
  }
  return result.outcome == Outcome::found ? kExitYes : kExitNo;
}

}  // namespace astar::cli
