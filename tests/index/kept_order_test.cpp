#include "solver/index/kept_order.h"

#include <numeric>

#include "solver/revision/live_map.h"
#include "solver/revision/revision_index.h"
#include "tests/daemon/eventually.h"
#include "tests/index/exactness.h"

namespace astar::reference {
namespace {

using indexing::KeptOrder;

indexing::Network links_of(const PlainGraph& graph) {
  indexing::Network network{static_cast<indexing::Vertex>(graph.graph().node_count())};
  for (const Arc& arc : graph.arcs) network.links.push_back({arc.tail, arc.head, arc.weight});
  return network;
}

TEST(KeptOrder, AnyOrderGivesExactAnswersUnderOtherWeights) {
  for (int seed = 0; seed < seeds(40) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainGraph graph = PlainGraph::random(random, 60);
    const indexing::Network network = links_of(graph);
    indexing::Order order{std::vector<indexing::Vertex>(network.vertex_count)};
    std::iota(order.vertices.begin(), order.vertices.end(), 0);
    std::ranges::shuffle(order.vertices, random);
    for (std::uint32_t end = 1; end <= network.vertex_count; ++end) {
      if (end == network.vertex_count || below(random, 3) == 0) order.group_ends.push_back(end);
    }
    KeptOrder kept{pack_order(order, network), KeptOrder::Haste::or_cancel};
    for (Arc& arc : graph.arcs) arc.weight = 1 + below(random, 50);
    const auto index = build_index(graph.graph(), Moves::four, {.threads = 1, .order = &kept});
    EXPECT_EQ(index->labels(), nullptr);
    expect_exact(*index, graph.network(), graph.arcs, {5, 40}, random);
  }
}

TEST(KeptOrder, AGridIsRestoredFromItsOwn) {
  for (int seed = 0; seed < seeds(20) && !HasFailure(); ++seed) {
    Random random(seed);
    const PlainGrid grid = PlainGrid::random(random, 40, seed % 2 == 0);
    const Moves moves = kAllMoves.at(seed / 2 % kAllMoves.size());
    KeptOrder kept;
    build_index(grid.grid(moves), moves, {.threads = 1, .order = &kept});
    kept.haste = KeptOrder::Haste::or_cancel;
    expect_exact(*build_index(grid.grid(moves), moves, {.threads = 1, .order = &kept}), grid.network(moves),
                 {}, {4, 60}, random);
  }
}

TEST(KeptOrder, IsRefusedIfDamagedStaleOrNoPartition) {
  const indexing::Network network{3, false, {{0, 1, 1}, {1, 2, 1}}};
  const std::string bytes = pack_order({{0, 2, 1}, {1, 2, 3}}, network);
  ASSERT_TRUE(unpack_order(bytes, network));
  // The first bytes name the release.
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string changed = bytes;
    changed[i] ^= 1;
    EXPECT_FALSE(unpack_order(changed, network)) << i;
    EXPECT_FALSE(unpack_order(bytes.substr(0, i), network)) << i;
  }
  EXPECT_FALSE(unpack_order(bytes + '\0', network));
  EXPECT_FALSE(indexing::unpack_order(bytes, {3, false, {{0, 1, 1}, {0, 2, 1}}}));
  EXPECT_FALSE(indexing::unpack_order(bytes, {4, false, network.links}));
  for (const indexing::Order& order : std::vector<indexing::Order>{{{0, 1, 1}, {3}},
                                                                   {{0, 1, 3}, {3}},
                                                                   {{0, 1, 2}, {}},
                                                                   {{0, 1, 2}, {2}},
                                                                   {{0, 1, 2}, {0, 3}},
                                                                   {{0, 1, 2}, {4, 3}}}) {
    EXPECT_FALSE(unpack_order(pack_order(order, network), network));
  }
}

TEST(KeptOrder, ARestoredMapGetsWhatItLacksInTheBackground) {
  const PlainGraph graph = streets(12, [] { return 1.0; });
  LiveMap original(graph.graph());
  const std::size_t whole = original.prepare({.threads = 1}).bytes;
  std::vector<SavedIndex> saved = original.saved_indexes();

  LiveMap waiting(graph.graph(), 1, LiveMap::Rebuilds::by_owner);
  waiting.restore(saved);
  EXPECT_TRUE(waiting.indexes().at(0).ready);
  EXPECT_LT(waiting.indexes().at(0).bytes, whole);

  for (const bool is_damaged : {false, true}) {
    if (is_damaged) saved.at(0).order.pop_back();
    LiveMap restored(graph.graph());
    restored.restore(saved);
    EXPECT_TRUE(daemon::eventually([&] { return restored.indexes().at(0).bytes == whole; }));
    EXPECT_EQ(restored.order(Moves::four), original.order(Moves::four));
  }
}

}  // namespace
}  // namespace astar::reference
