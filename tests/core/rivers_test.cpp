#include "support.h"

namespace esker::testing {
namespace {

constexpr int kValleyGrid = 129;
constexpr float kSea = 0.3F;

std::string watered(const std::string& source, const std::string& before, const std::string& fields, int seed) {
  return withHeight(R"({"source": )" + source + R"(, "filters": [)" + before +
                        R"({"type": "rivers", "name": "Rivers")" + fields + "}]}",
                    R"("seed": )" + std::to_string(seed) + R"(, "world": {"seaLevel": 0.3, "grid": )" +
                        std::to_string(kValleyGrid) + "}");
}

/// With detail far finer than the grid, which must not dam anything.
const std::string kRough = R"({"type": "simplex", "scale": 2, "octaves": 9})";

struct Waters {
  Waters(const std::string& text, int resolution)
      : Waters(text, Area{resolution, Window{0, 0, resolution, resolution}}) {}
  Waters(const std::string& text, const Area& area) : side(static_cast<int>(area.window.value_or(Window{}).width)) {
    const Document document = Document::parse(text);
    Engine engine;
    ground = engine.render(document, area);
    river = engine.render(document, area, "Rivers.river");
    lake = engine.render(document, area, "Rivers.lake");
    level = engine.render(document, area, "Rivers.waterLevel");
  }

  [[nodiscard]] int cells() const { return side * side; }
  [[nodiscard]] bool isOnEdge(int cell) const {
    return cell < side || cell >= cells() - side || cell % side == 0 || cell % side == side - 1;
  }

  template <class Visit>
  void forNeighbours(int cell, Visit visit) const {
    const int x = cell % side;
    const int y = cell / side;
    for (int j = std::max(y - 1, 0); j <= std::min(y + 1, side - 1); ++j) {
      for (int i = std::max(x - 1, 0); i <= std::min(x + 1, side - 1); ++i) visit(j * side + i);
    }
  }

  /// How many samples of river have no way through water to an end, on which `surface` never rises.
  template <class IsEnd>
  [[nodiscard]] int stranded(const std::vector<float>& surface, IsEnd isEnd, int leastWidth = 1) const {
    std::vector<char> drains(cells());
    std::vector<int> found;
    for (int cell = 0; cell < cells(); ++cell) {
      drains[cell] = static_cast<char>(isOnEdge(cell) || ground[cell] < kSea || isEnd(cell));
      if (drains[cell] != 0) found.push_back(cell);
    }
    for (size_t next = 0; next < found.size(); ++next) {
      const int cell = found[next];
      forNeighbours(cell, [&](int other) {
        if (drains[other] != 0 || river[other] + lake[other] == 0 || surface[other] < surface[cell]) return;
        drains[other] = 1;
        found.push_back(other);
      });
    }
    int count = 0;
    for (int cell = 0; cell < cells(); ++cell) {
      if (!(river[cell] > 0.5F) || drains[cell] != 0) continue;
      int wet = 0;
      forNeighbours(cell, [&](int other) { wet += static_cast<int>(river[other] > 0.5F); });
      count += static_cast<int>(wet >= leastWidth * leastWidth);
    }
    return count;
  }

  int side;
  std::vector<float> ground;
  std::vector<float> river;
  std::vector<float> lake;
  std::vector<float> level;
};

double shareOf(const std::vector<float>& mask) {
  return std::accumulate(mask.begin(), mask.end(), 0.0) / static_cast<double>(mask.size());
}

/// At the grid's resolution and at four times that.
const std::vector<Waters>& landscapes() {
  static const std::vector<Waters> kAll = [] {
    std::vector<Waters> all;
    for (const std::string& document :
         {watered(kRough, "", "", 1), watered(kRough, "", R"(, "width": 100, "meander": 1, "cut": 0)", 2),
          watered(kRough, R"({"type": "hydraulic"}, )", R"(, "catchment": 0.002)", 3),
          watered(kRough, R"({"type": "terrace"}, )", R"(, "width": 0)", 4)}) {
      all.emplace_back(document, kValleyGrid);
      all.emplace_back(document, 4 * (kValleyGrid - 1) + 1);
    }
    return all;
  }();
  return kAll;
}

TEST(Rivers, TheirSurfaceNeverRisesOnTheWayToTheSeaOrTheEdgeEvenThroughLakes) {
  for (const Waters& waters : landscapes()) {
    ASSERT_GT(shareOf(waters.river), 0.005);
    EXPECT_EQ(waters.stranded(waters.level, [](int /*cell*/) { return false; }), 0) << &waters - landscapes().data();
  }
}

TEST(Rivers, TheirBedNeverRisesOnTheWayToTheSeaALakeOrTheEdge) {
  for (const Waters& waters : landscapes()) {
    EXPECT_EQ(waters.stranded(waters.ground, [&](int cell) { return waters.lake[cell] > 0; }), 0)
        << &waters - landscapes().data();
  }
}

void expectLevelAndAboveGround(const Waters& waters) {
  int tilted = 0;
  int buried = 0;
  for (int cell = 0; cell < waters.cells(); ++cell) {
    const bool isWet = waters.lake[cell] > 0 || waters.river[cell] > 0.5F;
    buried += static_cast<int>(isWet && waters.level[cell] <= waters.ground[cell]);
    if (waters.lake[cell] == 0) continue;
    waters.forNeighbours(cell, [&](int other) {
      tilted += static_cast<int>(waters.lake[other] > 0 && waters.level[other] != waters.level[cell]);
    });
  }
  EXPECT_EQ(tilted, 0);
  EXPECT_EQ(buried, 0);
}

TEST(Rivers, LakesAreLevelAndAllWaterLiesAboveItsGround) {
  ASSERT_GT(shareOf(landscapes()[0].lake), 0.005);
  for (const Waters& waters : landscapes()) expectLevelAndAboveGround(waters);
}

TEST(Rivers, NoDryPitIsLeftOnTheGrid) {
  const Waters& waters = landscapes()[0];
  for (int cell = 0; cell < waters.cells(); ++cell) {
    if (waters.isOnEdge(cell) || waters.ground[cell] < waters.level[cell]) continue;
    int ways = 0;
    waters.forNeighbours(cell, [&](int other) { ways += waters.ground[other] <= waters.ground[cell] + 1e-6F; });
    ASSERT_GT(ways, 1) << cell;
  }
}

/// A straight valley, which falls to the west.
std::string valley(const std::string& fields) {
  return withHeight(R"({"source": {"type": "gradient"}, "base": 0.3, "max": 0.1, "children": [
      {"source": {"type": "gradient", "angle": 90},
       "curve": {"keys": [[0, 0.6], [0.5, 0], [1, 0.6]], "interpolation": "linear"}}],
      "filters": [{"type": "rivers", "name": "Rivers", "catchment": 0.05)" +
                        fields + "}]}",
                    R"("world": {"grid": 129})");
}

TEST(Rivers, WidenDownstreamToTheirWidth) {
  const Raster river = render(valley(R"(, "width": 100)"), 513, "Rivers.river");
  const auto metresAt = [&](int x) {
    double samples = 0;
    for (int y = 200; y < 313; ++y) samples += river.at(x, y);
    return samples * 2048 / 512;
  };
  for (const int x : {16, 128, 256}) EXPECT_GT(metresAt(x), metresAt(x + 112)) << x;
  EXPECT_NEAR(metresAt(16), 100, 10);
}

TEST(Rivers, ABowlFillsToItsRimLessTheCut) {
  const auto bowl = [](const std::string& fields) {
    return watered(R"({"type": "falloff"})", R"(
      {"type": "remap", "curve": {"keys": [[0, 0.4], [0.6, 0.7], [1, 0.5]]}}, )",
                   fields, 0);
  };
  EXPECT_EQ(render(bowl(""), 3, "Rivers.lake").at(1, 1), 1);
  EXPECT_NEAR(render(bowl(R"(, "cut": 0)"), 3, "Rivers.waterLevel").at(1, 1), 0.7, 0.002);
  EXPECT_NEAR(render(bowl(R"(, "cut": 40)"), 3, "Rivers.waterLevel").at(1, 1), 0.6, 0.002);
  EXPECT_EQ(render(bowl(R"(, "cut": 200)"), 65, "Rivers.lake").max(), 0);
}

TEST(Rivers, WithoutThemTheWaterLayersAreDryAndUnlisted) {
  for (const std::string& document : {valley(R"(, "mute": true)"), withHeight("{}")}) {
    EXPECT_EQ(render(document, 9, "map.water").max(), 0);
    EXPECT_EQ(Document::parse(document).describe().find(R"({"name":"map.water","kind")"), std::string::npos);
  }
  EXPECT_NE(Document::parse(valley("")).describe().find(R"({"name":"map.water","kind")"), std::string::npos);
}

TEST(Rivers, EndAtTheMapsEdge) {
  const Area beyond{kValleyGrid, Window{-40, 0, 40, kValleyGrid}};
  EXPECT_EQ(render(valley(""), beyond, "map.water").max(), 0);
  EXPECT_GT(render(valley(""), Area{kValleyGrid, Window{0, 0, 1, kValleyGrid}}, "map.water").max(), 0.5);
}

/// Windows of 4 m samples that span several tiles of rivers, near the origin and a million maps out.
const std::vector<Waters>& endlessLandscapes() {
  static const std::vector<Waters> kAll = [] {
    const std::string eroded = R"({"type": "hydraulic", "revision": 2, "largest": 32, "cell": 8}, )";
    const std::string fields = R"(, "revision": 2, "cell": 8, "width": 12, "depth": 1)";
    std::vector<Waters> all;
    all.emplace_back(watered(kRough, "", fields + R"(, "gorge": 3)", 1), Area{1025, Window{-300, -300, 640, 640}});
    all.emplace_back(watered(kRough, eroded, fields, 2), Area{1025, Window{1'024'000'000, -1'024'000'000, 640, 640}});
    all.emplace_back(watered(kRough, R"({"type": "terrace", "strength": 0.9}, )", fields, 3),
                     Area{1025, Window{0, 0, 640, 640}});
    return all;
  }();
  return kAll;
}

TEST(EndlessRivers, RunAcrossTilesToTheSeaOrALakeWithoutRising) {
  for (const Waters& waters : endlessLandscapes()) {
    ASSERT_GT(shareOf(waters.river), 0.001);
    const auto isLake = [&](int cell) { return waters.lake[cell] > 0; };
    // Near its source a stream is narrower than a sample, and cannot be followed.
    EXPECT_EQ(waters.stranded(waters.level, isLake, 3), 0) << &waters - endlessLandscapes().data();
  }
}

TEST(EndlessRivers, LakesAreLevelAndAllWaterLiesAboveItsGround) {
  ASSERT_GT(shareOf(endlessLandscapes()[0].lake), 0.002);
  for (const Waters& waters : endlessLandscapes()) expectLevelAndAboveGround(waters);
}

TEST(EndlessRivers, WidenFromNothingToTheirWidth) {
  const std::string document = withHeight(R"({"source": {"type": "gradient"}, "base": 0.3, "max": 0.1, "children": [
      {"source": {"type": "gradient", "angle": 90}, "curve": {"keys": [[0, 0.6], [0.5, 0], [1, 0.6]]}}],
      "filters": [{"type": "cap", "level": 0.385}, {"type": "rivers", "revision": 2, "name": "Rivers", "meander": 0}]})");
  const Raster river = render(document, Area{4097, Window{0, 1948, 4097, 200}}, "Rivers.river");
  std::vector<double> widths;
  for (int x = 4096; x >= 0; x -= 16) {
    double samples = 0;
    for (int y = 0; y < 200; ++y) samples += river.at(x, y);
    if (samples > 0 || !widths.empty()) widths.push_back(samples / 2);
  }
  ASSERT_GT(widths.size(), 100U);
  EXPECT_LT(widths.front(), 1);
  // Banks are uneven, so whole stretches are compared.
  const auto stretch = [&](size_t quarter) {
    const auto first = widths.begin() + static_cast<ptrdiff_t>(quarter * (widths.size() / 4));
    const auto count = static_cast<ptrdiff_t>(widths.size() / 4);
    return std::accumulate(first, first + count, 0.0) / static_cast<double>(count);
  };
  EXPECT_GT(stretch(1), 1.2 * stretch(0));
  for (const size_t quarter : {2, 3}) EXPECT_GT(stretch(quarter), 0.9 * stretch(quarter - 1));
  // Its soft edges make the mask a sixth narrower than the water.
  EXPECT_NEAR(stretch(3), 16 * 5 / 6.0, 1);
}

TEST(EndlessRivers, DeadFlatGroundGetsNone) {
  const std::string flat = watered(R"({"type": "constant"})", "", R"(, "revision": 2)", 0);
  EXPECT_EQ(render(flat, 129, "map.water").max(), 0);
  EXPECT_EQ(render(flat, 129).min(), 1);
}

}  // namespace
}  // namespace esker::testing
