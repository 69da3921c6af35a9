#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "solver/kinds/streets/street_plan.h"

namespace astar::streets {

// Tells when a route completes a banned run of arcs, however the runs overlap (Aho and Corasick, 1975). A
// route's *history* is the longest start of a ban that its latest arcs spell.
class BanMatcher {
 public:
  using History = std::uint32_t;
  static constexpr History kNoHistory = 0;

  explicit BanMatcher(const Lists<ArcId>& bans) {
    // A level at a time, so that every shorter history is there to fall back on.
    std::vector<std::pair<std::size_t, History>> growing;
    growing.reserve(bans.size());
    for (std::size_t ban = 0; ban < bans.size(); ++ban) growing.emplace_back(ban, kNoHistory);
    for (std::size_t level = 0; !growing.empty(); ++level) {
      for (auto& [ban, history] : growing) {
        history = extend(history, bans[ban][level]);
        histories_[history].is_banned |= level + 1 == bans[ban].size();
      }
      std::erase_if(growing, [&](const auto& each) { return level + 1 == bans[each.first].size(); });
    }
  }

  History size() const { return static_cast<History>(histories_.size()); }
  ArcId latest_arc(History history) const { return histories_[history].arc; }
  bool is_banned(History history) const { return histories_[history].is_banned; }
  bool is_one_arc(History history) const { return after(kNoHistory, latest_arc(history)) == history; }

  History after(History history, ArcId arc) const {
    for (;; history = histories_[history].shorter) {
      if (const auto found = longer_.find({history, arc}); found != longer_.end()) return found->second;
      if (history == kNoHistory) return history;
    }
  }

 private:
  struct Entry {
    ArcId arc = kNoArc;
    History shorter = kNoHistory;  // the longest other history that this one ends with
    bool is_banned = false;
  };

  History extend(History history, ArcId arc) {
    const History shorter = history == kNoHistory ? kNoHistory : after(histories_[history].shorter, arc);
    const auto [entry, is_new] = longer_.try_emplace({history, arc}, size());
    if (is_new) histories_.push_back({arc, shorter, is_banned(shorter)});
    return entry->second;
  }

  std::vector<Entry> histories_ = {Entry()};
  std::map<std::pair<History, ArcId>, History> longer_;
};

}  // namespace astar::streets
