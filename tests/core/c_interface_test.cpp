#include <cfenv>
#include <cstring>
#include <thread>

#include "esker/esker.h"
#include "support.h"

namespace esker::testing {
namespace {

class CInterface : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(esker_open_document(text.data(), text.size(), &document), ESKER_OK) << esker_error_message();
    ASSERT_EQ(esker_create_engine(2, &engine), ESKER_OK);
  }

  void TearDown() override {
    esker_free_engine(std::exchange(engine, nullptr));
    esker_free_document(std::exchange(document, nullptr));
  }

  void reopen(const std::string& other) {
    TearDown();
    text = other;
    SetUp();
  }

  static ::testing::AssertionResult said(const std::string& words, const std::string& path = "") {
    const std::string message = esker_error_message();
    if (message.find(words) != std::string::npos && esker_error_path() == path) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "at \"" << esker_error_path() << "\": " << message;
  }

  std::string text = withHeight(R"({"name": "Land", "source": {"type": "perlin"}})", R"(
      "world": {"size": 1000, "height": 50, "seaLevel": -2}, "biomes": [{"name": "All", "color": "#102030"}],
      "scatter": [{"model": "rock", "spacing": 90}, {"name": "Oaks", "prefab": "oak-1", "spacing": 90}])");
  esker_document* document = nullptr;
  esker_engine* engine = nullptr;
  const esker_area area{129, -70, 3, 300, 7};
  const Area sameArea{129, Window{-70, 3, 300, 7}};
  Row samples = Row(2100, -9);
};

TEST_F(CInterface, RendersAWindowOfAnyLayer) {
  ASSERT_EQ(esker_render(engine, document, &area, nullptr, samples.data(), samples.size()), ESKER_OK);
  EXPECT_TRUE(sameBits(samples, render(text, sameArea).samples));
  ASSERT_EQ(esker_render(engine, document, &area, "slope", samples.data(), samples.size()), ESKER_OK);
  EXPECT_TRUE(sameBits(samples, render(text, sameArea, "slope").samples));
}

TEST_F(CInterface, RendersColoursAsRgba) {
  std::vector<uint8_t> rgba(4 * samples.size());
  EXPECT_EQ(esker_render_colors(engine, document, &area, rgba.data(), rgba.size() - 1), ESKER_BAD_ARGUMENT);
  ASSERT_EQ(esker_render_colors(engine, document, &area, rgba.data(), rgba.size()), ESKER_OK);
  for (size_t at = 0; at < rgba.size(); at += 4) ASSERT_EQ(std::memcmp(&rgba[at], "\x10\x20\x30\xFF", 4), 0) << at;
}

TEST_F(CInterface, SamplesPointsWithARendersBits) {
  const double points[] = {0.25, 0.75, 1, 0.5};
  Row found(2);
  ASSERT_EQ(esker_sample(engine, document, points, 2, "slope", found.data()), ESKER_OK);
  const Raster raster = render(text, 5, "slope");
  EXPECT_TRUE(sameBits(found, {raster.at(1, 3), raster.at(4, 2)}));
  EXPECT_EQ(esker_sample(engine, document, nullptr, 0, nullptr, nullptr), ESKER_OK);
  const double nowhere[] = {NAN, 0};
  EXPECT_EQ(esker_sample(engine, document, nowhere, 1, nullptr, found.data()), ESKER_BAD_REQUEST);
}

TEST_F(CInterface, ListsObjectsThatOutliveTheirDocument) {
  const esker_area whole{2, 0, 0, 2, 2};
  esker_objects* objects = nullptr;
  ASSERT_EQ(esker_list_objects(engine, document, &whole, &objects), ESKER_OK);
  TearDown();
  const std::vector<PlacedObject> expected = placedObjects(text, {2});
  ASSERT_EQ(objects->count, expected.size());
  std::set<std::string> texts;
  for (size_t i = 0; i < expected.size(); ++i) {
    const auto& [entry, name, model, prefab, at, rotation, size] = objects->items[i];
    const PlacedObject& same = expected[i];
    EXPECT_EQ((std::array{at.x, at.y, at.z, rotation, size}),
              (std::array{1000 * same.u, same.heightMetres, 1000 * same.v, same.rotationDegrees, same.sizeMetres}));
    texts.insert(std::to_string(entry) + "," + name + "," + model + "," + prefab);
  }
  EXPECT_EQ(texts, (std::set<std::string>{"0,rock,rock,", "1,Oaks,tree,oak-1"}));
  esker_free_objects(objects);
}

TEST_F(CInterface, ListsPathsThatOutliveTheirDocument) {
  reopen(withHeight(R"({"source": {"type": "perlin"}, "filters": [{"type": "stream", "shape": "Way"},
      {"type": "road", "name": "Lane", "shape": "Way", "width": 4, "route": false, "maxGrade": 0.02}]})",
                    R"("world": {"grid": 33}, "shapes": {"Way": {"points": [[0.1, 0.2], [0.9, 0.7]]}})"));
  esker_paths* paths = nullptr;
  ASSERT_EQ(esker_list_paths(engine, document, &paths), ESKER_OK);
  TearDown();
  const std::vector<Path> expected = Engine().paths(Document::parse(text));
  ASSERT_EQ(paths->count, 2U);
  EXPECT_GT(paths->items[0].warning_count + paths->items[1].warning_count, 0U);
  for (size_t i = 0; i < 2; ++i) {
    const esker_path& path = paths->items[i];
    EXPECT_STREQ(path.name, i == 0 ? "Way" : "Lane");
    EXPECT_STREQ(path.kind, i == 0 ? "stream" : "road");
    EXPECT_EQ(path.width, expected[i].widthMetres);
    std::vector<std::array<double, 3>> points;
    for (const auto& [x, y, z] : std::span(path.points, path.point_count)) points.push_back({x, y, z});
    EXPECT_EQ(points, expected[i].points);
    ASSERT_EQ(path.warning_count, expected[i].warnings.size());
    for (size_t j = 0; j < path.warning_count; ++j) {
      const PathWarning& same = expected[i].warnings[j];
      EXPECT_EQ(path.warnings[j].message, same.message);
      EXPECT_EQ(std::pair(path.warnings[j].u, path.warnings[j].v), std::pair(same.u, same.v));
    }
  }
  esker_free_paths(paths);
}

TEST_F(CInterface, TellsTheWorldAndTheLayers) {
  esker_world world{};
  ASSERT_EQ(esker_get_world(document, &world), ESKER_OK);
  EXPECT_EQ((std::array{world.size, world.height, world.sea_level}), (std::array{1000.0, 50.0, -2.0}));
  const char* json = nullptr;
  ASSERT_EQ(esker_describe(document, &json), ESKER_OK);
  EXPECT_EQ(json, Document::parse(text).describe());
}

TEST_F(CInterface, ListsThePresetsAndOpensThemInAnyCase) {
  std::set<std::string> names;
  while (const char* name = esker_preset_name(names.size())) ASSERT_TRUE(names.insert(name).second);
  EXPECT_TRUE(names.contains("crater-lake"));
  esker_free_document(document);
  ASSERT_EQ(esker_open_preset("Island", &document), ESKER_OK);
  ASSERT_EQ(esker_render(engine, document, &area, nullptr, samples.data(), samples.size()), ESKER_OK);
  EXPECT_TRUE(sameBits(samples, render(preset("island"), sameArea).samples));
}

TEST_F(CInterface, OpensAStoredLinkAndNoPartOfIt) {
  const std::string stored = readFile("tests/fixtures/format-1/presets/island.json");
  const size_t start = stored.find("\"1-") + 1;
  const std::string link = stored.substr(start, stored.find('"', start) - start);
  esker_free_document(document);
  for (size_t length = 0; length < link.size(); ++length) {
    ASSERT_EQ(esker_open_link(link.substr(0, length).c_str(), &document), ESKER_BAD_LINK);
    ASSERT_EQ(document, nullptr);
  }
  EXPECT_TRUE(said("cut short"));
  ASSERT_EQ(esker_open_link(link.c_str(), &document), ESKER_OK);
  ASSERT_EQ(esker_render(engine, document, &area, nullptr, samples.data(), samples.size()), ESKER_OK);
  EXPECT_TRUE(sameBits(samples, render(preset("island"), sameArea).samples));
}

TEST_F(CInterface, NamesTheCauseOfEachFailureAndStaysUsable) {
  esker_document* other = document;
  const std::string bad = withHeight(R"({"source": {"type": "perlim"}})");
  EXPECT_EQ(esker_open_document(bad.data(), bad.size(), &other), ESKER_BAD_DOCUMENT);
  EXPECT_TRUE(said("perlin", "/maps/height/source/type"));
  EXPECT_EQ(other, nullptr);
  EXPECT_EQ(esker_open_preset("iland", &other), ESKER_UNKNOWN_PRESET);
  EXPECT_TRUE(said("Did you mean \"island\""));
  esker_engine* idle = nullptr;
  EXPECT_EQ(esker_create_engine(0, &idle), ESKER_BAD_REQUEST);
  EXPECT_TRUE(said("threads", "/threads"));

  const esker_area vast{129, 0, 0, INT64_MAX, INT64_MAX};
  EXPECT_EQ(esker_render(engine, document, &vast, nullptr, samples.data(), SIZE_MAX), ESKER_BAD_REQUEST);
  EXPECT_TRUE(said("limits", "/window/width"));
  EXPECT_EQ(esker_render(engine, document, &area, "hight", samples.data(), samples.size()), ESKER_BAD_REQUEST);
  EXPECT_EQ(esker_render(engine, document, &area, nullptr, samples.data(), 2099), ESKER_BAD_ARGUMENT);
  EXPECT_TRUE(said("capacity of 2,100"));
  EXPECT_EQ(samples, Row(2100, -9));

  EXPECT_EQ(esker_render(engine, document, &area, nullptr, samples.data(), samples.size()), ESKER_OK);
  EXPECT_STREQ(esker_error_message(), "");
}

TEST_F(CInterface, RefusesNullPointers) {
  esker_document* other = nullptr;
  esker_objects* objects = nullptr;
  const double point[] = {0, 0};
  for (const esker_status status : {
           esker_open_link(nullptr, &other),
           esker_open_document(nullptr, 9, &other),
           esker_open_preset(nullptr, &other),
           esker_open_preset("island", nullptr),
           esker_create_engine(1, nullptr),
           esker_get_world(document, nullptr),
           esker_describe(document, nullptr),
           esker_render(nullptr, document, &area, nullptr, samples.data(), samples.size()),
           esker_render(engine, nullptr, &area, nullptr, samples.data(), samples.size()),
           esker_render(engine, document, nullptr, nullptr, samples.data(), samples.size()),
           esker_render(engine, document, &area, nullptr, nullptr, samples.size()),
           esker_sample(engine, document, nullptr, 1, nullptr, samples.data()),
           esker_sample(engine, document, point, 1, nullptr, nullptr),
           esker_list_paths(engine, document, nullptr),
           esker_list_objects(engine, nullptr, &area, &objects),
       }) {
    EXPECT_EQ(status, ESKER_BAD_ARGUMENT);
  }
  EXPECT_TRUE(said("\"document\" is null"));
  esker_free_objects(nullptr);
  esker_free_paths(nullptr);
}

TEST_F(CInterface, KeepsEachThreadsMessageApart) {
  esker_document* other = nullptr;
  EXPECT_EQ(esker_open_preset("mine", &other), ESKER_UNKNOWN_PRESET);
  std::thread([&] { EXPECT_EQ(esker_open_preset("theirs", &other), ESKER_UNKNOWN_PRESET); }).join();
  EXPECT_TRUE(said("\"mine\""));
}

TEST_F(CInterface, GivesTheSameBitsInAnyRoundingModeAndLeavesItAsItWas) {
  std::fesetround(FE_UPWARD);
  reopen(text);
  EXPECT_EQ(esker_render(engine, document, &area, nullptr, samples.data(), samples.size()), ESKER_OK);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_TRUE(sameBits(samples, render(text, sameArea).samples));
}

}  // namespace
}  // namespace esker::testing
