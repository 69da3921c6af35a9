#include "clients/cli/output/reports.h"

#include <fmt/format.h>

#include "clients/cli/text/numbers.h"

namespace astar::cli {
namespace {

constexpr std::size_t kNodesAtEachEnd = 3;

std::string headline(const Result& result, const Arguments& arguments, const Notation& notation,
                     const Terminal& terminal) {
  const std::string cost =
      terminal.paint(Tone::strong, fmt::format("cost {}{}", rounded(result.cost), notation.cost_unit()));
  const auto no_path = [&](std::string_view why) {
    return fmt::format("{}: {}", terminal.paint(Tone::bad, "No path"), why);
  };
  const char* remedy =
      arguments.options.snap > 0 ? ", with nothing free within --snap" : "; --snap R would move it";
  const char* or_stop = arguments.options.via.empty() ? "" : "a stop or ";
  switch (result.outcome) {
    case Outcome::found:
      return fmt::format(
          "{}: {}, {}", terminal.paint(Tone::good, "Found"), cost,
          result.optimal ? "guaranteed optimal" : terminal.paint(Tone::doubtful, "not guaranteed optimal"));
    case Outcome::partial:
      return fmt::format("{}: {}, as near to a goal as the search got",
                         terminal.paint(Tone::doubtful, "Partial path"), cost);
    case Outcome::unreachable:
      return no_path(
          fmt::format("{}{} goal is unreachable", or_stop, arguments.goals.size() > 1 ? "every" : "the"));
    case Outcome::start_blocked:
      return no_path(
          fmt::format("{} start is blocked{}", arguments.starts.size() > 1 ? "every" : "the", remedy));
    case Outcome::goal_blocked:
      return no_path(fmt::format("{}the goal is blocked{}", or_stop, remedy));
    case Outcome::limit_reached:
      break;
  }
  return fmt::format("{}: the search stopped before it found a path",
                     terminal.paint(Tone::doubtful, "Limit reached"));
}

std::string route(const Result& result, const Arguments& arguments, const Notation& notation) {
  const std::span<const NodeId> path = result.path.nodes;
  if (path.empty()) {
    const std::vector<Point>& line = result.path.line;
    const std::string segments = counted(line.size() - 1, "segment");
    if (notation.has_names()) return segments + ", past no node";
    if (arguments.paths || line.size() <= 4 * kNodesAtEachEnd)
      return fmt::format("{}: {}", segments, notation.text(result.path, " → "));
    return fmt::format("{} from {}", segments,
                       notation.text(Path{.line = {line.front(), line.back()}}, " to "));
  }
  const bool in_segments =
      !notation.has_names() && (arguments.options.smooth || arguments.options.path == PathForm::waypoints);
  const std::string steps = counted(path.size() - 1, in_segments ? "segment" : "step");
  const bool short_enough = path.size() <= 4 * kNodesAtEachEnd && (notation.has_names() || in_segments);
  if (arguments.paths || short_enough || !notation.map().has_positions()) {
    return fmt::format("{}: {}", steps, notation.text(path, " → "));
  }
  if (!notation.has_names())
    return fmt::format("{} from {} to {}", steps, notation.text(path.front()), notation.text(path.back()));
  return fmt::format("{}: {} → … → {}", steps, notation.text(path.first(kNodesAtEachEnd), " → "),
                     notation.text(path.last(kNodesAtEachEnd), " → "));
}

// Ways in a row that share a name are one street to a reader, and those without a name are left out.
std::string itinerary_of(const Journey& journey) {
  std::string text = fmt::format("{:.1f} min, {:.2f} km", journey.seconds / 60, journey.metres / 1000);
  std::string_view last;
  for (const Street& street : journey.streets) {
    if (street.name.empty() || street.name == last) continue;
    text.append(last.empty() ? ", by " : " → ").append(street.name);
    last = street.name;
  }
  return text;
}

}  // namespace

std::string describe_method(const MethodInfo& method) {
  std::string text(name_of(method.algorithm));
  if (!method.heuristic.empty()) text += " with " + method.heuristic;
  if (method.moves) text += fmt::format(", moves {}", name_of(*method.moves));
  return text;
}

std::string verdict_on(const Result& result, const Arguments& arguments, const Notation& notation,
                       const Terminal& terminal) {
  std::string text = headline(result, arguments, notation, terminal) + '\n';
  const auto add = [&](const std::string& line) { text += printable(line) + '\n'; };
  if (result.snapped_start) add("The start was moved to " + notation.text(*result.snapped_start));
  if (result.snapped_goal) add("The goal was moved to " + notation.text(*result.snapped_goal));
  for (std::size_t stop = 0; stop < result.stop_distances.size(); ++stop) {
    if (const double distance = result.stop_distances[stop]; distance > 0)
      add(fmt::format("Stop {} was moved by {}", stop + 1, notation.length(distance)));
  }
  if (result.start) {
    add(fmt::format("Of {} starts, it set out from {}", arguments.starts.size(),
                    text_of(arguments.starts.at(*result.start))));
  }
  if (result.goal && arguments.goals.size() > 1) {
    add(fmt::format("Of {} goals, it reached {}", arguments.goals.size(),
                    text_of(arguments.goals.at(*result.goal))));
  }
  std::string legs;
  for (const double leg : result.legs) legs += (legs.empty() ? "The legs cost " : ", ") + rounded(leg);
  if (!legs.empty()) add(legs);
  if (!result.path.empty()) add(route(result, arguments, notation));
  if (result.path.journey) add(itinerary_of(*result.path.journey));

  std::string work = fmt::format("{} · {} expanded · {}", describe_method(result.method),
                                 grouped(result.counters.expanded), duration(result.micros));
  if (notation.map().is_kept()) work += fmt::format(" · revision {}", result.revision);
  text += terminal.paint(Tone::faint, printable(work)) + '\n';
  if (notation.credit().empty()) return text;
  const std::string source = fmt::format("A {}. {}", notation.map().shape().description(), notation.credit());
  return text + terminal.paint(Tone::faint, printable(source)) + '\n';
}

}  // namespace astar::cli
