#include <atomic>

#include "program/thread_pool.h"
#include "support.h"

namespace esker::testing {
namespace {

std::string smoothedThenScaled(double scale, double level) {
  return withHeight(R"({"source": {"type": "perlin", "scale": )" + std::to_string(scale) + R"(}, "filters": [
      {"type": "smooth", "passes": 3}, {"type": "cap", "level": )" +
                        std::to_string(level) + "}]}",
                    R"("world": {"grid": 65})");
}

TEST(ThreadPool, DoesEachPieceOnce) {
  ThreadPool pool(7);
  std::vector<int> counts(1000);
  for (int round = 0; round < 50; ++round) pool.forEach(1000, [&](int index, int /*thread*/) { ++counts[index]; });
  EXPECT_EQ(counts, std::vector(1000, 50));
}

TEST(ThreadPool, PassesOnAFailureAndStaysUsable) {
  ThreadPool pool(3);
  const auto failing = [](int index, int /*thread*/) {
    if (index == 77) throw std::bad_alloc();
  };
  EXPECT_THROW(pool.forEach(100, failing), std::bad_alloc);
  std::atomic<int> count = 0;
  pool.forEach(100, [&](int /*index*/, int /*thread*/) { ++count; });
  EXPECT_EQ(count, 100);
}

TEST(Cache, AnEditDownstreamOfAGridFilterDoesNotRerunIt) {
  Engine engine(2);
  engine.render(Document::parse(smoothedThenScaled(4, 0.5)), {33});
  EXPECT_EQ(engine.cacheMisses(), 1U);
  const auto warm = engine.render(Document::parse(smoothedThenScaled(4, 0.6)), {129});
  EXPECT_EQ(engine.cacheMisses(), 1U);
  EXPECT_TRUE(sameBits(warm, render(smoothedThenScaled(4, 0.6), 129).samples));
  engine.render(Document::parse(smoothedThenScaled(5, 0.6)), {33});
  EXPECT_EQ(engine.cacheMisses(), 2U);
}

TEST(Jobs, TakeTurnsShareBakesAndSurviveOneAnothersCancelling) {
  const std::string text =
      withHeight(R"({"source": {"type": "simplex"}, "filters": [{"type": "smooth", "passes": 64}]})");
  const Document document = Document::parse(text);
  Engine engine(3);
  const PatchSink ignore = [](const Patch& /*patch*/) {};
  auto cancelled = engine.startRender(document, {{513}, {"height"}}, ignore);
  ASSERT_FALSE(cancelled->step());
  EXPECT_TRUE(engine.startRender(document, {.area = {9}, .layers = {"height"}, .draft = true}, ignore)->isDraft());
  auto waiting = engine.startRender(document, {{513}, {"height"}}, ignore);
  waiting->step();
  cancelled.reset();
  const auto samples = engine.render(document, {65});
  while (!waiting->step()) {
  }
  EXPECT_EQ(engine.cacheMisses(), 1U);
  EXPECT_FALSE(engine.startRender(document, {.area = {9}, .layers = {"height"}, .draft = true}, ignore)->isDraft());
  EXPECT_TRUE(sameBits(samples, render(text, 65).samples));
}

/// Each of its filters keeps 16 MB.
Document smoothedOnFinestGrid(int count, const std::string& firstFilters = "") {
  std::string filters = firstFilters + R"({"type": "smooth"})";
  for (int k = 1; k < count; ++k) filters += R"(, {"type": "smooth"})";
  return Document::parse(withHeight(
      R"({"source": {"type": "perlin", "seed": )" + std::to_string(count) + R"(}, "filters": [)" + filters + "]}",
      R"("world": {"grid": 2049}, "shapes": {"far": {"points": [[0, 0], [60, 60]]}})"));
}

TEST(Jobs, WaitForMemoryOnlyWhileItsHolderIsStepped) {
  Engine engine;
  const PatchSink ignore = [](const Patch& /*patch*/) {};
  const auto holder = engine.startRender(smoothedOnFinestGrid(30), {{2}, {"height"}}, ignore);
  const auto waiter = engine.startRender(smoothedOnFinestGrid(1), {{2}, {"height"}}, ignore);
  for (int turn = 0; turn < 20; ++turn) {
    holder->step();
    waiter->step();
  }
  EXPECT_EQ(waiter->progress(), 0);
  for (int turn = 0; turn < 100 && waiter->progress() == 0; ++turn) waiter->step();
  EXPECT_GT(waiter->progress(), 0);
}

TEST(Jobs, DoNotWaitForOneThatHasEndedAndIsStillStepped) {
  Engine engine;
  const PatchSink ignore = [](const Patch& /*patch*/) {};
  // Too long a road ends it before it has used its memory.
  const std::string road = R"({"type": "thermal", "revision": 2, "cell": 0.5}, {"type": "road", "shape": "far"}, )";
  const auto ended = engine.startRender(smoothedOnFinestGrid(30, road), {{2}, {"height"}}, ignore);
  ASSERT_THROW(ended->finish(), Error);
  const auto waiter = engine.startRender(smoothedOnFinestGrid(1), {{2}, {"height"}}, ignore);
  for (int turn = 0; turn < 100 && waiter->progress() == 0; ++turn) {
    ASSERT_TRUE(ended->step());
    waiter->step();
  }
  EXPECT_GT(waiter->progress(), 0);
}

TEST(Engine, ThreadsWindowsAndResolutionsAgree) {
  const std::string document = preset("island");
  const Raster whole = render(document, 513);
  for (const int threads : {2, 7})
    EXPECT_TRUE(sameBits(render(document, 513, "height", threads).samples, whole.samples));
  const Raster window = render(document, Area{513, Window{-20, 301, 333, 70}});
  const Raster coarse = render(document, 257);
  for (int y = 0; y < 70; ++y) {
    for (int x = 0; x < 257; ++x) {
      ASSERT_EQ(window.at(x + 20, y), whole.at(x, y + 301));
      ASSERT_EQ(coarse.at(x, y + 100), whole.at(2 * x, 2 * y + 200));
    }
  }
}

TEST(Engine, ErosionRiversAndObjectsAgreeOnSeveralThreads) {
  const std::string document = withHeight(R"({"source": {"type": "simplex", "octaves": 4},
      "filters": [{"type": "hydraulic"}, {"type": "thermal"}, {"type": "rivers"}]})",
                                          R"("world": {"grid": 129}, "scatter": [{"spacing": 50}])");
  EXPECT_TRUE(sameBits(render(document, 300, "slope", 4).samples, render(document, 300, "slope").samples));
  EXPECT_EQ(placedObjects(document, {2}, 4).size(), placedObjects(document, {2}).size());
}

TEST(Engine, RefusesBadRequestsAndStaysUsable) {
  const Document document = Document::parse(withHeight("{}"));
  Engine engine;
  EXPECT_THROW(engine.render(document, {1}), Error);
  EXPECT_THROW(engine.render(document, {8194}), Error);
  EXPECT_THROW(engine.render(document, {5, Window{0, 0, 0, 5}}), Error);
  EXPECT_THROW(engine.render(document, {5}, "nothing"), Error);
  EXPECT_EQ(engine.render(document, {2}), std::vector(4, 1.0F));
}

}  // namespace
}  // namespace esker::testing
