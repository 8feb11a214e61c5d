#include "esker/document.h"

#include "api/stepped_job.h"
#include "api/structure.h"
#include "compile/compiled.h"
#include "document/checked.h"
#include "document/json.h"
#include "document/shapes.h"
#include "document/wording.h"
#include "operators/list.h"

namespace esker {
namespace {

std::shared_ptr<const ImageSamples> loadImage(const Params& image, const ImageLibrary& library) {
  const Params data = image["data"];
  auto loaded = data.text().starts_with('@') ? library.find(data.text().substr(1)) : nullptr;
  if (!loaded) loaded = decodeImage(data.text(), data.path());
  const double expected = image.number("width") * image.number("height");
  const auto found = static_cast<double>(loaded->samples.size());
  if (found != expected) {
    fail(data.path(),
         {"This image holds ", numeral(found), " samples, but its size calls for ", numeral(expected), "."});
  }
  return loaded;
}

std::shared_ptr<CheckedDocument> readDocument(std::string_view text, const ImageLibrary& images) {
  auto checked = std::make_shared<CheckedDocument>();
  checked->operators = allOperators();
  checked->json = std::make_shared<Json>(checkDocument(readJson(text), Form::canonical, checked->operators));
  const Params root = checked->root();
  if (root.has("images")) {
    for (const std::string& key : root["images"].keys()) checked->images[key] = loadImage(root["images"][key], images);
  }
  return checked;
}

Steps compileDocument(std::shared_ptr<CheckedDocument> checked, std::function<void()> done) {
  const auto compiled = std::make_shared<Compiled>();
  for (Steps steps = compile(*checked, *compiled); steps.advance();) co_yield steps.progress();
  checked->compiled = compiled;
  done();
}

std::string descriptionOf(const CheckedDocument& checked, const Trace& trace, double seconds) {
  constexpr const char* kLayerKinds[] = {"value", "mask", "index"};
  const Compiled& compiled = *checked.compiled;
  Json json;
  for (const LayerInfo& layer : compiled.namedLayers) {
    Json& described = json["layers"].emplace_back();
    described["name"] = layer.name;
    described["kind"] = kLayerKinds[static_cast<size_t>(layer.kind)];
  }
  for (const BiomeInfo& biome : compiled.biomes) {
    Json& described = json["biomes"].emplace_back();
    described["name"] = biome.name;
    described["color"] = biome.color;
    if (!biome.material.empty()) described["material"] = biome.material;
    described["layer"] = biome.weightLayer;
  }
  json["inlandWater"] = compiled.hasInlandWater;
  json["estimatedSeconds"] = seconds;
  describeStructure(checked, trace, json);
  return json.dump();
}

Steps describeDocument(std::shared_ptr<const CheckedDocument> checked, std::function<void(std::string)> sink) {
  double seconds = 0;
  for (Steps steps = checked->compiled->estimate(seconds); steps.advance();) co_yield 0;
  // Only descriptions need a trace, so the document is compiled again for one.
  Trace trace;
  Compiled traced;
  for (Steps steps = compile(*checked, traced, nullptr, &trace); steps.advance();) co_yield steps.progress();
  sink(descriptionOf(*checked, trace, seconds));
}

}  // namespace

Document Document::parse(std::string_view text, const ImageLibrary& images) {
  Document parsed(nullptr);
  startParse(text, images, [&](Document document) { parsed = std::move(document); })->finish();
  return parsed;
}

std::unique_ptr<Job> Document::startParse(std::string_view text, const ImageLibrary& images,
                                          std::function<void(Document)> sink) {
  const auto checked = readDocument(text, images);
  return std::make_unique<SteppedJob>(
      compileDocument(checked, [checked, sink = std::move(sink)] { sink(Document(checked)); }));
}

std::string Document::canonical() const { return withPointsListed(*checked_->json).dump(); }

std::string Document::minimal() const {
  return withPointsListed(checkDocument(*checked_->json, Form::minimal, checked_->operators)).dump();
}

std::string Document::describe() const {
  std::string description;
  startDescribe([&](std::string text) { description = std::move(text); })->finish();
  return description;
}

std::unique_ptr<Job> Document::startDescribe(std::function<void(std::string)> sink) const {
  return std::make_unique<SteppedJob>(describeDocument(checked_, std::move(sink)));
}

}  // namespace esker
