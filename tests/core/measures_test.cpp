#include <numbers>

#include "support.h"

namespace esker::testing {
namespace {

// The map is 2,048 m wide, and a height of 1 is 400 m.
constexpr const char* kRoughNode = R"({"source": {"type": "simplex", "scale": 5, "octaves": 6}})";

std::string measureOf(const std::string& ground, const std::string& source, const std::string& rest = "") {
  return R"({"version": 1, )" + rest + R"("maps": {"ground": )" + ground +
         R"(, "height": {"source": {"layer": "ground", )" + source + "}}}}";
}

std::string blurOf(const std::string& source, double radius, double strength = 1) {
  return withHeight(R"({"source": )" + source + R"(, "filters": [{"type": "blur", "radius": )" +
                    std::to_string(radius) + R"(, "strength": )" + std::to_string(strength) + "}]}");
}

std::string planeRisingToward(int degrees) {
  return R"({"source": {"type": "gradient", "angle": )" + std::to_string(degrees) + "}}";
}

/// The shapes of a document, with one spot.
std::string coneAround(double u, double v) {
  return R"("shapes": {"tip": {"points": [[)" + std::to_string(u) + ", " + std::to_string(v) + "]]}}, ";
}

/// A document whose map `cone` is the distance in metres from the shape, times `max`.
std::string measureOfCone(const std::string& shapes, double max, const std::string& source) {
  return R"({"version": 1, )" + shapes +
         R"("maps": {"line": {"name": "Line", "source": {"type": "shape", "shape": "tip", "width": 6, "falloff": 0}},
         "cone": {"source": {"type": "layer", "layer": "Line.distance"}, "max": )" +
         std::to_string(max) + R"(}, "height": {"source": {)" + source + "}}}}";
}

double greatestError(const Raster& found, const std::function<double(int, int)>& wanted) {
  double greatest = 0;
  for (int y = 0; y < found.height; ++y) {
    for (int x = 0; x < found.width; ++x) greatest = std::max(greatest, std::abs(found.at(x, y) - wanted(x, y)));
  }
  return greatest;
}

TEST(Blur, IsTheGaussianMeanWithADeviationOfHalfTheRadius) {
  const std::string noise = R"({"type": "simplex", "scale": 5, "octaves": 6})";
  for (const int radius : {20, 70, 240}) {
    // Far from the map, and across a border of tiles.
    const int reach = radius / 2;
    const Raster plain =
        render(blurOf(noise, 0), {513, Window{-51250 - reach, 7 - reach, 2 * reach + 41, 2 * reach + 1}});
    const auto mean = [&](int x, int /*y*/) {
      double sum = 0;
      double total = 0;
      for (int dy = -reach; dy <= reach; ++dy) {
        for (int dx = -reach; dx <= reach; ++dx) {
          const double weight = std::exp(-32.0 * (dx * dx + dy * dy) / (radius * radius));
          sum += weight * plain.at(x + reach + dx, reach + dy);
          total += weight;
        }
      }
      return sum / total;
    };
    EXPECT_LT(greatestError(render(blurOf(noise, radius), {513, Window{-51250, 7, 41, 1}}), mean), 0.003) << radius;
  }
}

TEST(Blur, LeavesAPlaneAsItIs) {
  const std::string plane = R"({"type": "gradient", "angle": 30})";
  const Area area{1000, Window{-40, 480, 90, 90}};
  const Raster plain = render(blurOf(plane, 0), area);
  for (const double radius : {0.5, 5.0, 100.0, 3000.0}) {
    EXPECT_LT(greatestError(render(blurOf(plane, radius), area), [&](int x, int y) { return plain.at(x, y); }), 1e-6);
  }
}

TEST(Blur, KeepsCrestsRoundBetweenThePointsOfItsLattice) {
  // A flat top or a kink would stand out in the second differences, which change slowly on smooth ground.
  const Raster row =
      render(blurOf(R"({"type": "simplex", "scale": 5, "octaves": 2})", 100), {513, Window{0, 77, 513, 1}});
  const auto bend = [&](int x) { return row.at(x - 1, 0) + row.at(x + 1, 0) - 2 * row.at(x, 0); };
  float sharpest = 0;
  float jump = 0;
  for (int x = 2; x < 512; ++x) {
    sharpest = std::max(sharpest, std::abs(bend(x)));
    jump = std::max(jump, std::abs(bend(x) - bend(x - 1)));
  }
  EXPECT_LT(jump, 0.3 * sharpest);
}

TEST(Blur, LetsNoFineDetailThrough) {
  // Bumps as wide as the cells of the lattice that is blurred, on which they would look like a slow wave.
  const std::string fine = R"({"type": "simplex", "scale": 63, "octaves": 1})";
  EXPECT_LT(render(blurOf(fine, 200), 100).deviation(), 0.02 * render(blurOf(fine, 0), 100).deviation());
}

TEST(Blur, SharpensWithANegativeStrength) {
  const std::string noise = R"({"type": "simplex", "scale": 30, "octaves": 1})";
  EXPECT_NEAR(render(blurOf(noise, 300, -1), 65).deviation() / render(blurOf(noise, 0), 65).deviation(), 2, 0.05);
}

TEST(Distance, FromADiscIsTheDistanceFromItsCentreLessItsRadius) {
  for (const int reach : {30, 200, 700}) {
    const Raster found = render(
        measureOfCone(coneAround(0.53, 0.44), -1,
                      R"("type": "distance", "layer": "cone", "level": -150, "reach": )" + std::to_string(reach)),
        301);
    for (int y = 0; y < found.height; ++y) {
      for (int x = 0; x < found.width; ++x) {
        const double metres = 2048 * std::hypot(x / 300.0 - 0.53, y / 300.0 - 0.44) - 150;
        const double tolerance = metres < -0.01 || metres > reach + 1 ? 0 : metres < 12 ? 0.1 : 2;
        ASSERT_NEAR(found.at(x, y) * reach, std::clamp<double>(metres, 0, reach), tolerance) << reach << " " << metres;
      }
    }
  }
}

TEST(Distance, MissesNoThinLine) {
  // 6 m wide, and running between the points of every coarser lattice.
  const std::string road = R"("world": {"size": 8192}, "shapes": {"tip": {"points": [[0, 0.5015], [1, 0.5015]]}}, )";
  const Raster found = render(measureOfCone(road, 1, R"("type": "distance", "layer": "line", "reach": 600)"),
                              {257, Window{120, 100, 9, 57}});
  const auto share = [](int /*x*/, int y) {
    return std::clamp((std::abs((100 + y) * 32 - 0.5015 * 8192) - 3) / 600, 0.0, 1.0);
  };
  EXPECT_LT(600 * greatestError(found, share), 2.1);
}

TEST(Distance, IsZeroJustWhereTheLayerReachesTheLevel) {
  const std::string document = measureOf(kRoughNode, R"("type": "distance", "level": 0.55)");
  const Raster ground = render(document, 200, "ground");
  const Raster distance = render(document, 200);
  for (size_t i = 0; i < ground.samples.size(); ++i) ASSERT_EQ(distance.samples[i] == 0, ground.samples[i] >= 0.55F);
  EXPECT_EQ(render(measureOf(kRoughNode, R"("type": "distance", "level": 2)"), 33).min(), 1);
}

TEST(Curvature, IsAHalfOnAPlaneMoreOnACrestAndLessInAHollow) {
  const Raster plane = render(measureOf(planeRisingToward(30), R"("type": "curvature")"), 50);
  EXPECT_LT(greatestError(plane, [](int, int) { return 0.5; }), 1e-3);
  // On a cone of slope 1, the Laplacian is one over the distance from its tip.
  const double bend = 40.0 / 128;
  for (const int sign : {-1, 1}) {
    const std::string cone =
        measureOfCone(coneAround(0.5, 0.5), sign / 400.0, R"("type": "curvature", "layer": "cone")");
    EXPECT_NEAR(render(cone, 17).at(9, 8), 0.5 - sign * 0.5 * bend / std::hypot(1, bend), 0.01);
  }
}

TEST(Aspect, OfAPlaneFollowsTheCosineOfItsTurnFromTheAngle) {
  for (const int rising : {0, 30, 135, 210, 270}) {
    const Raster found = render(measureOf(planeRisingToward(rising), R"("type": "aspect", "angle": 30)"), 20);
    const double wanted = 0.5 - 0.5 * std::cos((rising - 30) * std::numbers::pi / 180);
    EXPECT_LT(greatestError(found, [&](int, int) { return wanted; }), 1e-3) << rising;
  }
  EXPECT_EQ(render(measureOf("{}", R"("type": "aspect")"), 2).samples, Row(4, 0.5));
}

TEST(Occlusion, IsOneOnAPlainAndTheOpenShareOfTheSkyInAPit) {
  EXPECT_EQ(render(measureOf("{}", R"("type": "occlusion")"), 2).samples, Row(4, 1));
  for (const int sign : {-1, 1}) {
    const std::string cone =
        measureOfCone(coneAround(0.5, 0.5), sign / 400.0, R"("type": "occlusion", "layer": "cone")");
    // Walls of 45° leave a cap of the sky open. A peak sees it all.
    EXPECT_NEAR(render(cone, {3, Window{1, 1, 1, 1}}).at(0, 0), sign > 0 ? 1 - std::sqrt(0.5) : 1, 0.01);
  }
}

const std::vector<std::string> kEveryMeasure = {
    measureOf(kRoughNode, R"("type": "distance", "level": 0.6, "reach": 300)"),
    measureOf(kRoughNode, R"("type": "curvature", "radius": 100)"),
    measureOf(kRoughNode, R"("type": "aspect")"),
    measureOf(kRoughNode, R"("type": "occlusion", "radius": 200)"),
    blurOf(R"({"type": "simplex", "scale": 5, "octaves": 6})", 100),
};

TEST(Measures, GiveTheSameBitsInAnyWindowAndOnAnyThreads) {
  for (const std::string& document : kEveryMeasure) {
    const Raster whole = render(document, {700, Window{-120, -100, 64, 40}});
    const Raster part = render(document, {700, Window{-95, -88, 20, 9}}, "height", 3);
    EXPECT_EQ(greatestError(part, [&](int x, int y) { return whole.at(x + 25, y + 12); }), 0) << document;
  }
}

TEST(Measures, JoinAcrossTheEdgeOfAWorldThatWraps) {
  for (const std::string& document : kEveryMeasure) {
    const std::string wrapped = R"({"world": {"wrap": true}, )" + document.substr(1);
    const Raster edge = render(wrapped, {65537, Window{-1, 30000, 2, 1}});
    EXPECT_NEAR(edge.at(0, 0), edge.at(1, 0), 0.005) << document;
    EXPECT_EQ(render(wrapped, {65537, Window{-1, 30000 - 65536, 2, 1}}).samples, edge.samples) << document;
  }
}

TEST(Measures, LookAlikeInACoarseDraft) {
  for (const std::string& document : kEveryMeasure) {
    const Raster exact = render(document, 65);
    Raster error = render(document, Area{.resolution = 65, .detail = 129});
    for (size_t i = 0; i < error.samples.size(); ++i) error.samples[i] -= exact.samples[i];
    EXPECT_GT(error.deviation(), 0) << document;
    EXPECT_LT(std::hypot(error.mean(), error.deviation()), 0.6 * exact.deviation()) << document;
  }
}

}  // namespace
}  // namespace esker::testing
