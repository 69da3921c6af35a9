#include "solver/index/unpacked_shortcuts.h"

#include <algorithm>

namespace astar::indexing {
namespace {

constexpr std::uint32_t kLongestRun = 1024;

// Which pieces to write out, newest first, and how many steps that takes.
struct Layout {
  std::vector<PieceId> written;
  std::size_t steps = 0;
};

// A piece is newer than its halves, so one pass finds those that no longer piece covers.
Layout lay_out(std::span<const Piece> pieces, const std::vector<bool>& used, std::uint32_t longest,
               ThreadTeam& team) {
  Layout layout;
  std::vector<bool> covered(pieces.size());
  for (auto id = static_cast<PieceId>(pieces.size()); id-- > 0;) {
    team.poll();
    const Piece& piece = pieces[id];
    if (!used[id] || piece.links > longest) continue;
    if (piece.first != kNone) covered[piece.first] = covered[piece.second] = true;
    if (covered[id]) continue;
    layout.written.push_back(id);
    layout.steps += piece.links;
  }
  return layout;
}

}  // namespace

UnpackedShortcuts::UnpackedShortcuts(const Network& network, const ContractionHierarchy& hierarchy,
                                     std::size_t spare_bytes, ThreadTeam& team)
    : entries_(hierarchy.pieces.size()) {
  const std::span<const Piece> pieces = hierarchy.pieces;
  std::vector<bool> used(pieces.size());
  for (const Side side : {kForward, kBackward}) {
    for (const Edge& edge : hierarchy.up[side].edges) used[hierarchy.up.oriented(edge.piece, side)] = true;
  }
  for (auto id = static_cast<PieceId>(pieces.size()); id-- > network.links.size();) {
    if (used[id]) used[pieces[id].first] = used[pieces[id].second] = true;
  }

  const std::size_t most_steps = std::min<std::size_t>(spare_bytes / sizeof(Step), kNone);
  std::uint32_t longest = kLongestRun;
  Layout layout = lay_out(pieces, used, longest, team);
  while (layout.steps > most_steps && longest > 1) layout = lay_out(pieces, used, longest /= 2, team);

  steps_ = HugeArray<Step>(layout.steps);
  for (std::uint32_t at = 0; const PieceId id : layout.written) {
    at = write(id, at, network, pieces);
    team.poll();
  }
  for (PieceId id = 0; id < pieces.size(); ++id) {
    if (pieces[id].links > longest) entries_[id] = {pieces[id].first, pieces[id].second | kHalves};
  }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than kLongestRun
std::uint32_t UnpackedShortcuts::write(PieceId id, std::uint32_t at, const Network& network,
                                       std::span<const Piece> pieces) {
  Entry& entry = entries_[id];
  if (entry.second != 0) {
    std::copy_n(&steps_[entry.first], entry.second, &steps_[at]);
    return at + entry.second;
  }
  const Piece& piece = pieces[id];
  entry = {at, piece.links};
  if (piece.first != kNone)
    return write(piece.second, write(piece.first, at, network, pieces), network, pieces);
  steps_[at] = network.links[id].step;
  return at + 1;
}

void UnpackedShortcuts::unpack(std::vector<PieceId>& pieces, std::vector<std::span<const Step>>& runs) const {
  // Level by level, since the cache misses of one level then overlap.
  const auto is_halved = [&](PieceId id) { return (entries_[id].second & kHalves) != 0; };
  std::size_t begin = 0;
  while (std::ranges::any_of(std::span(pieces).subspan(begin), is_halved)) {
    for (const std::size_t end = pieces.size(); begin < end; ++begin) {
      const PieceId id = pieces[begin];
      const Entry entry = entries_[id];
      const bool halved = is_halved(id);
      pieces.push_back(halved ? entry.first : id);
      if (halved) pieces.push_back(entry.second & ~kHalves);
    }
  }
  runs.clear();
  for (const PieceId id : std::span(pieces).subspan(begin)) {
    const Entry entry = entries_[id];
    runs.emplace_back(&steps_[entry.first], entry.second);
  }
}

}  // namespace astar::indexing
