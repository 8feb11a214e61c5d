// The node model: own value, children, filters, parent mask, and how they are combined.
#include <algorithm>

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
  /// Not taken over: the cover that the node's own filters have made so far.
  Lazy* cover = nullptr;
};

void claimName(Compiler& compiler, const Params& owner) {
  if (owner.has("name")) compiler.layers.claim(owner.text("name"), owner["name"].path());
}

/// An output that was not built, because its filter is muted or left out of a draft, is 0.
std::function<Built()> outputOf(Layers& layers, const std::string& name, Lazy& built) {
  return [&layers, &built, name] {
    const auto& outputs = layers.force(built).outputs;
    return outputs.contains(name) ? outputs.at(name) : 0;
  };
}

Lazy& declareSource(Compiler& compiler, const Params& node, const Ancestry& ancestry) {
  Layers& layers = compiler.layers;
  const Params source = node["source"];
  const Operator& entry = compiler.document.operators.namedBy(Family::source, source);
  Lazy& built = layers.defer(
      [&compiler, source, offset = ancestry.offset] { return compiler.build(Family::source, source, 0, offset); });
  layers.noteReader(built, source);
  const std::vector<Paint> called = entry.paints == nullptr ? std::vector<Paint>() : entry.paints(source);
  for (const Output& output : entry.outputs) {
    const bool isTaken = std::ranges::find(called, output.name, &Paint::name) != called.end();
    if (!isTaken) layers.declareOutput(node, output, outputOf(layers, output.name, built));
  }
  for (const Paint& paint : called) {
    Lazy& coverage = layers.declarePaint(node, paint, outputOf(layers, paint.name, built));
    const bool paints = ancestry.takesPart && !(paint.color.empty() && paint.material.empty());
    if (paints) compiler.paintedAreas.push_back({paint, node.text("name"), node.path(), &coverage});
  }
  return built;
}

/// Gives what leaves the filter. `steps` holds the node's sum, then what leaves each filter before this one.
Lazy& declareFilter(Compiler& compiler, const Params& filter, Ancestry& ancestry,
                    const std::shared_ptr<std::vector<Lazy*>>& steps) {
  Layers& layers = compiler.layers;
  claimName(compiler, filter);
  Lazy& input = layers.declarePart(filter, "input", LayerKind::value, [&layers, steps, last = steps->size() - 1] {
    // In order, so that a long list of filters does not become a deep recursion.
    for (size_t step = 0; step < last && !(*steps)[last]->built; ++step) layers.prepare(*(*steps)[step]);
    return layers.valueOf(*(*steps)[last]);
  });
  const bool isMuted = filter.flag("mute");
  const Operator& entry = compiler.document.operators.namedBy(Family::filter, filter);
  const bool covers = coversGround(entry) && !isMuted;
  Lazy& filtered = layers.defer([&compiler, &input, filter, isMuted, cover = covers ? ancestry.cover : nullptr] {
    if (isMuted) return Built();
    const Value before = compiler.layers.valueOf(input);
    return compiler.build(Family::filter, filter, before, {},
                          cover != nullptr ? &compiler.layers.force(*cover) : nullptr);
  });
  if (covers) {
    ancestry.cover = &compiler.covers.add(entry, filtered, ancestry.cover, ancestry.shapesHeight && ancestry.takesPart);
  }
  for (const Output& output : entry.outputs) {
    layers.declareOutput(filter, output, outputOf(layers, output.name, filtered));
  }
  Lazy& leaving = layers.defer([&compiler, &input, &filtered, filter, isMuted] {
    Value before = compiler.layers.valueOf(input);
    if (isMuted) return before;
    const Value after = compiler.layers.valueOf(filtered);
    return saturate(mix(before, after, filter.real("strength") * compiler.mask(filter, "mask")));
  });
  layers.noteReader(filtered, filter);
  layers.noteReader(leaving, filter, "mask");
  // So that an editor offers a muted filter nothing that would keep it from being heard again.
  if (isMuted) layers.noteNeed(leaving, filtered);
  return leaving;
}

/// Gives the node's result.
Lazy& declareNode(Compiler& compiler, const Params& node, Ancestry ancestry) {
  Layers& layers = compiler.layers;
  claimName(compiler, node);
  ancestry.offset = {ancestry.offset.u + node.number("offset", 0), ancestry.offset.v + node.number("offset", 1)};
  ancestry.takesPart = ancestry.takesPart && (ancestry.parentOwn == nullptr || !node.flag("mute"));

  Lazy& source = declareSource(compiler, node, ancestry);
  Lazy& own = layers.declarePart(node, "own", LayerKind::value, [&compiler, &source, node] {
    return saturate(node.real("base") + node.real("max") * compiler.curved(compiler.layers.valueOf(source), node));
  });

  const auto summands = std::make_shared<std::vector<Lazy*>>();
  Lazy& sum = layers.declarePart(node, "sum", LayerKind::value, [&layers, &own, summands] {
    // First, so that the sum is not begun again each time that one of them is put off.
    for (Lazy* summand : *summands) layers.prepare(*summand);
    Value total = summands->empty() ? layers.valueOf(own) : 0;
    for (Lazy* summand : *summands) total = saturate(total + layers.valueOf(*summand));
    return total;
  });

  Lazy& mask = layers.declarePart(node, "mask", LayerKind::mask, [&compiler, node, parentOwn = ancestry.parentOwn] {
    // A zero mask does not look at the parent, so it must not wait for it either.
    if (parentOwn == nullptr || node["parent"].is("type", "zero")) return Built();
    return compiler.build(Family::parent, node["parent"], compiler.layers.valueOf(*parentOwn));
  });

  layers.noteReader(mask, node, "parent");

  const auto steps = std::make_shared<std::vector<Lazy*>>(1, &sum);
  Lazy& result = layers.declarePart(node, "result", LayerKind::value, [&layers, &mask, node, steps, ancestry] {
    for (Lazy* step : *steps) layers.prepare(*step);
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
  compiler.layers.declareMap(mapName, root.path(), [&compiler, result] { return compiler.layers.valueOf(**result); });
  *result = &declareNode(compiler, root, {.offset = {}, .shapesHeight = mapName == "height"});
}

}  // namespace esker
