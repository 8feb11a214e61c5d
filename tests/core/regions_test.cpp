#include <set>

#include "algorithms/regions/voronoi.h"
#include "support.h"

namespace esker::testing {
namespace {

constexpr int kSide = 129;

std::string island(const std::string& parameters) {
  return withHeight(R"({"name": "Isle", "source": {"type": "regions", )" + parameters + "}}");
}

std::string defining(const std::string& definitions) {
  return island(R"("cliffiness": 1, "definitions": [)" + definitions + "]");
}

/// The diagram that the default seeds give.
Voronoi diagramOf(int areas) { return {areas, Seed(0).with(0).with(-5).with(-1)}; }

/// A layer's value in each area. It fails the test if that is not the same all over the area.
std::map<int, float> byArea(const std::string& document, const std::string& layer) {
  const Raster areas = render(document, kSide, "Isle.area");
  const Raster values = render(document, kSide, layer);
  std::map<int, float> found;
  int strays = 0;
  for (size_t i = 0; i < areas.samples.size(); ++i) {
    if (found.emplace(static_cast<int>(areas.samples[i]), values.samples[i]).first->second != values.samples[i])
      ++strays;
  }
  EXPECT_EQ(strays, 0) << layer;
  return found;
}

double countOf(const std::string& document, const std::string& name) {
  double count = 0;
  for (const auto& [area, isIn] : byArea(document, "Isle." + name)) count += isIn;
  return count;
}

TEST(Regions, EachSampleIsInTheAreaOfTheNearestSite) {
  for (const int count : {1, 7, 200, 3000}) {
    const Voronoi diagram = diagramOf(count);
    EXPECT_NEAR(diagram.count(), count, 0.05 * count + 1);
    std::vector<MapPoint> sites(diagram.count());
    for (int area = 0; area < diagram.count(); ++area) sites[area] = diagram.site(area);
    const Raster areas = render(island(R"("areas": )" + std::to_string(count)), 301, "Isle.area");
    for (int i = 0; i < 301 * 301; i += 7 + count / 10) {
      const int row = i / 301;
      const auto squaredDistance = [u = i % 301 / 300.0, v = row / 300.0](MapPoint site) {
        return (site.u - u) * (site.u - u) + (site.v - v) * (site.v - v);
      };
      double nearest = 2;
      for (const MapPoint site : sites) nearest = std::min(nearest, squaredDistance(site));
      ASSERT_NEAR(squaredDistance(sites.at(static_cast<size_t>(areas.samples[i]))), nearest, 2e-7)
          << count << ": " << i;
    }
  }
}

TEST(Regions, NoBorderAreaIsLandAndNorIsAnythingBeyond) {
  for (int seed = 0; seed < 20; ++seed) {
    const std::string document = island(R"("seaChance": 0, "cliffiness": 0.3, "seed": )" + std::to_string(seed));
    for (const Window edge : {Window{-9, -2, 1043, 3}, {-9, 1024, 1043, 3}, {-2, 0, 3, 1025}, {1024, 0, 3, 1025}}) {
      ASSERT_EQ(render(document, Area{1025, edge}).max(), 0) << seed;
    }
    ASSERT_EQ(render(document, Area{9, Window{8000000, 0, 9, 9}}, "Isle.shoreDistance").max(), 0);
    ASSERT_GT(render(document, 3).at(1, 1), 0.2);
  }
}

TEST(Regions, SeaChanceOnlyEverFloodsMoreOfTheCoast) {
  std::map<int, float> before = byArea(island(R"("seaChance": 0)"), "Isle.shoreDistance");
  for (const std::string chance : {"0.3", "1"}) {
    const auto after = byArea(island(R"("seaChance": )" + chance), "Isle.shoreDistance");
    int flooded = 0;
    for (const auto& [area, distance] : after) {
      EXPECT_LE(distance, before[area]);
      if (distance == 0 && before[area] > 0) ++flooded;
    }
    EXPECT_GT(flooded, 5);
    before = after;
  }
  EXPECT_GT(render(island(R"("seaChance": 1)"), 3).at(1, 1), 0.2);
}

TEST(Regions, ShoreDistanceIsOneMoreThanTheLeastOfTheNeighbours) {
  const auto distances = byArea(defining(""), "Isle.shoreDistance");
  const Voronoi diagram = diagramOf(200);
  std::set<float> seen;
  for (const auto& [area, distance] : distances) {
    seen.insert(distance);
    if (distance == 0) continue;
    float least = 1000;
    for (const Corner& corner : diagram.corners(area)) least = std::min(least, distances.at(corner.neighbour));
    EXPECT_EQ(distance, least + 1) << area;
  }
  EXPECT_GE(seen.size(), 5U);
}

TEST(Regions, AreasAreFlatAndOnlyInlandOnesAreHigh) {
  const auto distances = byArea(defining(""), "Isle.shoreDistance");
  std::set<float> inland;
  for (const auto& [area, height] : byArea(defining(""), "height")) {
    EXPECT_EQ(height == 0, distances.at(area) == 0);
    EXPECT_TRUE(distances.at(area) != 1 || (height >= 0.3F && height <= 0.36F)) << height;
    if (distances.at(area) >= 3) inland.insert(height);
  }
  EXPECT_LT(*inland.begin(), 0.36);
  EXPECT_GT(*inland.rbegin(), 0.6);
  EXPECT_TRUE(sameBits(render(defining(""), 65).samples, render(defining("{}"), 65).samples));
}

TEST(Regions, CliffinessBlendsFromAnUnbrokenSurfaceToFlatAreas) {
  const auto row = [](const std::string& cliffiness, int64_t y) {
    return render(island(R"("cliffiness": )" + cliffiness), Area{8193, Window{0, y, 8193, 1}}).samples;
  };
  const auto highestStep = [](const std::vector<float>& heights) {
    float step = 0;
    for (size_t i = 1; i < heights.size(); ++i) step = std::max(step, std::abs(heights[i] - heights[i - 1]));
    return step;
  };
  for (int64_t y = 2000; y < 6500; y += 500) {
    const auto sloping = row("0", y);
    const auto flat = row("1", y);
    const auto half = row("0.5", y);
    EXPECT_LT(highestStep(sloping), 0.005) << y;
    EXPECT_GT(highestStep(flat), 0.29) << y;
    for (size_t i = 0; i < half.size(); ++i) ASSERT_NEAR(half[i], (sloping[i] + flat[i]) / 2, 1e-7);
  }
}

TEST(Regions, FacetsRunFromTheCornersToTheirMeanAtTheSite) {
  const auto heightAt = [](MapPoint at) {
    const auto index = [](double position) { return std::llround(position * 0x1p30); };
    return render(island(R"("cliffiness": 0)"), Area{(1 << 30) + 1, Window{index(at.u), index(at.v), 1, 1}}).at(0, 0);
  };
  const Voronoi diagram = diagramOf(200);
  for (const int area : {84, 97, 98}) {
    const MapPoint site = diagram.site(area);
    const auto corners = diagram.corners(area);
    double sum = 0;
    for (size_t k = 0; k < corners.size(); ++k) {
      const MapPoint a = corners[k].at;
      const MapPoint b = corners[(k + 1) % corners.size()].at;
      const float middle = heightAt({(a.u + b.u + site.u) / 3, (a.v + b.v + site.v) / 3});
      EXPECT_NEAR(middle, (heightAt(a) + heightAt(b) + heightAt(site)) / 3, 1e-5);
      sum += heightAt(a);
    }
    EXPECT_NEAR(heightAt(site), sum / static_cast<double>(corners.size()), 1e-5);
  }
}

TEST(Regions, DefinitionsKeepToTheirShoreHeightAndCount) {
  const std::string document = defining(R"({"name": "Rest", "weight": 0, "height": [0.4, 0.4]},
      {"name": "Coast", "shore": [1, 1], "height": [0.25, 0.3]},
      {"name": "Peak", "shore": [3, 9], "height": [0.7, 0.9], "maxCount": 4})");
  const auto heights = byArea(document, "height");
  const auto rest = byArea(document, "Isle.Rest");
  const auto coast = byArea(document, "Isle.Coast");
  const auto peak = byArea(document, "Isle.Peak");
  for (const auto& [area, distance] : byArea(document, "Isle.shoreDistance")) {
    const float height = heights.at(area);
    EXPECT_EQ(rest.at(area) + coast.at(area) + peak.at(area), distance > 0 ? 1 : 0);
    EXPECT_EQ(coast.at(area) == 1, distance == 1);
    EXPECT_EQ(rest.at(area) == 1, height == 0.4F);
    EXPECT_EQ(peak.at(area) == 1, distance >= 3 && height >= 0.7F && height <= 0.9F);
  }
  EXPECT_EQ(countOf(document, "Peak"), 4);
}

TEST(Regions, WeightsShareOutTheLand) {
  const std::string document = island(R"("areas": 3000, "definitions": [{"name": "A", "weight": 3}, {"name": "B"}])");
  const double a = countOf(document, "A");
  EXPECT_NEAR(a / (a + countOf(document, "B")), 0.75, 0.03);
}

TEST(Regions, ADefinitionWithAColourPaintsItsAreas) {
  const std::string document = defining(R"({"name": "Heath", "color": "#804080"}, {"name": "Unpainted"})");
  EXPECT_EQ(byArea(document, "Isle.Heath.weight"), byArea(document, "Isle.Heath"));
  EXPECT_GT(countOf(document, "Heath"), 20);
}

TEST(Regions, TheNodesOffsetMovesTheIsland) {
  const Raster moved = render(withHeight(R"({"source": {"type": "regions"}, "offset": [0.25, -0.5]})"), 65);
  EXPECT_TRUE(sameBits(moved.samples, render(island(R"("seed": 0)"), Area{65, Window{16, -32, 65, 65}}).samples));
}

TEST(Regions, BadDefinitionsAreNamed) {
  const std::string list = "/maps/height/source/definitions/";
  EXPECT_TRUE(isRefused(defining(R"({"name": "A"}, {"name": "A"})"), list + "1/name", "\"A\""));
  EXPECT_TRUE(isRefused(defining(R"({"name": "area"})"), list + "0/name", "another name"));
  EXPECT_TRUE(isRefused(defining(R"({"shore": [3, 1]})"), list + "0/shore", "Swap"));
  EXPECT_TRUE(isRefused(defining(R"({"material": "gras"})"), list + "0/material", "grass"));
  EXPECT_TRUE(isRefused(island(R"("areas": 1e6)"), "/maps/height/source/areas", "20,000"));
}

}  // namespace
}  // namespace esker::testing
