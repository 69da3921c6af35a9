#include "clients/cli/output/answer_writer.h"

#include <fmt/compile.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "clients/cli/text/numbers.h"
#include "clients/cli/text/quote.h"
#include "clients/cli/text/terminal.h"
#include "json/answers.h"
#include "json/geojson.h"

namespace astar::cli {
namespace {

constexpr int kWidestPlace = 24;

}  // namespace

AnswerWriter::AnswerWriter(const Arguments& arguments, bool paths)
    : format_(arguments.format),
      paths_(paths || format_ == Format::arrows || format_ == Format::geojson),
      snaps_(arguments.options.snap > 0),
      world_(arguments.options.world),
      has_stops_(!arguments.options.via.empty()) {}

void AnswerWriter::fit(std::span<const FileQuery> queries) {
  if (format_ != Format::text) return;
  for (const FileQuery& query : queries) {
    place_width_ =
        std::max({place_width_, display_width(text_of(query.from)), display_width(text_of(query.to))});
  }
  place_width_ = std::min(place_width_, kWidestPlace);
}

void AnswerWriter::write(const Notation& notation, const FileQuery& query, const Result& result) {
  line_.clear();
  switch (format_) {
    case Format::text:
      add_text(notation, query, result);
      break;
    case Format::json:
      append_answer(line_, notation, query, result, paths_);
      line_ += '\n';
      break;
    case Format::arrows:
      add_arrows(notation, result);
      break;
    case Format::csv:
      add_csv(notation, query, result);
      break;
    case Format::geojson:
      append_feature(line_ = written_ == 0 ? features_begin(notation.content()) : ",\n", notation, query,
                     result);
      break;
  }
  print(line_);
  ++written_;
}

void AnswerWriter::finish() const {
  if (format_ == Format::geojson) print(kFeaturesEnd);
}

void AnswerWriter::add_text(const Notation& notation, const FileQuery& query, const Result& result) {
  const auto row = [&](const auto&... cells) {
    return fmt::format("{1:>6}  {2:<{0}}  {3:<{0}}  {4:<13}  {5:>10}  {6:<7}  {7:>10}  {8:>8}", place_width_,
                       cells...);
  };
  if (written_ == 0) {
    line_ = Terminal::of(stdout).paint(
        Tone::strong, row("query", "from", "to", "outcome", "cost", "optimal", "expanded", "time"));
    line_ += '\n';
  }
  line_ += row(written_, printable(text_of(query.from)), printable(text_of(query.to)),
               name_of(result.outcome), result.cost == kInfinity ? "-" : rounded(result.cost),
               result.optimal ? "yes" : "no", grouped(result.counters.expanded), duration(result.micros));
  for (const auto& [name, end] : snapped_ends(result)) {
    if (end) line_ += printable(fmt::format("  ({} at {})", name, notation.text(*end)));
  }
  if (paths_ && !result.path.empty()) line_ += "  " + printable(notation.text(result.path, " → "));
  line_ += '\n';
}

void AnswerWriter::add_arrows(const Notation& notation, const Result& result) {
  line_ = fmt::format("No.{} ", written_);
  if (!result.path.empty()) line_ += "[" + printable(notation.text(result.path, "]->[")) + "]->";
  if (result.outcome == Outcome::limit_reached) {
    line_ += "Stopped at a limit";
  } else if (result.outcome != Outcome::found) {
    line_ += "Can not reach the end node";
  }
  line_ += '\n';
}

void AnswerWriter::add_csv(const Notation& notation, const FileQuery& query, const Result& result) {
  const bool moves_ends = snaps_ || (world_ && !notation.in_metres());
  if (written_ == 0) {
    line_ = fmt::format(
        "from,to,outcome,cost,optimal,algorithm,heuristic,expanded,micros{}{}{}{}\n",
        notation.map().is_kept() ? ",revision" : "", paths_ ? ",path" : "",
        moves_ends ? ",snapped_start,snapped_start_distance,snapped_goal,snapped_goal_distance" : "",
        has_stops_ ? ",legs" : "");
  }
  line_ += fmt::format(FMT_COMPILE("{},{},{},{},{},{},{},{},{}"), csv_field(text_of(query.from)),
                       csv_field(text_of(query.to)), name_of(result.outcome), csv_number(result.cost),
                       result.optimal, name_of(result.method.algorithm), csv_field(result.method.heuristic),
                       result.counters.expanded, tidy_micros(result.micros));
  if (notation.map().is_kept()) line_ += fmt::format(",{}", result.revision);
  if (paths_) line_ += ',' + csv_field(notation.text(result.path, notation.has_names() ? " > " : " "));
  for (const auto& [name, end] : snapped_ends(result)) {
    if (!moves_ends) break;
    line_ +=
        end ? fmt::format(",{},{}", csv_field(notation.text(end->node)), csv_number(end->distance)) : ",,";
  }
  if (has_stops_) line_ += fmt::format(",{}", fmt::join(result.legs, " "));
  line_ += '\n';
}

}  // namespace astar::cli
