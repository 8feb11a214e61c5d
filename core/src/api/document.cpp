#include "esker/document.h"

#include "api/structure.h"
#include "compile/compiled.h"
#include "document/checked.h"
#include "document/json.h"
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

}  // namespace

Document Document::parse(std::string_view text, const ImageLibrary& images) {
  auto checked = std::make_shared<CheckedDocument>();
  checked->operators = allOperators();
  checked->json = std::make_shared<Json>(checkDocument(readJson(text), Form::canonical, checked->operators));
  const Params root = checked->root();
  if (root.has("images")) {
    for (const std::string& key : root["images"].keys()) checked->images[key] = loadImage(root["images"][key], images);
  }
  checked->compiled = compile(*checked);
  return Document(std::move(checked));
}

std::string Document::canonical() const { return checked_->json->dump(); }

std::string Document::minimal() const {
  return checkDocument(*checked_->json, Form::minimal, checked_->operators).dump();
}

std::string Document::describe() const {
  constexpr const char* kLayerKinds[] = {"value", "mask", "index"};
  const Compiled& compiled = *checked_->compiled;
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
  json["estimatedSeconds"] = compiled.estimateSeconds();
  describeStructure(*checked_, json);
  return json.dump();
}

}  // namespace esker
