// The node model: own value, children, filters, parent mask, and how they are combined.
#include "compile/compiler.h"
#include "document/checked.h"
#include "program/shaping.h"

namespace esker {
namespace {

/// What a node takes over from its ancestors.
struct Ancestry {
  /// Null for a root.
  Lazy* parentOwn = nullptr;
  Offset offset;
  /// False below a muted node or a leaf.
  bool takesPart = true;
  bool shapesHeight = false;
};

void claimName(Compiler& compiler, const Params& owner) {
  if (owner.has("name")) compiler.layers.claim(owner.text("name"), owner["name"].path());
}

/// An output that was not built, because its filter is muted or left out of a draft, is 0.
Lazy& declareOutput(Layers& layers, const Params& owner, const std::string& name, LayerKind kind, Lazy& built) {
  return layers.declarePart(owner, name, kind, [&layers, &built, name] {
    const auto& outputs = layers.force(built).outputs;
    return outputs.contains(name) ? outputs.at(name) : 0;
  });
}

Lazy& declareSource(Compiler& compiler, const Params& node, const Ancestry& ancestry) {
  const Params source = node["source"];
  const Operator& entry = compiler.document.operators.namedBy(Family::source, source);
  Lazy& built = compiler.layers.defer(
      [&compiler, source, offset = ancestry.offset] { return compiler.build(Family::source, source, 0, offset); });
  for (const Output& output : entry.outputs) declareOutput(compiler.layers, node, output.name, output.kind, built);
  if (entry.paints == nullptr) return built;
  for (const Paint& paint : entry.paints(source)) {
    Lazy& coverage = declareOutput(compiler.layers, node, paint.name, LayerKind::mask, built);
    const bool paints = ancestry.takesPart && !(paint.color.empty() && paint.material.empty());
    if (paints) compiler.paintedAreas.push_back({paint, node.text("name"), &coverage});
  }
  return built;
}

/// Gives what leaves the filter. `steps` holds the node's sum, then what leaves each filter before this one.
Lazy& declareFilter(Compiler& compiler, const Params& filter, const Ancestry& ancestry,
                    const std::shared_ptr<std::vector<Lazy*>>& steps) {
  Layers& layers = compiler.layers;
  claimName(compiler, filter);
  Lazy& input = layers.declarePart(filter, "input", LayerKind::value, [&layers, steps, last = steps->size() - 1] {
    // In order, so that a long list of filters does not become a deep recursion.
    for (size_t step = 0; step < last; ++step) layers.force(*(*steps)[step]);
    return layers.valueOf(*(*steps)[last]);
  });
  const bool isMuted = filter.flag("mute");
  Lazy& filtered = layers.defer([&compiler, &input, filter, isMuted] {
    return isMuted ? Built() : compiler.build(Family::filter, filter, compiler.layers.valueOf(input));
  });
  for (const Output& output : compiler.document.operators.namedBy(Family::filter, filter).outputs) {
    declareOutput(layers, filter, output.name, output.kind, filtered);
    const bool isWater = std::string_view(output.name) == "waterLevel";
    if (isWater && ancestry.shapesHeight && ancestry.takesPart && !isMuted) compiler.waterFilters.push_back(&filtered);
  }
  return layers.defer([&compiler, &input, &filtered, filter, isMuted] {
    Value before = compiler.layers.valueOf(input);
    if (isMuted) return before;
    const Value after = compiler.layers.valueOf(filtered);
    return saturate(mix(before, after, filter.real("strength") * compiler.mask(filter, "mask")));
  });
}

/// Gives the node's result.
Lazy& declareNode(Compiler& compiler, const Params& node, Ancestry ancestry) {
  Layers& layers = compiler.layers;
  claimName(compiler, node);
  ancestry.offset = {ancestry.offset.u + node.number("offset", 0), ancestry.offset.v + node.number("offset", 1)};
  ancestry.takesPart = ancestry.takesPart && (ancestry.parentOwn == nullptr || !node.flag("mute"));

  Lazy& source = declareSource(compiler, node, ancestry);
  Lazy& own = layers.declarePart(node, "own", LayerKind::value, [&layers, &source, node] {
    const Value value = layers.valueOf(source);
    return saturate(node.real("base") + node.real("max") * (node.has("curve") ? curve(value, node["curve"]) : value));
  });

  const auto summands = std::make_shared<std::vector<Lazy*>>();
  Lazy& sum = layers.declarePart(node, "sum", LayerKind::value, [&layers, &own, summands] {
    Value total = summands->empty() ? layers.valueOf(own) : 0;
    for (Lazy* summand : *summands) total = saturate(total + layers.valueOf(*summand));
    return total;
  });

  Lazy& mask = layers.declarePart(node, "mask", LayerKind::mask, [&compiler, node, parentOwn = ancestry.parentOwn] {
    // A zero mask does not look at the parent, so it must not wait for it either.
    if (parentOwn == nullptr || node["parent"].is("type", "zero")) return Built();
    return compiler.build(Family::parent, node["parent"], compiler.layers.valueOf(*parentOwn));
  });

  const auto steps = std::make_shared<std::vector<Lazy*>>(1, &sum);
  Lazy& result = layers.declarePart(node, "result", LayerKind::value, [&layers, &mask, node, steps, ancestry] {
    for (Lazy* step : *steps) layers.force(*step);
    const Value shaped = layers.valueOf(*steps->back());
    return ancestry.parentOwn == nullptr ? shaped : combine(node, layers.valueOf(mask), shaped);
  });
  for (const Params& filter : node.list("filters")) steps->push_back(&declareFilter(compiler, filter, ancestry, steps));

  const bool isLeaf = node.flag("leaf");
  for (const Params& child : node.list("children")) {
    Lazy& childResult =
        declareNode(compiler, child, {&own, ancestry.offset, ancestry.takesPart && !isLeaf, ancestry.shapesHeight});
    if (!isLeaf && !child.flag("mute")) summands->push_back(&childResult);
  }
  return result;
}

}  // namespace

void declareTree(Compiler& compiler, const std::string& mapName, const Params& root) {
  const auto result = std::make_shared<Lazy*>();
  compiler.layers.declare(mapName, LayerKind::value, root.path(),
                          [&compiler, result] { return compiler.layers.valueOf(**result); });
  *result = &declareNode(compiler, root, {.offset = {}, .shapesHeight = mapName == "height"});
}

}  // namespace esker
