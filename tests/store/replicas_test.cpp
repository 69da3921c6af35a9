#include "tests/store/stored.h"

namespace astar::daemon {
namespace {

// Passes all on, but can lose notices, or the connection that they come by.
class Watched : public Database {
 public:
  explicit Watched(std::shared_ptr<Database> database) : database_(std::move(database)) {}

  std::string description() const override { return database_->description(); }
  std::size_t max_sessions() const override { return database_->max_sessions(); }
  std::unique_ptr<Session> connect() override { return database_->connect(); }
  bool is_shared() const override { return true; }
  std::unique_ptr<Feed> listen() override {
    if (cut_off) throw StoreUnavailable("cut off");
    return std::make_unique<WatchedFeed>(*this);
  }

  std::atomic<bool> deaf = false;
  std::atomic<bool> cut_off = false;

 private:
  struct WatchedFeed : Feed {
    explicit WatchedFeed(Watched& watched) : owner(watched), feed(watched.database_->listen()) {}
    std::vector<std::string> wait(std::chrono::milliseconds patience) override {
      std::vector<std::string> notices = feed->wait(patience);
      if (owner.cut_off) throw StoreUnavailable("cut off");
      if (owner.deaf) notices.clear();
      return notices;
    }
    Watched& owner;
    std::unique_ptr<Feed> feed;
  };

  std::shared_ptr<Database> database_;
};

class Replicas : public Stored {
 protected:
  void SetUp() override {
    if (!database_->is_shared()) GTEST_SKIP() << "./run test cluster runs this against PostgreSQL";
    link_ = std::make_shared<Watched>(open_store(location_));
    store_->put("a", open_grid(300), false);
    other_ = std::make_unique<MapStore>(MapStore::Settings{link_, 10, 1 << 26});
    ASSERT_EQ(revision_in(*other_, "a"), 1);
  }

  bool agree() {
    return eventually([&] { return revision_in(*other_, "a") == revision_in(*store_, "a"); }) &&
           text_in(*other_, "a") == text_in(*store_, "a");
  }

  std::shared_ptr<Watched> link_;
  std::unique_ptr<MapStore> other_;
};

class WithOrWithoutNotices : public Replicas, public testing::WithParamInterface<bool> {};
INSTANTIATE_TEST_SUITE_P(Replicas, WithOrWithoutNotices, testing::Bool());

TEST_P(WithOrWithoutNotices, EveryKindOfChangeReachesTheOther) {
  link_->deaf = GetParam();
  const auto loaded = other_->find("a");
  store_->edit("a", wall_at(1));
  EXPECT_TRUE(agree());
  EXPECT_EQ(other_->find("a"), loaded);
  store_->prepare(store_->find("a"), {});
  EXPECT_TRUE(eventually([&] { return is_prepared(*other_, "a"); }));
  store_->put("a", open_grid(3), true);
  EXPECT_TRUE(agree());
  store_->remove("a");
  EXPECT_TRUE(eventually([&] { return other_->usage().maps == 0; }));
}

TEST_F(Replicas, AMinimumRevisionDoesNotWaitForANotice) {
  link_->deaf = true;
  const std::uint64_t revision = store_->edit("a", wall_at(1));
  EXPECT_EQ(other_->find("a", revision)->snapshot()->number(), revision);
  store_->edit("a", wall_at(2));
  EXPECT_EQ(other_->find_latest("a").map->snapshot()->number(), 3);
  const std::uint64_t next = store_->remove("a");
  EXPECT_THAT([&] { other_->find("a", next); }, throws(Fault::not_found));
}

TEST_F(Replicas, AnEditIsJudgedByTheLatestMap) {
  link_->deaf = true;
  store_->edit("a", wall_at(1), "once");
  EXPECT_EQ(other_->edit("a", wall_at(1), "once"), 2);
  store_->edit("a", wall_at(2));
  EXPECT_EQ(other_->edit("a", {.cells = {{}}, .expected_revision = 3}), 4);
  EXPECT_TRUE(agree());
  store_->put("a", open_grid(3), true);
  EXPECT_THAT([&] { other_->edit("a", wall_at(9)); }, throws(Fault::invalid_input, "3 x 3"));
  store_->put("a", open_grid(10), true);
  EXPECT_EQ(other_->edit("a", wall_at(9)), 7);
}

TEST_F(Replicas, NumberNewArcsAlikeAndSeeWhatTheOtherRemoved) {
  store_->put("a", Graph(NodeNames::listed({"x", "y"}), {}), true);
  ASSERT_TRUE(agree());
  link_->deaf = true;
  for (ArcId expected = 0; expected < 4; ++expected) {
    ArcId first = kNoArc;
    (expected % 2 == 0 ? store_ : other_)->edit("a", {.add_arcs = {{{"x", "y"}, 1}}}, {}, &first);
    EXPECT_EQ(first, expected);
  }
  store_->edit("a", {.remove_nodes = {"y"}});
  EXPECT_THAT([&] { other_->edit("a", {.weights = {{3, 2}}}); }, throws(Fault::invalid_input, "removed"));
  EXPECT_TRUE(agree());
}

TEST_F(Replicas, CatchesUpAfterALostConnectionEvenPastTheLog) {
  for (const int edits : {1, 100}) {
    link_->cut_off = true;
    ASSERT_TRUE(eventually([&] { return !other_->usage().store_reachable; }));
    const std::uint64_t before = revision_in(*other_, "a");
    for (int x = 0; x < edits; ++x) store_->edit("a", {.cells = {{{0, 1, 300, 299}, 1}, {{x, 0}}}});
    EXPECT_EQ(revision_in(*other_, "a"), before);
    EXPECT_FALSE(other_->find_latest("a").confirmed);
    EXPECT_THROW(other_->find("a", before + 1), StoreUnavailable);
    EXPECT_THROW(other_->edit("a", wall_at(0)), StoreUnavailable);
    link_->cut_off = false;
    EXPECT_TRUE(agree());
  }
}

TEST_F(Replicas, UnnamedMapsAreShared) {
  const std::string name = store_->put_unnamed(noisy_grid(5))->name();
  EXPECT_EQ(text_in(*other_, name), text_of(noisy_grid(5)));
  other_->remove(name);
  EXPECT_TRUE(eventually([&] { return store_->usage().maps == 1; }));
}

}  // namespace
}  // namespace astar::daemon
