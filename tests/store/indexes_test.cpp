#include <numeric>

#include "daemon/store/backup.h"
#include "solver/index/kept_order.h"
#include "tests/store/stored.h"

namespace astar::daemon {
namespace {

// Its order takes several rows of the store.
constexpr NodeId kChainNodes = 20'000;

AnyMap chain(double weight, NodeId nodes = kChainNodes) {
  std::vector<Arc> arcs;
  for (NodeId node = 1; node < nodes; ++node) arcs.push_back({node - 1, node, weight});
  return Graph(NodeNames::numbered(nodes, 0), arcs);
}

// No build finds this, so where it survives one, the build has used it.
std::string order_along_the_chain() {
  indexing::Network network{kChainNodes};
  indexing::Order order{std::vector<NodeId>(kChainNodes)};
  std::iota(order.vertices.begin(), order.vertices.end(), 0);
  for (NodeId node = 1; node < kChainNodes; ++node) network.links.push_back({node - 1, node, 1});
  for (NodeId end = 10; end <= kChainNodes; end += 10) order.group_ends.push_back(end);
  return pack_order(order, network);
}

class Indexes : public Stored {
 protected:
  void SetUp() override {
    store_->put("a", chain(1), false);
    store_->prepare(store_->find("a"), {.threads = 1});
    built_ = stored();
    ASSERT_FALSE(built_.empty());
  }

  std::string stored() { return Archive(database_, 10).order("a", Moves::four); }
  void plant(const std::string& order) { Archive(database_, 10).set_order("a", 1, Moves::four, order); }
  // Preparing waits for a build, and for its order to be stored.
  void expect_prepared_with(const std::string& order) {
    EXPECT_TRUE(eventually([&] { return is_prepared(*store_, "a"); }));
    store_->prepare(store_->find("a"), {.threads = 1});
    EXPECT_TRUE(stored() == order);
  }

  std::string built_;
};

TEST_F(Indexes, OutliveARestartAndEditsOfWeights) {
  store_->edit("a", {.arcs = {{ArcId{0}, 5}}});
  plant(order_along_the_chain());
  restart();
  expect_prepared_with(order_along_the_chain());
}

TEST_F(Indexes, AreBuiltAfreshIfDamaged) {
  plant(order_along_the_chain());
  sql("DELETE FROM astar_orders WHERE number = 1");
  restart();
  EXPECT_TRUE(eventually([&] { return stored() == built_; }));
  EXPECT_TRUE(is_prepared(*store_, "a"));
}

TEST_F(Indexes, OutliveAReplacementIfTheyFit) {
  plant(order_along_the_chain());
  EXPECT_EQ(store_->put("a", chain(2), true).indexes.size(), 1);
  expect_prepared_with(order_along_the_chain());
  store_->put("a", chain(2, 100), true);
  EXPECT_TRUE(eventually([&] { return stored().size() < 1000; }));
  EXPECT_TRUE(is_prepared(*store_, "a"));
}

TEST_F(Indexes, FollowTheRuleOfAReplacementAndGoWithTheirMap) {
  store_->put("a", noisy_grid(10), true);
  EXPECT_TRUE(eventually([&] { return is_prepared(*store_, "a"); }));
  EXPECT_EQ(store_->find("a")->indexes().at(0).moves, Moves::eight);
  store_->prepare(store_->find("a"), {.moves = Moves::eight_any});
  EXPECT_EQ(store_->put("a", noisy_grid(11), true).indexes.size(), 2);
  EXPECT_EQ(store_->put("a", chain(1, 5), true).indexes.size(), 1);
  EXPECT_TRUE(eventually([&] { return is_prepared(*store_, "a"); }));
  store_->remove("a");
  EXPECT_EQ(number("SELECT COUNT(*) FROM astar_orders"), 0);
  EXPECT_TRUE(store_->put("a", chain(1, 5), false).indexes.empty());
}

TEST_F(Indexes, AreInBackups) {
  back_up(*database_, folder_ / "copy.db");
  restore(folder_ / "copy.db", [&] { return open_store(folder_ / "restored.db"); });
  EXPECT_TRUE(Archive(open_store(folder_ / "restored.db"), 10).order("a", Moves::four) == built_);
}

TEST_F(Indexes, AreStoredOnceVersionOneHasBeenUpgraded) {
  store_->remove("a");
  store_.reset();
  std::filesystem::copy_file(ASTAR_SOURCE_DIR "/tests/store/version-1.db", folder_ / "old.db");
  restore(folder_ / "old.db", [&] { return database_; });
  ASSERT_EQ(number("SELECT version FROM astar_store"), 1);
  restart();
  EXPECT_EQ(number("SELECT version FROM astar_store"), 2);
  EXPECT_TRUE(
      eventually([&] { return number("SELECT COUNT(*) FROM astar_orders WHERE name = 'walls'") == 1; }));
  EXPECT_TRUE(is_prepared(*store_, "walls"));
}

TEST_F(Indexes, ServeAnotherReplica) {
  if (!database_->is_shared()) GTEST_SKIP() << "./run test cluster runs this against PostgreSQL";
  plant(order_along_the_chain());
  const std::unique_ptr<MapStore> first = std::exchange(
      store_, std::make_unique<MapStore>(MapStore::Settings{open_store(location_), 10, 1 << 26}));
  expect_prepared_with(order_along_the_chain());
}

}  // namespace
}  // namespace astar::daemon
