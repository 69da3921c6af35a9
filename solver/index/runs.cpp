// Writing out the links of much used shortcuts.

#include "solver/index/hierarchy.h"

namespace astar::indexing {
namespace {

// Shorter runs are no quicker than their halves.
constexpr std::size_t kMinRun = 3;

}  // namespace

bool Hierarchy::write_out(std::span<const Piece> shortcuts, std::size_t most_steps) {
  most_steps = std::min<std::size_t>(most_steps, Piece::kMaxSteps);
  steps_.reserve(most_steps);
  const auto has_room = [&] { return steps_.size() + Piece::kMaxRun <= most_steps; };
  std::vector<Piece> waiting(shortcuts.begin(), shortcuts.end());
  while (!waiting.empty() && has_room()) {
    const Piece piece = waiting.back();
    waiting.pop_back();
    if (!piece.is_shortcut() || halves_[piece.place()].second == Piece::nothing()) continue;
    std::uint32_t room = Piece::kMaxRun;
    if (fits(piece, room)) {
      if (Piece::kMaxRun - room >= kMinRun) write_steps(piece);
    } else {
      waiting.insert(waiting.end(), {halves_[piece.place()].first, halves_[piece.place()].second});
    }
  }
  return has_room();
}

// Takes the piece's links from `room`. A shortcut has at least one, which bounds the recursion.
bool Hierarchy::fits(Piece piece, std::uint32_t& room,
                     std::uint32_t depth) const {  // NOLINT(misc-no-recursion)
  if (piece.is_shortcut()) {
    const Halves halves = halves_[piece.place()];
    return depth < Piece::kMaxRun && fits(halves.first, room, depth + 1) &&
           fits(halves.second, room, depth + 1);
  }
  const std::uint32_t length = piece.is_run() ? piece.run_length() : 1;
  if (length > room) return false;
  room -= length;
  return true;
}

// The shortcuts inside the piece share its steps.
void Hierarchy::write_steps(Piece piece) {  // NOLINT(misc-no-recursion): it fits in a run
  const bool backwards = piece.is_backwards();
  if (piece.is_run()) {
    for (std::uint32_t i = 0, length = piece.run_length(); i < length; ++i) {
      const Step step = steps_of(piece)[backwards ? length - 1 - i : i];
      steps_.push_back({step.link.reversed_if(backwards), step.ends});
    }
  } else if (!piece.is_shortcut()) {
    steps_.push_back(step_of(piece));
  } else {
    const auto begin = static_cast<std::uint32_t>(steps_.size());
    Halves& halves = halves_[piece.place()];
    write_steps((backwards ? halves.second : halves.first).reversed_if(backwards));
    write_steps((backwards ? halves.first : halves.second).reversed_if(backwards));
    const auto length = static_cast<std::uint32_t>(steps_.size() - begin);
    if (length >= kMinRun) halves = {Piece::run(begin, length).reversed_if(backwards), Piece::nothing()};
  }
}

}  // namespace astar::indexing
