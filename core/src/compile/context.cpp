#include "compile/context.h"

#include "compile/compiler.h"
#include "document/checked.h"
#include "document/shapes.h"
#include "document/wording.h"
#include "program/wrapping.h"

namespace esker {

Context::Context(Compiler& compiler, const Operator& entry, const Params& ownParams, Value ownInput, Offset ownOffset,
                 const Built* cover)
    : params(ownParams),
      input(compiler.wraps && entry.family == Family::filter ? wrapping(ownInput) : std::move(ownInput)),
      offset(ownOffset),
      compiler_(compiler),
      entry_(entry),
      cover_(cover) {}

Seed Context::seed() {
  const Seed seed = compiler_.seedFor(params);
  read_.add(seed);
  return seed;
}

double Context::world(const char* key) {
  const double value = compiler_.root["world"].number(key);
  read_.add(value);
  return value;
}

bool Context::wraps() {
  if (compiler_.wraps) read_.add("wraps");
  return compiler_.wraps;
}

WorldScale Context::worldForTiles() {
  compiler_.tiledOperators[params.path()] = 1;
  if (compiler_.tiledOperators.size() > limits::kTiledFilters) {
    params.fail(
        "The document has more filters and sources that work by tile than the limit of 24. Mute or remove one.");
  }
  return {sizeMetres(), heightMetres()};
}

Value Context::layer(std::string_view key) { return compiler_.layers.read(params[key]); }

Value Context::mask(std::string_view key) { return compiler_.mask(params, key); }

Value Context::source(std::string_view key) { return compiler_.build(Family::source, params[key]).value; }

std::shared_ptr<const ImageSamples> Context::image(const Params& name) {
  const auto& images = compiler_.document.images;
  const auto found = images.find(name.text());
  if (found == images.end()) name.fail("There is no image " + inQuotes(name.text()) + " in the document's \"images\".");
  read_.add(found->second->key);
  return found->second;
}

Value Context::curved(const Value& value) { return compiler_.curved(value, params); }

Shape Context::shape(const Params& name) {
  const Params& root = compiler_.root;
  const auto found = compiler_.shapes.find(name.text());
  if (found == compiler_.shapes.end()) {
    const std::vector<std::string> keys = root.has("shapes") ? root["shapes"].keys() : std::vector<std::string>();
    fail(name.path(), {"There is no shape ", inQuotes(name.text()), " in the document's \"shapes\". ",
                       suggestion(name.text(), {keys.begin(), keys.end()})});
  }
  Shape shape = readShape(found->second);
  read_.add(shape.isClosed ? 1 : 0).add(shape.isSmooth ? 1 : 0);
  for (const ShapePoint& point : shape.points) read_.add(point.u).add(point.v).add(point.height).add(point.width);
  return shape;
}

void Context::countSegments(double count) {
  segments_ += static_cast<size_t>(count);
  size_t& counted = compiler_.segmentsByOperator[params.path()];
  compiler_.segments += static_cast<double>(segments_) - static_cast<double>(std::exchange(counted, segments_));
  if (compiler_.segments <= limits::kSegments) return;
  params.fail("The document's shapes and strokes make more straight pieces than the limit of a million. Use fewer.");
}

Params Context::document() const { return compiler_.root; }

Value Context::inBiome(const Params& name) {
  std::vector<std::string_view> names;
  for (const BiomeInfo& biome : compiler_.compiled.biomes) {
    if (biome.name == name.text()) {
      const Value strongest = compiler_.layers.read("biome", name.path());
      const auto index = static_cast<float>(names.size());
      return atLeast(strongest, index) - atLeast(strongest, index + 1);
    }
    names.emplace_back(biome.name);
  }
  name.fail("There is no biome " + inQuotes(name.text()) + ". " + suggestion(name.text(), names));
}

Key Context::key() const {
  Key key = Key(entry_.type).add(static_cast<int>(entry_.family)).add(entry_.revision).add(offset.u).add(offset.v);
  for (const Field& field : entry_.fields) params.addTo(key, field.key);
  return key.add(read_);
}

std::shared_ptr<const Bake> Context::bake(Bake bake) {
  if (bake.key == Key()) bake.key = key();
  const auto shared = compiler_.addBake(std::move(bake), params.path());
  waitsForSlowBake_ = waitsForSlowBake_ || (compiler_.isCached && shared->isSlow() && !compiler_.isCached(shared->key));
  return shared;
}

void Context::output(const std::string& name, const Value& value) { built_.outputs[name] = finished(value); }

Value Context::finished(const Value& value) const {
  // Every document has the built-in slope of its height, so that one is not counted.
  const int spare = params.path() == kBuiltInPath ? 1 : 0;
  if (value->slopeDepth > limits::kNestedSlopes + spare) {
    params.fail("This makes 4 slopes in a row, each taken of the one before, and the limit is 3.");
  }
  if (value->rereadDepth > limits::kNestedRereads + spare) {
    params.fail(
        "This makes 9 times in a row that a layer is placed, stamped, warped or has its slope taken, "
        "and the limit is 8.");
  }
  return saturate(compiler_.wraps && !value->constant ? wrapping(value) : value);
}

Built Context::build() {
  if (compiler_.wraps && entry_.insteadOfWrapping != nullptr) {
    fail(params.path(), {"This ", inQuotes(entry_.type), " filter works on one grid with a border, so it cannot wrap. ",
                         entry_.insteadOfWrapping, ", or turn off \"wrap\"."});
  }
  built_.value = finished(entry_.build(*this));
  return waitsForSlowBake_ && entry_.family == Family::filter ? Built(input) : built_;
}

}  // namespace esker
