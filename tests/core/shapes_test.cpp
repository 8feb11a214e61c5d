#include "support.h"

namespace esker::testing {
namespace {

/// A map of 1,000 m with no sea, in which a height is a metre. At a resolution of 1001, so is a sample.
std::string drawnWorld(const std::string& node, const std::string& shape) {
  return withHeight(node,
                    R"("world": {"size": 1000, "height": 1, "seaLevel": -1000}, "shapes": {"It": )" + shape + "}");
}

float metreAt(const std::string& document, int x, int y, const std::string& layer = "height") {
  return render(document, Area{1001, Window{x, y, 1, 1}}, layer).samples[0];
}

constexpr const char* kEastward = R"({"points": [[0.2, 0.5], [0.8, 0.5]]})";
constexpr const char* kSquare =
    R"({"points": [[0.3, 0.3], [0.7, 0.3], [0.7, 0.7], [0.3, 0.7]], "closed": true, "smooth": false})";
constexpr const char* kBand =
    R"({"name": "Band", "source": {"type": "shape", "shape": "It", "width": 40, "falloff": 100}})";
constexpr const char* kRidgeOnZero =
    R"({"max": 0, "filters": [{"type": "ridge", "shape": "It", "height": 80, "width": 200}]})";

TEST(ShapeSource, IsOneOnTheBandAndEasesToZero) {
  const std::string document = drawnWorld(kBand, kEastward);
  EXPECT_EQ(metreAt(document, 500, 520), 1);
  EXPECT_NEAR(metreAt(document, 500, 570), 0.5, 1e-5);
  EXPECT_NEAR(metreAt(document, 870, 500), 0.5, 1e-5);
  EXPECT_EQ(metreAt(document, 500, 621), 0);
  EXPECT_NEAR(metreAt(document, 1100, 900, "Band.distance"), 500, 1e-3);
}

TEST(ShapeSource, FillsAClosedShapeWhoseDistanceIsNegative) {
  const std::string document = drawnWorld(kBand, kSquare);
  EXPECT_EQ(metreAt(document, 500, 500), 1);
  EXPECT_NEAR(metreAt(document, 450, 500, "Band.distance"), -150, 1e-3);
  EXPECT_NEAR(metreAt(document, 250, 500, "Band.distance"), 50, 1e-3);
}

TEST(ShapeSource, FillsWhereAnOutlineOverlapsItself) {
  const char* star =
      R"({"points": [[0.5, 0.1], [0.74, 0.82], [0.12, 0.38], [0.88, 0.38], [0.26, 0.82]], "closed": true, "smooth": false})";
  EXPECT_EQ(metreAt(drawnWorld(kBand, star), 500, 500), 1);
}

TEST(ShapeSource, ASplinePassesThroughItsPointsAndRoundsItsCorners) {
  const std::string document = drawnWorld(kBand, R"({"points": [[0.1, 0.8], [0.5, 0.2], [0.9, 0.8]]})");
  EXPECT_NEAR(metreAt(document, 500, 200, "Band.distance"), 0, 1e-3);
  EXPECT_LT(metreAt(document, 510, 200, "Band.distance"), 2);
  EXPECT_GT(metreAt(document, 380, 380, "Band.distance"), 20);
}

/// The band takes a shortcut that the distance does not.
TEST(ShapeSource, AgreesWithItsDistanceAllAlongAWindingLine) {
  const std::string document =
      drawnWorld(kBand, R"({"points": [[0.1, 0.1], [0.6, 0.2], [0.3, 0.5], [0.35, 0.52], [0.9, 0.7], [0.2, 0.9]]})");
  const Raster band = render(document, 201);
  const Raster distance = render(document, 201, "Band.distance");
  for (size_t i = 0; i < band.samples.size(); ++i) {
    const double t = 1 - std::clamp((distance.samples[i] - 20.0) / 100, 0.0, 1.0);
    ASSERT_NEAR(band.samples[i], t * t * (3 - 2 * t), 1e-5) << i;
  }
}

TEST(ShapeSource, IsAsSharpAMillionMapsAway) {
  const std::string far = drawnWorld(kBand, R"({"points": [[1000000.25, 0.5], [1000000.75, 0.5]]})");
  EXPECT_NEAR(metreAt(far, 1000000820, 500), 0.5, 1e-5);
}

TEST(Shapes, RepeatedPointsChangeNothingAndOnePointIsASpot) {
  const auto ridge = [](const char* shape) { return render(drawnWorld(kRidgeOnZero, shape), 65).samples; };
  EXPECT_TRUE(sameBits(ridge(R"({"points": [[0.2, 0.2], [0.2, 0.2], [0.5, 0.6], [0.5, 0.6], [0.8, 0.3]]})"),
                       ridge(R"({"points": [[0.2, 0.2], [0.5, 0.6], [0.8, 0.3]]})")));
  const std::string spot = drawnWorld(kRidgeOnZero, R"({"points": [[0.5, 0.5], [0.5, 0.5]], "closed": true})");
  EXPECT_EQ(metreAt(spot, 500, 500), 80);
  EXPECT_NEAR(metreAt(spot, 530, 540), metreAt(spot, 450, 500), 1e-4);
}

TEST(Shapes, BadOnesAreRefusedWhereTheyAreWrong) {
  const auto refuses = [](const std::string& shape, const std::string& path, const char* words) {
    return isRefused(drawnWorld(kRidgeOnZero, shape), "/shapes/It/points" + path, words);
  };
  EXPECT_TRUE(refuses(R"({"points": []})", "", "a list of points"));
  EXPECT_TRUE(refuses(R"({"points": [[0, 0], [1]]})", "/1", "[u, v]"));
  EXPECT_TRUE(refuses(R"({"points": [[0, 0, 1, -1]]})", "/0/3", "from 0 to 100"));
  EXPECT_TRUE(refuses(R"({"points": [[0.5, 0.5], [1200, 300]]})", "", "not metres"));
  std::string many = "[0, 0]";
  for (int k = 0; k < 1000; ++k) many += ", [0, 0]";
  EXPECT_TRUE(refuses(R"({"points": [)" + many + "]}", "", "limit of 1,000"));
  EXPECT_TRUE(isRefused(drawnWorld(R"({"source": {"type": "shape", "shape": "it"}})", kEastward),
                        "/maps/height/source/shape", R"(Did you mean "It")"));
}

TEST(Shapes, TooManyPiecesInAllAreRefused) {
  std::string filters = R"({"type": "road", "shape": "It"})";
  for (int k = 1; k < 30; ++k) filters += R"(, {"type": "road", "shape": "It"})";
  const auto roads = [&](const char* shape) { return drawnWorld(R"({"filters": [)" + filters + "]}", shape); };
  EXPECT_TRUE(
      isRefused(roads(R"({"points": [[0, 0], [95, 0], [0, 1]]})"), "/maps/height/filters/21", "limit of a million"));
  EXPECT_TRUE(
      isRefused(roads(R"({"points": [[0, 0], [95, 0], [0, 1], [95, 1]]})"), "/maps/height/filters/0/shape", "200 km"));
}

TEST(Ridge, AddsItsHeightOnTheLineAndKeepsEveryBitBeyondItsWidth) {
  const std::string document = drawnWorld(
      R"({"source": {"type": "simplex"}, "filters": [{"type": "ridge", "name": "R", "shape": "It", "height": -80, "width": 200}]})",
      kEastward);
  const Raster after = render(document, 101);
  const Raster before = render(document, 101, "R.input");
  EXPECT_NEAR(after.at(50, 50) - before.at(50, 50), -80, 1e-3);
  for (int y = 0; y < 101; ++y) {
    for (int x = 0; x < 101; ++x) {
      const double distance = std::hypot(x - std::clamp(x, 20, 80), y - 50);
      if (distance == 10) continue;
      ASSERT_EQ(after.at(x, y) == before.at(x, y), distance > 10) << x << ", " << y;
    }
  }
}

TEST(Ridge, ANarrowPassIsAsLowAsItWasDrawn) {
  const std::string document = drawnWorld(
      kRidgeOnZero, R"({"points": [[0.1, 0.5, 1, 2], [0.46, 0.5], [0.5, 0.5, 0.25], [0.54, 0.5], [0.9, 0.5]]})");
  EXPECT_NEAR(metreAt(document, 500, 500), 20, 1e-3);
  EXPECT_NEAR(metreAt(document, 540, 500), 80, 1e-3);
  EXPECT_GT(metreAt(document, 100, 690), 0);
  EXPECT_EQ(metreAt(document, 900, 601), 0);
}

TEST(Ridge, AClosedShapeIsAPlateau) {
  const std::string document = drawnWorld(kRidgeOnZero, kSquare);
  EXPECT_EQ(metreAt(document, 500, 500), 80);
  EXPECT_NEAR(metreAt(document, 250, 500), 30, 1e-3);
}

TEST(Flatten, IsExactlyLevelAtItsLevelOrAtTheMean) {
  const auto site = [](const std::string& more) {
    return drawnWorld(
        R"({"source": {"type": "gradient"}, "max": 100, "filters": [{"type": "flatten", "name": "F", "shape": "It")" +
            more + "}]}",
        kSquare);
  };
  const Area inside{101, Window{30, 30, 41, 41}};
  const Raster given = render(site(R"(, "level": 12.5)"), inside);
  EXPECT_EQ(given.min(), 12.5);
  EXPECT_EQ(given.max(), 12.5);
  const Raster mean = render(site(""), inside);
  EXPECT_EQ(mean.min(), mean.max());
  EXPECT_NEAR(mean.min(), render(site(""), inside, "F.input").mean(), 0.5);
  EXPECT_EQ(render(site(""), inside, "map.site").min(), 1);
  EXPECT_EQ(metreAt(site(""), 298, 500, "F.area"), 0);
  EXPECT_EQ(metreAt(site(""), 259, 500), metreAt(site(""), 259, 500, "F.input"));
}

TEST(Flatten, ASiteInTheSeaIsRaisedOutOfIt) {
  EXPECT_EQ(
      metreAt(drawnWorld(R"({"max": -2000, "filters": [{"type": "flatten", "shape": "It"}]})", kSquare), 500, 500),
      -999);
}

TEST(Paint, StrokesCoverOrAddInTheirOrder) {
  const auto painted = [](const std::string& mode) {
    return drawnWorld(R"({"source": {"type": "paint", "mode": ")" + mode + R"(", "strokes": [
      {"radius": 100, "softness": 0.5, "value": 2, "step": 0.1, "moves": [1, 5, 8, 0]},
      {"radius": 20, "softness": 0, "value": 0.5, "step": 0.1, "moves": [5, 1, 0, 8]}]}})",
                      kEastward);
  };
  EXPECT_EQ(metreAt(painted("cover"), 300, 550), 2);
  EXPECT_NEAR(metreAt(painted("cover"), 300, 575), 1, 1e-5);
  EXPECT_EQ(metreAt(painted("cover"), 300, 601), 0);
  EXPECT_EQ(metreAt(painted("cover"), 519, 500), 0.5);
  EXPECT_EQ(metreAt(painted("add"), 519, 500), 2.5);
  EXPECT_TRUE(isRefused(withHeight(R"({"source": {"type": "paint", "strokes": [{"moves": [1, 2, 3]}]}})"),
                        "/maps/height/source/strokes/0/moves", "pairs of numbers"));
}

}  // namespace
}  // namespace esker::testing
