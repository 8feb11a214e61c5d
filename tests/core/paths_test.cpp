#include "support.h"

namespace esker::testing {
namespace {

/// A map of 1,000 m, in which a height is a metre and the sea is at 0.
class Surveyed {
 public:
  Surveyed(const std::string& ground, const std::string& filters, const std::string& shapes,
           const std::string& rest = "")
      : text_(withHeight(
            "{" + ground + R"(, "filters": [)" + filters + "]}",
            R"("world": {"size": 1000, "height": 1, "seaLevel": 0, "grid": 65}, "shapes": {)" + shapes + "}" + rest)),
        document_(Document::parse(text_)),
        paths_(engine_.paths(document_)) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Path& path(size_t index = 0) const { return paths_.at(index); }

  /// Under each point of a path, or `aside` metres to its left.
  std::vector<float> along(const Path& path, const std::string& layer, double aside = 0) {
    std::vector<Position> positions;
    for (size_t k = 0; k < path.points.size(); ++k) {
      const auto& a = path.points[k > 0 ? k - 1 : 0];
      const auto& b = path.points[std::min(k + 1, path.points.size() - 1)];
      const double scale = aside / std::hypot(b[0] - a[0], b[2] - a[2]);
      positions.push_back(
          {(path.points[k][0] + scale * (b[2] - a[2])) / 1000, (path.points[k][2] - scale * (b[0] - a[0])) / 1000});
    }
    return engine_.sample(document_, positions, layer);
  }

 private:
  std::string text_;
  Engine engine_;
  Document document_;
  std::vector<Path> paths_;
};

double runBefore(const Path& path, size_t k) {
  return std::hypot(path.points[k][0] - path.points[k - 1][0], path.points[k][2] - path.points[k - 1][2]);
}

double lengthOfPath(const Path& path) {
  double total = 0;
  for (size_t k = 1; k < path.points.size(); ++k) total += runBefore(path, k);
  return total;
}

double steepestGrade(const Path& path, const std::vector<float>& heights) {
  double steepest = 0;
  for (size_t k = 1; k < heights.size(); ++k) {
    steepest = std::max(steepest, std::abs(heights[k] - heights[k - 1]) / runBefore(path, k));
  }
  return steepest;
}

double greatestGap(const std::vector<float>& a, const std::vector<float>& b) {
  double gap = 0;
  for (size_t k = 0; k < a.size(); ++k) gap = std::max<double>(gap, std::abs(a[k] - b[k]));
  return gap;
}

constexpr const char* kRollingGround =
    R"("source": {"type": "simplex", "scale": 4, "octaves": 3}, "max": 30, "base": 20)";
/// Rises by 0.4 to the east.
constexpr const char* kHillside = R"("source": {"type": "gradient"}, "max": 400, "base": 10)";
constexpr const char* kWestToEast = R"("Way": {"points": [[0.2, 0.5], [0.8, 0.5]]})";
constexpr const char* kNorthToSouth = R"("Brook": {"points": [[0.5, 0.1], [0.55, 0.4], [0.45, 0.9]]})";

TEST(Stream, NeverRisesAndLiesInItsBed) {
  Surveyed survey(kRollingGround, R"({"type": "stream", "name": "S", "shape": "Brook", "depth": 3})", kNorthToSouth);
  const Path& path = survey.path();
  EXPECT_EQ(path.name + path.kind, "Sstream");
  EXPECT_NEAR(path.points.back()[0], 450, 1e-3);
  const auto level = survey.along(path, "map.waterLevel");
  const auto bed = survey.along(path, "height");
  const auto water = survey.along(path, "map.water");
  const auto bank = survey.along(path, "height", 8);
  for (size_t k = 1; k < path.points.size(); ++k) {
    ASSERT_LE(path.points[k][1], path.points[k - 1][1]);
    ASSERT_LE(runBefore(path, k), 10);
    ASSERT_NEAR(level[k], path.points[k][1], 1e-3);
    ASSERT_NEAR(level[k] - bed[k], 3, 1e-3);
    ASSERT_GT(bank[k], level[k]);
    ASSERT_EQ(water[k], 1);
  }
}

TEST(Stream, MeandersWithinTwiceItsWidthAndEndsInTheSea) {
  Surveyed survey(R"("source": {"type": "gradient", "angle": 180}, "max": 100, "base": -30)",
                  R"({"type": "stream", "shape": "Way", "width": 10, "meander": 1})", kWestToEast);
  const Path& path = survey.path();
  double furthest = 0;
  for (const auto& point : path.points) furthest = std::max(furthest, std::abs(point[2] - 500));
  EXPECT_GT(furthest, 10);
  EXPECT_LE(furthest, 20);
  EXPECT_NEAR(path.points.back()[2], 500, 1e-3);
  EXPECT_EQ(path.points.back()[1], 0);
  const auto river = survey.along(path, "map.river");
  EXPECT_EQ(river.front(), 1);
  EXPECT_EQ(river.back(), 0);
}

TEST(Stream, IsNotRoundedBelowTheSeaThatItRunsInto) {
  for (int fall = 100; fall < 124; ++fall) {
    const std::string ground = R"("source": {"type": "gradient", "angle": 180}, "base": -50, "max": )";
    Surveyed survey(ground + std::to_string(fall), R"({"type": "stream", "shape": "Way", "meander": 1})", kWestToEast);
    EXPECT_TRUE(std::ranges::is_sorted(survey.along(survey.path(), "map.waterLevel"), std::greater())) << fall;
    EXPECT_EQ(render(survey.text(), Area{501, Window{220, 230, 100, 40}}, "map.waterLevel").min(), 0) << fall;
  }
}

TEST(Stream, SaysWhereItIsDrawnUphill) {
  const Surveyed uphill(kHillside, R"({"type": "stream", "shape": "Way"})", kWestToEast);
  ASSERT_EQ(uphill.path().warnings.size(), 1);
  EXPECT_NE(uphill.path().warnings[0].message.find("uphill: at its end, [0.8, 0.5], the ground is 24"),
            std::string::npos);
  const Surveyed blocked(
      R"("max": 50)",
      R"({"type": "ridge", "shape": "Wall", "height": 60, "width": 200}, {"type": "stream", "shape": "Way"})",
      std::string(kWestToEast) + R"(, "Wall": {"points": [[0.6, 0], [0.6, 1]]})");
  ASSERT_EQ(blocked.path().warnings.size(), 1);
  EXPECT_NEAR(blocked.path().warnings[0].u, 0.6, 0.01);
  const Surveyed downhill(kHillside, R"({"type": "stream", "shape": "Way"})",
                          R"("Way": {"points": [[0.8, 0.5], [0.2, 0.5]]})");
  EXPECT_TRUE(downhill.path().warnings.empty());
}

TEST(Road, ClimbsAHillsideByHairpinsWithinItsGrade) {
  Surveyed survey(kHillside, R"({"type": "road", "name": "R", "shape": "Way"})", kWestToEast);
  const Path& path = survey.path();
  const auto bed = survey.along(path, "height");
  const auto ground = survey.along(path, "R.input");
  EXPECT_TRUE(path.warnings.empty());
  EXPECT_LE(steepestGrade(path, bed), 0.1);
  EXPECT_GT(lengthOfPath(path), 2400);
  EXPECT_LT(lengthOfPath(path), 4000);
  EXPECT_LT(greatestGap(bed, ground), 10);
  EXPECT_NEAR(bed.front(), ground.front(), 1e-3);
  EXPECT_NEAR(bed.back(), ground.back(), 1e-3);
  for (const double aside : {-2.9, 2.9}) EXPECT_LT(greatestGap(bed, survey.along(path, "height", aside)), 0.1);
}

TEST(Road, KeepsItsGradeOnAStraightLineAndSaysWhatThatTakes) {
  Surveyed survey(kHillside, R"({"type": "road", "shape": "Way", "route": false})", kWestToEast);
  EXPECT_LE(steepestGrade(survey.path(), survey.along(survey.path(), "height")), 0.1);
  EXPECT_NEAR(lengthOfPath(survey.path()), 600, 0.01);
  ASSERT_EQ(survey.path().warnings.size(), 2);
  EXPECT_NE(survey.path().warnings[0].message.find("near [0.8, 0.5], where it runs 91 m below"), std::string::npos);
}

TEST(Road, CrossesItselfOnTheLevel) {
  Surveyed survey(kHillside, R"({"type": "road", "shape": "Loop", "route": false})",
                  R"("Loop": {"points": [[0.1, 0.1], [0.5, 0.5], [0.9, 0.6], [0.9, 0.3], [0.5, 0.45], [0.45, 0.9]]})");
  EXPECT_LT(steepestGrade(survey.path(), survey.along(survey.path(), "height")), 0.15);
}

TEST(Road, BridgesAStreamAndLeavesItsBedAlone) {
  Surveyed survey(kRollingGround,
                  R"({"type": "stream", "shape": "Brook"}, {"type": "road", "name": "R", "shape": "Way"})",
                  std::string(kNorthToSouth) + ", " + kWestToEast);
  EXPECT_TRUE(sameBits(survey.along(survey.path(0), "height"), survey.along(survey.path(0), "R.input")));
  const Path& road = survey.path(1);
  const auto bridge = survey.along(road, "map.bridge");
  const auto onGround = survey.along(road, "map.road");
  const auto water = survey.along(road, "map.water");
  const auto level = survey.along(road, "map.waterLevel");
  EXPECT_GE(std::ranges::count(bridge, 1), 3);
  EXPECT_LE(std::ranges::count(bridge, 1), 8);
  for (size_t k = 0; k < bridge.size(); ++k) {
    ASSERT_EQ(bridge[k] + onGround[k], 1);
    ASSERT_EQ(bridge[k] == 1, water[k] > 0);
    ASSERT_TRUE(bridge[k] == 0 || road.points[k][1] > level[k]);
  }
}

constexpr const char* kPlotOnTheWay =
    R"(, "Plot": {"points": [[0.4, 0.4], [0.6, 0.4], [0.6, 0.6], [0.4, 0.6]], "closed": true, "smooth": false})";
constexpr const char* kSiteAndRoad =
    R"({"type": "flatten", "shape": "Plot"}, {"type": "road", "shape": "Way", "route": false})";

TEST(Road, CrossesASiteAtItsLevel) {
  Surveyed survey(kRollingGround, kSiteAndRoad, std::string(kWestToEast) + kPlotOnTheWay);
  const Raster site = render(survey.text(), Area{501, Window{200, 200, 101, 101}});
  EXPECT_EQ(site.min(), site.max());
  EXPECT_LE(steepestGrade(survey.path(), survey.along(survey.path(), "height")), 0.1);
}

TEST(Cover, ObjectsKeepOffRoadsAndSitesUnlessTheyAskForSites) {
  const Surveyed survey(kRollingGround, kSiteAndRoad, std::string(kWestToEast) + kPlotOnTheWay,
                        R"(, "scatter": [{"spacing": 6}, {"spacing": 6, "density": "map.site"}])");
  std::array<int, 2> counts{};
  for (const PlacedObject& object : placedObjects(survey.text(), Area{11, Window{2, 3, 7, 5}})) {
    ASSERT_GT(std::abs(object.v - 0.5), 0.003);
    ASSERT_EQ(std::max(std::abs(object.u - 0.5), std::abs(object.v - 0.5)) < 0.1005, object.entry == 1);
    ++counts.at(object.entry);
  }
  EXPECT_GT(std::min(counts[0], counts[1]), 100);
}

TEST(Cover, ASiteOverALakeIsDry) {
  const Surveyed survey(R"("max": 50)", R"({"type": "circles", "at": [0.5, 0.5], "radius": 0.3, "amount": -30},
      {"type": "rivers", "name": "Rivers", "cut": 0}, {"type": "flatten", "shape": "Plot"})",
                        kPlotOnTheWay + 1);
  const Area site{101, Window{40, 40, 21, 21}};
  ASSERT_EQ(render(survey.text(), site, "Rivers.lake").min(), 1);
  EXPECT_EQ(render(survey.text(), site, "map.water").max(), 0);
  EXPECT_GT(render(survey.text(), site).min(), render(survey.text(), site, "Rivers.waterLevel").max());
}

/// A valley from north to south, in which rivers are made by tile.
constexpr const char* kValleySlope = R"("source": {"type": "gradient", "angle": 270}, "max": 20, "base": 60)";
constexpr const char* kValleyWithRivers = R"({"type": "ridge", "shape": "Brook", "height": -15, "width": 900},
    {"type": "rivers", "revision": 2, "name": "Rivers", "streams": 0.9, "cell": 16}, )";

TEST(Road, BridgesTheRiversThatAreMadeByTile) {
  Surveyed survey(kValleySlope, std::string(kValleyWithRivers) + R"({"type": "road", "name": "R", "shape": "Way"})",
                  std::string(kNorthToSouth) + ", " + kWestToEast);
  const Path& road = survey.path();
  const auto bridge = survey.along(road, "map.bridge");
  const auto water = survey.along(road, "map.water");
  const auto level = survey.along(road, "map.waterLevel");
  const auto before = survey.along(road, "R.input");
  const auto after = survey.along(road, "height");
  EXPECT_GT(std::ranges::count(bridge, 1), 0);
  EXPECT_GT(std::ranges::count(bridge, 0), bridge.size() / 2);
  for (size_t k = 0; k < bridge.size(); ++k) {
    ASSERT_EQ(bridge[k] == 1, water[k] > 0) << k;
    ASSERT_TRUE(bridge[k] == 0 || (road.points[k][1] > level[k] && after[k] == before[k])) << k;
  }
}

TEST(Cover, ASiteOverARiverThatIsMadeByTileIsDry) {
  const Surveyed survey(kValleySlope, std::string(kValleyWithRivers) + R"({"type": "flatten", "shape": "Plot"})",
                        std::string(kNorthToSouth) + kPlotOnTheWay);
  const Area site{201, Window{80, 80, 41, 41}};
  ASSERT_EQ(render(survey.text(), site, "Rivers.river").max(), 1);
  EXPECT_EQ(render(survey.text(), site, "map.water").max(), 0);
  EXPECT_EQ(render(survey.text(), site).deviation(), 0);
}

TEST(Paths, LeaveOutMutedFiltersAndWorkFarFromTheMap) {
  Surveyed survey(kRollingGround,
                  R"({"type": "stream", "shape": "Far", "mute": true}, {"type": "road", "shape": "Far"})",
                  R"("Far": {"points": [[5000.2, -7000.5], [5000.8, -7000.4]]})");
  EXPECT_EQ(survey.path().name + survey.path().kind, "Farroad");
  EXPECT_NEAR(survey.path().points.back()[2], -7000400, 0.01);
  EXPECT_NEAR(survey.along(survey.path(), "height")[50], survey.path().points[50][1], 1e-3);
  EXPECT_LE(steepestGrade(survey.path(), survey.along(survey.path(), "height")), 0.1);
}

}  // namespace
}  // namespace esker::testing
