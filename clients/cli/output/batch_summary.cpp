#include "clients/cli/output/batch_summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "clients/cli/output/notation.h"
#include "clients/cli/output/reports.h"
#include "clients/cli/text/numbers.h"

namespace astar::cli {
namespace {

constexpr std::size_t kContradictionsShown = 5;

std::string cost_or_none(double cost) { return cost == kInfinity ? "no path" : rounded(cost); }

}  // namespace

BatchSummary::BatchSummary(std::string file) : file_(std::move(file)) {}

void BatchSummary::add(const FileQuery& query, const Result& result) {
  const MethodInfo& method = result.method;
  if (answered_++ == 0 || method.algorithm != last_method_.algorithm ||
      method.heuristic != last_method_.heuristic) {
    methods_.insert(describe_method(method));
    last_method_ = method;
  }
  ++outcomes_.at(static_cast<int>(result.outcome));
  expanded_ += result.counters.expanded;
  micros_ += result.micros;

  if (!query.expected) return;
  ++compared_;
  if (query.expected->agrees_with(result.outcome == Outcome::found ? result.cost : kInfinity)) {
    ++agreeing_;
  } else if (result.optimal && ++contradicting_ <= kContradictionsShown) {
    first_contradictions_.push_back(
        fmt::format("{} line {}: from {} to {} the file expects {}, but the answer is {}", file_, query.line,
                    text_of(query.from), text_of(query.to), cost_or_none(query.expected->cost),
                    cost_or_none(result.cost)));
  }
}

std::string BatchSummary::render(const Terminal& terminal) const {
  std::vector<std::string> outcomes;
  for (std::size_t outcome = 0; outcome < outcomes_.size(); ++outcome) {
    if (outcomes_[outcome] == 0) continue;
    outcomes.push_back(
        fmt::format("{} {}", grouped(outcomes_[outcome]), name_of(static_cast<Outcome>(outcome))));
  }
  const std::chrono::duration<double, std::micro> elapsed = std::chrono::steady_clock::now() - began_;
  const std::string work =
      fmt::format("{} · {} expanded and {} per query · {} in all", fmt::join(methods_, "; "),
                  grouped(expanded_ / answered_), duration(micros_ / static_cast<double>(answered_)),
                  duration(elapsed.count()));
  return fmt::format("{}: {}\n{}{}\n", terminal.paint(Tone::strong, counted(answered_, "query", "queries")),
                     fmt::join(outcomes, ", "), render_comparison(terminal),
                     terminal.paint(Tone::faint, printable(work)));
}

std::string BatchSummary::render_comparison(const Terminal& terminal) const {
  if (compared_ == 0) return "";
  const std::string agreement =
      fmt::format("{} of {} agree with the file's lengths", grouped(agreeing_), grouped(compared_));
  std::string text = agreeing_ == compared_ ? terminal.paint(Tone::good, agreement) : agreement;
  if (const std::size_t inexact = compared_ - agreeing_ - contradicting_; inexact > 0) {
    text += "; " + terminal.paint(Tone::doubtful, grouped(inexact) + " that differ had no guarantee");
  }
  if (contradicting_ > 0)
    text += "; " + terminal.paint(Tone::bad, grouped(contradicting_) + " contradict them");
  text += '\n';
  for (const std::string& contradiction : first_contradictions_)
    text += "  " + printable(contradiction) + '\n';
  if (contradicting_ > 0) text += "  Was the file made for this map, with the same --moves and --terrain?\n";
  return text;
}

}  // namespace astar::cli
