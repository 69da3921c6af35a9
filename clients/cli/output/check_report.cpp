#include "clients/cli/output/reports.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "clients/cli/text/numbers.h"
#include "clients/cli/text/table.h"
#include "json/value.h"

namespace astar::cli {
namespace {

std::string promise_name(Promise promise) {
  constexpr std::array kNames = {"nothing", "admissible", "consistent"};
  return kNames.at(static_cast<int>(promise));
}

// With enough digits to show the smallest breach.
std::string precise(double value) { return fmt::format("{:.11g}", value); }

std::string trial_text(const Trial& trial, const Map& map) {
  std::string text = "--from " + map.describe(trial.start);
  for (const NodeId goal : trial.goals) text += " --to " + map.describe(goal);
  return text;
}

std::string example_text(const BadEstimate& example, const Map& map) {
  return fmt::format("h({}) = {}, but the true cost from there is {}", map.describe(example.node),
                     precise(example.estimate), precise(example.true_cost));
}

std::string example_text(const SteepArc& example, const Map& map) {
  return fmt::format("h({}) = {} and h({}) = {}, but the step costs {}", map.describe(example.tail),
                     precise(example.tail_estimate), map.describe(example.head),
                     precise(example.head_estimate), precise(example.cost));
}

template <class Example>
std::string finding(std::string_view property, bool declared, const std::optional<Example>& example,
                    const Map& map, const Terminal& terminal) {
  const std::string title = fmt::format("  {:<14}", property);
  if (!example)
    return title + terminal.paint(Tone::good, "holds") + (declared ? "\n" : " here, though not declared\n");
  return fmt::format("{}{}\n    with {}\n    {}\n", title,
                     declared ? terminal.paint(Tone::bad, "BROKEN") : "does not hold, and is not declared",
                     printable(trial_text(example->trial, map)), printable(example_text(*example, map)));
}

std::string score_table(const CheckReport& report, const Terminal& terminal) {
  Table table({{"heuristic"},
               {"declares"},
               {"expanded", Align::right},
               {"time", Align::right},
               {"setup", Align::right},
               {"dearer"}});
  std::string failures;
  for (const HeuristicScore& score : report.scores) {
    const std::string name = score.name + (&score == report.scores.data() ? " (checked)" : "");
    if (!score.failure.empty()) {
      failures += terminal.paint(Tone::faint, printable(fmt::format("{}: {}", name, score.failure))) + '\n';
      continue;
    }
    table.add({name, promise_name(score.promise), grouped(std::llround(score.expanded)),
               duration(score.micros), duration(score.setup_micros),
               score.dearer == 0
                   ? "none"
                   : fmt::format("{}, to +{:.3g}%", score.dearer, 100 * (score.worst_ratio - 1))});
  }
  return table.render(terminal) + failures;
}

Json node_json(NodeId node, const Map& map) {
  const std::string name = map.describe(node);
  return map.node_names() != nullptr ? Json(name) : Json::parse('[' + name + ']');
}

Json figures_json(const BadEstimate& example, const Map& map) {
  return {{"node", node_json(example.node, map)},
          {"estimate", example.estimate},
          {"true_cost", example.true_cost}};
}

Json figures_json(const SteepArc& example, const Map& map) {
  return {{"tail", node_json(example.tail, map)},
          {"head", node_json(example.head, map)},
          {"cost", example.cost},
          {"tail_estimate", example.tail_estimate},
          {"head_estimate", example.head_estimate}};
}

template <class Example>
Json example_json(const std::optional<Example>& example, const Map& map) {
  if (!example) return nullptr;
  Json json = {{"start", node_json(example->trial.start, map)}};
  for (const NodeId goal : example->trial.goals) json["goals"].push_back(node_json(goal, map));
  json.update(figures_json(*example, map));
  return json;
}

Json score_json(const HeuristicScore& score) {
  if (!score.failure.empty()) return {{"name", score.name}, {"failure", score.failure}};
  return {{"name", score.name},
          {"declared", promise_name(score.promise)},
          {"expanded", score.expanded},
          {"micros", score.micros},
          {"setup_micros", score.setup_micros},
          {"dearer", score.dearer},
          {"worst_ratio", score.worst_ratio}};
}

}  // namespace

std::string check_text(const CheckReport& report, const Map& map, const Terminal& terminal) {
  const Counterexamples& found = report.counterexamples;
  const std::string& name = report.scores.front().name;
  std::string text = fmt::format(
      "{} declares {} on this map. In {} for {}:\n", terminal.paint(Tone::strong, name),
      report.declared == Promise::nothing ? "nothing" : "that it is " + promise_name(report.declared),
      counted(report.estimates, "estimate"), counted(report.trials, "query", "queries"));
  if (found.invalid) text += finding("zero or more", true, found.invalid, map, terminal);
  text += finding("admissible", report.declared != Promise::nothing, found.overestimate, map, terminal);
  text += finding("consistent", report.declared == Promise::consistent, found.inconsistency, map, terminal);
  text += "\nPlain A*: the mean per query, and how many paths were not the cheapest\n" +
          score_table(report, terminal) + '\n';
  if (report.passed())
    return text + terminal.paint(Tone::good, "Passed") + ": nothing contradicts what it declares\n";
  const char* harm = found.invalid || !found.refute(report.declared)
                         ? "searches that use it fail"
                         : "searches that trust it can fail, or call a dearer path optimal";
  return text + fmt::format("{}: {}\n", terminal.paint(Tone::bad, "Failed"), harm);
}

std::string check_json(const CheckReport& report, const Map& map) {
  Json scores = Json::array();
  for (const HeuristicScore& score : report.scores) scores.push_back(score_json(score));
  const Counterexamples& found = report.counterexamples;
  return json_line({{"name", report.scores.front().name},
                    {"declared", promise_name(report.declared)},
                    {"passed", report.passed()},
                    {"invalid", example_json(found.invalid, map)},
                    {"overestimate", example_json(found.overestimate, map)},
                    {"inconsistency", example_json(found.inconsistency, map)},
                    {"scores", scores}});
}

}  // namespace astar::cli
