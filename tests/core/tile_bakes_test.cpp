#include "support.h"

namespace esker::testing {
namespace {

/// Three levels of valleys, scree and rivers: a whole chain of tile bakes, but a short one. The third level runs the
/// same code as the second and takes most of the time, so a sanitizer does without it.
std::string tiledChain() {
#if ESKER_SANITIZED
  const std::string cell = "32";
#else
  const std::string cell = "16";
#endif
  return withHeight(R"({"source": {"type": "simplex", "scale": 1.5, "octaves": 3}, "filters": [
      {"type": "hydraulic", "revision": 2, "name": "Rain", "largest": 64, "cell": )" +
                        cell + R"(},
      {"type": "thermal", "revision": 2, "talus": 20, "cell": )" +
                        cell + R"(},
      {"type": "rivers", "revision": 2, "cell": 64}]})",
                    R"("world": {"size": 4096, "height": 900})");
}

const Area kAcrossTiles{257, Window{20, 40, 90, 50}};

TEST(TileBakes, GiveTheSameBitsOnAnyThreadsWithAnyCache) {
  const Document document = Document::parse(tiledChain());
  const auto expected = Engine().render(document, kAcrossTiles);
  EXPECT_TRUE(sameBits(Engine(5).render(document, kAcrossTiles), expected));
  EXPECT_TRUE(sameBits(Engine(2, 300'000).render(document, kAcrossTiles), expected));
}

TEST(TileBakes, NeedNoCacheAtAll) {
  const Document document = Document::parse(withHeight(R"({"source": {"type": "simplex"}, "filters": [
      {"type": "hydraulic", "revision": 2, "largest": 64, "cell": 32}]})"));
  Engine forgetful(3, 0);
  EXPECT_TRUE(sameBits(forgetful.render(document, {33}), Engine().render(document, {33})));
  const uint64_t once = forgetful.cacheMisses();
  forgetful.render(document, {33});
  EXPECT_GT(forgetful.cacheMisses(), once);
}

TEST(TileBakes, GiveTheSameBitsInAnyWindowAndOrder) {
  const Document document = Document::parse(tiledChain());
  const auto whole = Engine().render(document, kAcrossTiles, "slope");
  Engine engine(2);
  engine.render(document, {65, Window{-9, 30, 20, 3}});
  std::vector<Position> points;
  std::vector<float> expected;
  for (int y = 49; y >= 0; y -= 7) {
    const auto finer = engine.render(document, {769, Window{60, 120 + 3 * y, 270, 1}}, "slope");
    for (int x = 0; x < 90; ++x) ASSERT_EQ(finer[3 * x], whole[y * 90 + x]);
    points.push_back({(20.0 + y) / 256, (40.0 + y) / 256});
    expected.push_back(whole[y * 90 + y]);
  }
  EXPECT_TRUE(sameBits(engine.sample(document, points, "slope"), expected));
}

TEST(TileBakes, AreMadeAgainOnlyWithinReachOfAnEdit) {
  const auto withBump = [](const std::string& height) {
    return Document::parse(withHeight(R"({"source": {"type": "simplex", "scale": 1.5}, "filters": [
        {"type": "blend", "source": {"type": "constant"}, "max": )" +
                                          height + R"(, "mask": "spot"},
        {"type": "hydraulic", "revision": 2, "largest": 32, "cell": 32}]},
        "spot": {"source": {"type": "gradient", "angle": 180}, "max": 40, "base": -39})",
                                      R"("world": {"size": 16384, "height": 3000})"));
  };
  const Area strip{513, Window{0, 0, 513, 16}};
  Engine engine;
  const auto before = engine.render(withBump("0"), strip);
  const uint64_t tiles = engine.cacheMisses();
  const auto after = engine.render(withBump("0.2"), strip);
  EXPECT_EQ(tiles, 9U);
  EXPECT_EQ(engine.cacheMisses() - tiles, 1U);
  EXPECT_NE(after[5], before[5]);
  for (int x = 40; x < 513; ++x) ASSERT_EQ(after[x], before[x]);
}

TEST(TileBakes, ADraftLeavesOutWhatIsFinerThanItsSamplesAndSaysSo) {
  const auto eroded = [](const std::string& cell) {
    return Document::parse(withHeight(R"({"source": {"type": "simplex"}, "filters": [
        {"type": "hydraulic", "revision": 2, "largest": 128, "cliffs": 0, "cell": )" +
                                      cell + "}]}"));
  };
  const PatchSink ignore = [](const Patch& /*patch*/) {};
  Engine engine;
  const auto coarse = engine.render(eroded("64"), {33});
  const uint64_t tiles = engine.cacheMisses();
  EXPECT_TRUE(sameBits(engine.render(eroded("0.5"), {.resolution = 33, .detail = 33}), coarse));
  const auto draft = engine.startRender(eroded("0.5"), {.area = {33}, .layers = {"height"}, .draft = true}, ignore);
  while (!draft->step()) {
  }
  EXPECT_TRUE(draft->isDraft());
  EXPECT_EQ(engine.cacheMisses(), tiles);
  EXPECT_FALSE(
      engine.startRender(eroded("64"), {.area = {33}, .layers = {"height"}, .draft = true}, ignore)->isDraft());
  const auto stated = engine.startRender(eroded("0.5"), {{.resolution = 33, .detail = 33}, {"height"}}, ignore);
  EXPECT_FALSE(stated->isDraft());
  EXPECT_TRUE(stated->isCoarse());
}

TEST(TileBakes, ServeGridFiltersAndObjectsAndSurviveCancelling) {
  const std::string text = withHeight(R"({"source": {"type": "simplex"}, "filters": [{"type": "normalize"},
      {"type": "hydraulic", "revision": 2, "largest": 64, "cell": 32}, {"type": "smooth"}]})",
                                      R"("world": {"grid": 65}, "scatter": [{"spacing": 150}])");
  const Document document = Document::parse(text);
  Engine engine(3);
  engine.startRender(document, {{65}, {"height"}}, [](const Patch& /*patch*/) {})->step();
  const auto objects = placedObjects(text, {2}, 2);
  ASSERT_GT(objects.size(), 20U);
  for (const PlacedObject& object : objects) {
    const Position at{object.u, object.v};
    ASSERT_EQ(engine.sample(document, {&at, 1})[0] * 400.0, object.heightMetres);
  }
}

TEST(TileBakes, TooMuchIsRefusedAtOnce) {
  const std::string filter = R"({"type": "thermal", "revision": 2})";
  EXPECT_THROW(
      Engine().render(Document::parse(withHeight(R"({"filters": [)" + filter + "]}")), {2, Window{0, 0, 999, 999}}),
      Error);
  std::string filters = filter;
  for (int i = 0; i < 24; ++i) filters += "," + filter;
  EXPECT_TRUE(isRefused(withHeight(R"({"filters": [)" + filters + "]}"), "/maps/height/filters/24", "limit of 24"));
}

TEST(GridMargin, IsMirroredOnlyForViews) {
  const Document document = Document::parse(withHeight(
      R"({"name": "Land", "source": {"type": "simplex"}, "filters": [{"type": "hydraulic", "name": "Rain"}]})",
      R"("world": {"grid": 65})"));
  Engine engine;
  const Window column{20, -4, 1, 9};
  const auto exact = engine.render(document, {65, column}, "Rain.flow");
  const auto mirrored =
      engine.render(document, {.resolution = 65, .window = column, .mirrorMargin = true}, "Rain.flow");
  for (int out = 1; out <= 4; ++out) {
    const float fade = exact[4 - out] / exact[4];
    EXPECT_NEAR(mirrored[4 - out], fade * exact[4 + out], 1e-6);
    EXPECT_EQ(mirrored[4 + out], exact[4 + out]);
  }
}

}  // namespace
}  // namespace esker::testing
