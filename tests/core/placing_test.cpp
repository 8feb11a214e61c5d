#include "support.h"

namespace esker::testing {
namespace {

/// A height that reads the map "form".
std::string reading(const std::string& form, const std::string& height, const std::string& world = "") {
  return R"({"version": 1, "world": {"size": 1024)" + world + R"(}, "maps": {"form": )" + form + R"(, "height": )" +
         height + "}}";
}

std::string placeOf(const std::string& fields) {
  return R"({"source": {"type": "place", "layer": "form", )" + fields + "}}";
}

std::string stampsOf(const std::string& fields) {
  return R"({"source": {"type": "stamps", "layer": "form", )" + fields + "}}";
}

const std::string kRisingEastward = R"({"source": {"type": "gradient"}})";
const std::string kOne = R"({"source": {"type": "constant"}})";
const std::string kErodedForm = R"({"source": {"type": "simplex", "scale": 2, "octaves": 3}, "filters": [
    {"type": "hydraulic", "revision": 2, "cell": 32, "largest": 64}, {"type": "rivers", "revision": 2}]})";

TEST(Place, TurnsClockwiseWithTheSameBits) {
  const std::string document = reading(kErodedForm, placeOf(R"("rotation": 90)"));
  const Raster form = render(document, 65, "form");
  Row turned;
  // What lay in the north now lies in the east.
  for (int y = 0; y < 65; ++y) {
    for (int x = 0; x < 65; ++x) turned.push_back(form.at(y, 64 - x));
  }
  EXPECT_TRUE(sameBits(render(document, 65).samples, turned));
}

TEST(Place, StretchesBeforeItTurns) {
  const Raster plane =
      render(reading(kRisingEastward, placeOf(R"("at": [0.25, 0.75], "size": [0.5, 2], "rotation": 30)")), 9);
  for (int y = 0; y < 9; ++y) {
    for (int x = 0; x < 9; ++x) {
      EXPECT_NEAR(plane.at(x, y), 0.5 + ((x / 8.0 - 0.25) * std::sqrt(0.75) + (y / 8.0 - 0.75) * 0.5) / 0.5, 1e-6);
    }
  }
}

TEST(Place, EasesToNothingAtItsBorder) {
  const Raster patch = render(reading(kOne, placeOf(R"("size": [0.5, 1], "fade": 0.25)")), 17);
  const auto middle = patch.samples.begin() + 8 * 17;
  EXPECT_EQ(Row(middle, middle + 9), (Row{0, 0, 0, 0, 0, 0.5, 1, 1, 1}));
  EXPECT_EQ(patch.at(8, 2), 0.5);
  EXPECT_EQ(patch.at(5, 2), 0.25);
}

TEST(Place, ADraftOfASmallCopyGoesWithoutWhatItCannotShow) {
  const auto tilesFor = [](const char* size) {
    Engine engine;
    const std::string form =
        R"({"source": {"type": "simplex"}, "filters": [{"type": "hydraulic", "revision": 2, "cell": 16}]})";
    const Document document = Document::parse(reading(form, placeOf(std::string(R"("fade": 0.1, "size": )") + size)));
    const auto job = engine.startRender(document, {{65}, {"height"}, {}, true}, [](const Patch&) {});
    while (!job->step()) {
    }
    return std::pair(engine.cacheMisses(), job->isDraft());
  };
  const auto [whole, isWholeADraft] = tilesFor("[1, 1]");
  const auto [small, isSmallADraft] = tilesFor("[0.25, 0.25]");
  EXPECT_FALSE(isWholeADraft);
  EXPECT_TRUE(isSmallADraft);
  EXPECT_LT(small, whole);
}

TEST(Place, RefusesAnEndlessErodedWorldThatIsShrunkToDust) {
  EXPECT_THROW(render(reading(kErodedForm, placeOf(R"("size": [1e-6, 1e-6])")), 1025), Error);
}

TEST(Warp, ReadsItsInputAsFarAwayAsTheLayerSays) {
  const auto warped = [](const char* angle) {
    return render(reading(R"({"source": {"type": "gradient", "angle": 90}})",
                          std::string(R"({"source": {"type": "gradient"}, "filters": [
                              {"type": "warp", "by": "form", "amount": 256, "angle": )") +
                              angle + "}]}"),
                  5);
  };
  EXPECT_EQ(warped("0").at(1, 2), 0.25 + 0.25 * 0.5);
  EXPECT_EQ(warped("180").at(1, 4), 0);
  EXPECT_EQ(warped("90").at(1, 4), 0.25);
}

TEST(Warp, SwirlsGoEveryWayButNoFurtherThanTheAmount) {
  for (const char* angle : {"0", "90"}) {
    const std::string slope = std::string(R"({"source": {"type": "gradient", "angle": )") + angle + "}";
    const std::string document = reading(slope + "}", slope + R"(, "filters": [{"type": "warp", "amount": 64}]})");
    Raster moved = render(document, 65);
    std::ranges::transform(moved.samples, render(document, 65, "form").samples, moved.samples.begin(), std::minus());
    EXPECT_LE(std::max(moved.max(), -moved.min()), 64.0 / 1024);
    EXPECT_GT(std::min(moved.max(), -moved.min()), 16.0 / 1024);
  }
}

TEST(Warp, IsRefusedPastEightInARow) {
  std::string filters = R"({"type": "warp"})";
  for (int count = 1; count < 8; ++count) filters += R"(, {"type": "warp"})";
  const auto document = [&] { return withHeight(R"({"source": {"type": "perlin"}, "filters": [)" + filters + "]}"); };
  EXPECT_GT(render(document(), 3, "slope").max(), 0);
  filters += R"(, {"type": "warp"})";
  EXPECT_TRUE(isRefused(document(), "/maps/height/filters/8", "the limit is 8"));
}

TEST(Stamps, LaysOneDiscForEachSquareOfTheSpacing) {
  const std::string discs = R"("spacing": 32, "size": [48, 48], "fade": 0, "overlap": )";
  const Raster piled = render(reading(kOne, stampsOf(discs + R"("add")")), 257);
  EXPECT_NEAR(piled.mean(), std::acos(-1) * 24 * 24 / (32 * 32), 0.02);
  for (const char* overlap : {R"("max")", R"("cover")"}) {
    Row covered;
    for (const float count : piled.samples) covered.push_back(std::min(count, 1.0F));
    EXPECT_EQ(render(reading(kOne, stampsOf(discs + overlap)), 257).samples, covered);
  }
}

TEST(Stamps, SmallOnesAreLowerAndLieOnTop) {
  const std::string discs = R"("spacing": 64, "size": [32, 256], "fade": 0, "overlap": )";
  const Raster top =
      render(reading(R"({"source": {"type": "constant"}, "max": -1})", stampsOf(discs + R"("cover")")), 129);
  const Raster deepest =
      render(reading(R"({"source": {"type": "constant"}, "max": -1})", stampsOf(discs + R"("min")")), 129);
  int overlaps = 0;
  for (size_t k = 0; k < top.samples.size(); ++k) {
    ASSERT_GE(top.samples[k], deepest.samples[k]);
    ASSERT_TRUE(top.samples[k] == 0 || top.samples[k] <= -32.0 / 256);
    overlaps += top.samples[k] > deepest.samples[k] ? 1 : 0;
  }
  EXPECT_GT(overlaps, 500);
}

TEST(Stamps, DensityKeepsOrDropsWholeCopies) {
  const auto discsWith = [](const std::string& density) {
    return render(R"({"version": 1, "world": {"size": 1024}, "maps": {"form": )" + kOne + R"(, "east": )" +
                      kRisingEastward + R"(, "height": )" +
                      stampsOf(R"("spacing": 64, "size": [128, 128], "fade": 0)" + density) + "}}",
                  129);
  };
  const Raster all = discsWith("");
  const Raster some = discsWith(R"(, "density": {"layer": "east", "points": [0.5, 0.5, null, null]})");
  int overhang = 0;
  for (int y = 0; y < 129; ++y) {
    for (int x = 0; x < 56; ++x) ASSERT_EQ(some.at(x, y), 0);
    for (int x = 73; x < 129; ++x) ASSERT_EQ(some.at(x, y), all.at(x, y));
    overhang += static_cast<int>(some.at(62, y));
  }
  EXPECT_GT(overhang, 10);
}

}  // namespace
}  // namespace esker::testing
