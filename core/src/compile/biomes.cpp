#include "compile/biomes.h"

#include <algorithm>
#include <numeric>

#include "document/format.h"
#include "document/json.h"
#include "document/wording.h"
#include "program/shaping.h"

namespace esker {
namespace {

constexpr size_t kMostRules = 256;

/// For painted areas that name a material but no colour. In the order of kMaterials.
constexpr const char* kMaterialColors[] = {"#3f7fa6", "#d9c793", "#6d9a4a", "#3b6b3a",
                                           "#857a6e", "#6b625a", "#f4f6f8", "#8a6a48"};

std::vector<Params> standardLevels() {
  static const Json kLevels = readJson(kStandardLevels);
  return Params(kLevels, "/biomes").items();
}

size_t materialIndex(const std::string& material) {
  return static_cast<size_t>(std::ranges::find(kMaterials, material) - std::begin(kMaterials));
}

/// Of a canonical colour, from 0 to 255.
float channelOf(const std::string& color, size_t channel) {
  const auto digit = [&](size_t at) { return color[at] <= '9' ? color[at] - '0' : color[at] - 'a' + 10; };
  return static_cast<float>(16 * digit(1 + 2 * channel) + digit(2 + 2 * channel));
}

/// One channel of each of a ramp's stops.
std::vector<double> stopChannels(const Params& ramp, size_t channel) {
  std::vector<double> channels;
  for (const Params& stop : ramp.list("stops")) channels.push_back(channelOf(stop.items()[1].text(), channel));
  return channels;
}

Value rampChannel(const Value& layer, const Params& ramp, size_t channel) {
  std::vector<double> values;
  for (const Params& stop : ramp.list("stops")) values.push_back(stop.json()[0].get<double>());
  return polyline(layer, values, stopChannels(ramp, channel));
}

/// Where a ramp has to be shown as one colour, as in legends, that is the mean of its stops.
std::string oneColorOf(const Params& biome) {
  if (!biome.has("ramp")) return biome.text("color");
  std::string color = "#";
  for (size_t channel = 0; channel < 3; ++channel) {
    const std::vector<double> stops = stopChannels(biome["ramp"], channel);
    const auto mean = static_cast<size_t>(std::accumulate(stops.begin(), stops.end(), 0.0)) / stops.size();
    for (const size_t digit : {mean / 16, mean % 16}) color += "0123456789abcdef"[digit];
  }
  return color;
}

}  // namespace

Biomes::Biomes(Compiler& compiler) : compiler_(compiler) {
  const std::vector<Params> written = compiler.root.list("biomes");
  for (const Params& biome : written.empty() ? standardLevels() : written) declareRule(biome, written.empty());
  const size_t writtenRules = rules_.size();
  for (const PaintedArea& area : compiler.paintedAreas) declarePaintedArea(area);
  stackRules(writtenRules);
  compiler.layers.declare("biome", LayerKind::index, "", [this] { return strongest(); });
}

void Biomes::declareRule(const Params& biome, bool isStandard) {
  Layers& layers = compiler_.layers;
  // The standard levels claim no names, so that a node may still be called Rock.
  if (biome.has("name") && !isStandard) layers.claim(biome.text("name"), biome["name"].path());
  const size_t index = rules_.size();
  Lazy& coverage = layers.declarePart(biome, "coverage", LayerKind::mask, [this, biome, index] {
    Value product = 1;
    for (const Params& condition : biome.list("when")) {
      compiler_.layers.find(condition.text("layer"), condition["layer"].path());
      if (index > 0) product = product * compiler_.condition(condition);
    }
    return product;
  });
  if (index > 0) layers.noteReader(coverage, biome, "when");
  Lazy& weight = layers.declarePart(biome, "weight", LayerKind::mask, weightOf(index));
  rules_.push_back({.params = biome, .coverage = &coverage, .weight = &weight});
  const std::string name = biome.has("name") ? biome.text("name") : "Biome " + std::to_string(index + 1);
  const std::string weightLayer = (biome.has("name") ? name : biome.path()) + ".weight";
  compiler_.compiled.biomes.push_back({name, oneColorOf(biome), biome.text("material"), weightLayer, biome.path()});
}

void Biomes::declarePaintedArea(const PaintedArea& area) {
  const Paint& paint = area.paint;
  if (rules_.size() >= kMostRules) fail(paint.path, {"Regions paint more biomes than the limit of 256 in all."});
  const auto declare = [&](std::initializer_list<Word> words) -> Lazy& {
    return compiler_.layers.declareOwn(words, LayerKind::mask, paint.path, weightOf(rules_.size()));
  };
  Lazy& weight = area.ownerName.empty()
                     ? declare({{paint.path}, {"weight"}})
                     : declare({{area.ownerName, area.ownerPath}, {paint.name, paint.path}, {"weight"}});
  rules_.push_back({.params = std::nullopt, .coverage = area.coverage, .weight = &weight});
  const std::string color = paint.color.empty() ? kMaterialColors[materialIndex(paint.material)] : paint.color;
  compiler_.compiled.biomes.push_back({paint.name, color, paint.material, weight.label, paint.path});
}

/// Painted areas lie just above the base, so that written rules such as beaches and cliffs paint over them. Over the
/// standard levels they lie on top, since those cover everything.
void Biomes::stackRules(size_t writtenRules) {
  std::vector<size_t> order(rules_.size());
  std::iota(order.begin(), order.end(), size_t{0});
  if (!compiler_.root.list("biomes").empty()) {
    std::rotate(order.begin() + 1, order.begin() + static_cast<ptrdiff_t>(writtenRules), order.end());
  }
  Layers& layers = compiler_.layers;
  Lazy* uncovered = &layers.defer([] { return Value(1); });
  std::ranges::reverse(order);
  for (const size_t index : order) {
    Rule& rule = rules_[index];
    rule.uncovered = uncovered;
    uncovered = &layers.defer(
        [&layers, &rule] { return timesRestOf(layers.valueOf(*rule.uncovered), layers.valueOf(*rule.coverage)); });
  }
}

std::function<Built()> Biomes::weightOf(size_t index) {
  return [this, index] {
    const Value coverage = compiler_.layers.valueOf(*rules_[index].coverage);
    return coverage * compiler_.layers.valueOf(*rules_[index].uncovered);
  };
}

Value Biomes::strongest() {
  Value index = 0;
  Value greatest = compiler_.layers.valueOf(*rules_[0].weight);
  for (size_t k = 1; k < rules_.size(); ++k) {
    const Value weight = compiler_.layers.valueOf(*rules_[k].weight);
    index = max(index, atLeast(weight, greatest) * static_cast<float>(k));
    greatest = max(greatest, weight);
  }
  return index;
}

void Biomes::paintPictures() {
  std::array<std::vector<Term>, 3> channels;
  std::array<std::vector<Term>, std::size(kMaterials)> materials;
  for (size_t k = 0; k < rules_.size(); ++k) {
    const BiomeInfo& biome = compiler_.compiled.biomes[k];
    const Value weight = compiler_.layers.valueOf(*rules_[k].weight);
    Value tinting = 0;
    std::string tintColor = biome.color;
    const std::optional<Params>& params = rules_[k].params;
    if (params && params->has("tint")) {
      const Params tint = (*params)["tint"];
      tinting = clamp(tint.real("amount") * compiler_.layers.read(tint["layer"]), 0, 1);
      tintColor = tint.text("color");
    }
    for (size_t channel = 0; channel < channels.size(); ++channel) {
      const float tinted = channelOf(tintColor, channel);
      if (params && params->has("ramp")) {
        const Params ramp = (*params)["ramp"];
        const Value ramped = rampChannel(compiler_.layers.read(ramp["layer"]), ramp, channel);
        channels[channel].push_back({weight, 0, mix(ramped, tinted, tinting), 1});
      } else {
        const float plain = channelOf(biome.color, channel);
        channels[channel].push_back({weight, plain, tinting, tinted - plain});
      }
    }
    if (!biome.material.empty()) materials[materialIndex(biome.material)].push_back({weight, 255});
  }
  auto& pictures = compiler_.compiled.pictures;
  pictures["map"] = {sumOf(channels[0]), sumOf(channels[1]), sumOf(channels[2]), 255};
  for (size_t k = 0; k < materials.size(); ++k)
    pictures[k < 4 ? "materialsA" : "materialsB"][k % 4] = sumOf(materials[k]);
}

}  // namespace esker
