// The `sketch` preset is a brief for a level. Whatever the seed does to the land, the level must be the one drawn.
#include "support.h"

namespace esker::testing {
namespace {

class Sketch : public ::testing::TestWithParam<int> {
 protected:
  static constexpr double kSize = 3072;
  static constexpr double kHeight = 700;
  static constexpr float kSea = 0.1F;

  /// With this seed, and a layer for the distance to the ridge's line.
  static std::string text() {
    std::string text = preset("sketch");
    const std::string seed = R"("seed": 1,)";
    text.replace(text.find(seed), seed.size(), R"("seed": )" + std::to_string(GetParam()) + ",");
    return text.insert(text.find('{', text.find(R"("maps")")) + 1,
                       R"("line": {"name": "Line", "source": {"type": "shape", "shape": "Crest"}},)");
  }

  std::vector<float> along(const Path& path, const std::string& layer) {
    std::vector<Position> positions;
    positions.reserve(path.points.size());
    for (const auto& point : path.points) positions.push_back({point[0] / kSize, point[2] / kSize});
    return engine.sample(document, positions, layer);
  }

  void expectRiverToReachTheBay(const Path& river) {
    EXPECT_NEAR(river.points[0][0], 0.49 * kSize, 0.01);
    const auto water = along(river, "map.water");
    const auto level = along(river, "map.waterLevel");
    const auto bed = along(river, "height");
    for (size_t k = 0; k < bed.size(); ++k) {
      ASSERT_TRUE(water[k] == 1 || bed[k] < kSea) << k;
      ASSERT_LT(bed[k], level[k]) << k;
      ASSERT_LE(level[k], level[k > 0 ? k - 1 : 0]) << k;
    }
    EXPECT_LT(along(river, "River.input").back(), kSea);
  }

  void expectVillageToBeDryAndLevel() {
    const Area around{501, Window{310, 255, 56, 50}};
    const auto area = engine.render(document, around, "Site.area");
    const auto water = engine.render(document, around, "map.water");
    const auto ground = engine.render(document, around);
    std::vector<float> inside;
    for (size_t i = 0; i < area.size(); ++i) {
      if (area[i] == 1) inside.push_back(ground[i]);
      ASSERT_EQ(area[i] * water[i], 0);
    }
    ASSERT_GT(inside.size(), 1000);
    EXPECT_GT(std::ranges::min(inside), kSea);
    EXPECT_LT((std::ranges::max(inside) - std::ranges::min(inside)) * kHeight, 0.01);
  }

  void expectRoadToKeepItsGrade(const Path& road) {
    const auto ground = along(road, "height");
    const auto bridge = along(road, "map.bridge");
    const auto surface = [&](size_t k) { return bridge[k] > 0 ? road.points[k][1] : ground[k] * kHeight; };
    for (size_t k = 1; k < ground.size(); ++k) {
      const double run =
          std::hypot(road.points[k][0] - road.points[k - 1][0], road.points[k][2] - road.points[k - 1][2]);
      ASSERT_LE(std::abs(surface(k) - surface(k - 1)) / run, 0.1) << k;
    }
  }

  /// The line runs from west to east, so the crest is the highest sample of each column.
  void expectCrestToFollowItsLine() {
    const Area north{129, Window{0, 0, 129, 58}};
    const auto ground = engine.render(document, north);
    const auto distance = engine.render(document, north, "Line.distance");
    for (size_t x = 0; x < 129; ++x) {
      size_t top = x;
      for (size_t i = x; i < ground.size(); i += 129) top = ground[i] > ground[top] ? i : top;
      ASSERT_LT(distance[top], 1400 / 10) << x;
    }
  }

  Engine engine;
  Document document = Document::parse(text());
};

TEST_P(Sketch, IsTheLevelThatWasDrawn) {
  const std::vector<Path> paths = engine.paths(document);
  ASSERT_EQ(paths.size(), 2);
  for (const Path& path : paths) {
    for (const PathWarning& warning : path.warnings) ADD_FAILURE() << warning.message;
  }
  expectRiverToReachTheBay(paths[0]);
  expectVillageToBeDryAndLevel();
  expectRoadToKeepItsGrade(paths[1]);
  expectCrestToFollowItsLine();
}

// Every seed runs the same code, and a sanitizer would take minutes over them all.
#if ESKER_SANITIZED
INSTANTIATE_TEST_SUITE_P(Seeds, Sketch, ::testing::Values(1));
#else
INSTANTIATE_TEST_SUITE_P(Seeds, Sketch, ::testing::Range(1, 21));
#endif

}  // namespace
}  // namespace esker::testing
