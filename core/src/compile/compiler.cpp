#include "compile/compiler.h"

#include <algorithm>
#include <cmath>

#include "compile/biomes.h"
#include "document/checked.h"
#include "document/json.h"
#include "document/wording.h"
#include "program/detail.h"
#include "program/shaping.h"

namespace esker {
namespace {

Seed seedOf(const Params& owner) {
  // -1 and 4294967295 are the same 32 bits.
  return Seed(static_cast<uint32_t>(owner.has("seed") ? static_cast<int64_t>(owner.number("seed")) : 0));
}

void declareBuiltInLayers(Compiler& compiler) {
  Layers& layers = compiler.layers;
  layers.declare("aboveSea", LayerKind::value, "", [&] {
    const Params world = compiler.root["world"];
    layers.noteDefinition({R"({"source": {"type": "layer", "layer": "height"}, "base": )",
                           jsonNumber(-world.number("seaLevel")).dump(), "}"});
    return saturate(layers.read("height", "") - world.real("seaLevel"));
  });
  layers.declare("slope", LayerKind::value, "",
                 [&] { return compiler.builtInSource(R"({"type": "slope", "layer": "height"})"); });
  layers.declare("relativeHeight", LayerKind::value, "",
                 [&] { return compiler.builtInSource(R"({"type": "relative", "layer": "height"})"); });
}

void indexShapes(Compiler& compiler) {
  if (!compiler.root.has("shapes")) return;
  const std::vector<std::string> names = compiler.root["shapes"].keys();
  const std::vector<Params> shapes = compiler.root.list("shapes");
  for (size_t k = 0; k < names.size(); ++k) compiler.shapes.emplace(names[k], shapes[k]);
}

void declareMaps(Compiler& compiler) {
  const std::vector<std::string> names = compiler.root["maps"].keys();
  const std::vector<Params> maps = compiler.root.list("maps");
  for (size_t k = 0; k < names.size(); ++k) compiler.layers.claim(names[k], maps[k].path());
  for (size_t k = 0; k < names.size(); ++k) declareTree(compiler, names[k], maps[k]);
}

void compileScatter(Compiler& compiler) {
  const Params world = compiler.root["world"];
  for (const Params& entry : compiler.root.list("scatter")) {
    // Houses belong on the sites that trees keep off.
    const bool wantsSites = entry.has("density") && entry["density"].isText() && entry.is("density", "map.site");
    compiler.compiled.scatter.push_back({
        .density = compiler.mask(entry, "density") * compiler.covers.roomForObjects(wantsSites),
        .height = compiler.layers.read("height", ""),
        .heightMetres = world.number("height"),
        .spacing = entry.number("spacing") / world.number("size"),
        .sizeMetres = {entry.number("size", 0), entry.number("size", 1)},
        .seed = compiler.seedFor(entry),
        .wraps = compiler.wraps,
    });
  }
}

void checkGridMemory(const Compiled& compiled) {
  double kept = 0;
  double borrowed = 0;
  for (const auto& [key, bake] : compiled.bakes) {
    const double gridBytes = sizeof(float) * static_cast<double>(bake->side) * bake->side;
    kept += bake->gridsKept * gridBytes;
    borrowed = std::max(borrowed, bake->gridsBorrowed * gridBytes);
  }
  if (kept + borrowed <= limits::kGridBytes) return;
  fail("/world/grid", {"This document's grids need ", numeral(std::ceil((kept + borrowed) / (1 << 20))),
                       " MB at once, and the limit is 1 GB. Use a smaller grid or fewer grid filters."});
}

}  // namespace

Built Compiler::build(Family family, const Params& params, const Value& input, Offset offset, const Built* cover) {
  return Context(*this, document.operators.namedBy(family, params), params, input, offset, cover).build();
}

Value Compiler::builtInSource(std::string_view json) {
  const Json source = readJson(json);
  const Params params(source, kBuiltInPath);
  layers.noteDefinition({R"({"source": )", json, "}"});
  return build(Family::source, params).value;
}

Value Compiler::mask(const Params& owner, std::string_view key) {
  if (!owner.has(key)) return 1;
  const Params mask = owner[key];
  return mask.isText() ? clamp(layers.read(mask), 0, 1) : condition(mask);
}

Value Compiler::condition(const Params& condition) {
  return trapezoid(layers.read(condition["layer"]), condition["points"]);
}

Value Compiler::curved(const Value& value, const Params& owner) {
  if (!owner.has("curve")) return value;
  const Params keys = owner["curve"];
  compiled.curveInputs.emplace(keys.path() + ".input", value);
  return curve(value, keys);
}

Seed Compiler::seedFor(const Params& owner) const {
  return Seed(seedOf(root).bits() << 32 | seedOf(owner).bits()).with(0);
}

std::shared_ptr<const Bake> Compiler::addBake(Bake bake, const std::string& path) {
  bake.side = root["world"].integer("grid");
  bake.inputs = coarsened(bake.inputs, levelShownBy(bake.side - 1), coarsenedValues);
  bake.order = compiled.bakes.size();
  if (!bake.inputs.empty()) {
    bake.key.add(bake.side);
    const double side = bake.side;
    bake.probes = {side, side, 1 / (side - 1)};
  }
  if (bake.probed) bake.key.add((*bake.probed)->key);
  for (const Value& input : bake.inputs) bake.key.add(input->key);
  auto& shared = compiled.bakes[bake.key];
  // Every document has the range of its height, so that one is not counted.
  if (!shared && path != kBuiltInPath && ++gridComputations > limits::kGridComputations) {
    fail(path, {"The document has more parts that work on the whole map than the limit of 256. ",
                "They are grid filters, relative layers and caps, regions, roads, streams and sites without a level."});
  }
  if (!shared) shared = std::make_shared<Bake>(std::move(bake));
  layers.noteBake(path, shared);
  return shared;
}

Steps compile(const CheckedDocument& document, Compiled& compiled, IsCached isCached, Trace* trace) {
  Compiler compiler{document, document.root(), isCached, compiled, Layers(trace)};
  compiled.root = compiler.root;
  indexShapes(compiler);
  declareMaps(compiler);
  declareBuiltInLayers(compiler);
  compiler.covers.declareLayers();
  Biomes biomes(compiler);

  for (Steps steps = compiler.layers.finish(compiled); steps.advance();) co_yield steps.progress();
  compiler.covers.finish(compiled);
  biomes.paintPictures();
  if (compiler.root.has("tiles")) {
    compiled.tiles = compiler.build(Family::provider, compiler.root["tiles"]["provider"]).value;
  }
  compileScatter(compiler);
  checkGridMemory(compiled);
}

}  // namespace esker
