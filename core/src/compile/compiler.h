// The state that the parts of a compilation share.
#pragma once

#include "compile/context.h"
#include "compile/cover.h"

namespace esker {

/// A source's output that colours the map without a rule of its own.
struct PaintedArea {
  Paint paint;
  /// Of the node, or empty.
  std::string ownerName;
  std::string ownerPath;
  Lazy* coverage;
};

/// Where the sources of built-in layers are said to stand.
inline constexpr const char* kBuiltInPath = "/maps/height";

struct Compiler {
  const CheckedDocument& document;
  const Params root;
  const IsCached& isCached;
  Compiled& compiled;
  Layers layers;
  /// Found while the trees are declared, among the nodes and filters that take part in their map.
  std::vector<PaintedArea> paintedAreas = {};
  Covers covers = Covers(layers);
  /// By name, since the document finds a key only by going through them all.
  std::map<std::string, Params> shapes = {};
  /// Of all that has been drawn so far. The counts by operator's path are there because one may be begun twice.
  double segments = 0;
  std::map<std::string, size_t> segmentsByOperator = {};
  std::map<std::string, size_t> tiledOperators = {};
  int gridComputations = 0;
  std::map<Key, Value> coarsenedValues = {};
  const bool wraps = root["world"].has("wrap") && root["world"].flag("wrap");

  Built build(Family family, const Params& params, const Value& input = 0, Offset offset = {},
              const Built* cover = nullptr);
  /// Builds a source as if the document held it, to define a built-in layer by it.
  Value builtInSource(std::string_view json);
  /// The owner's mask called `key`, within 0..1; or 1 if it has none.
  Value mask(const Params& owner, std::string_view key);
  /// A trapezoid of a layer.
  Value condition(const Params& condition);
  /// The value through the owner's curve, if it has one. What enters the curve becomes a layer, for histograms.
  Value curved(const Value& value, const Params& owner);
  [[nodiscard]] Seed seedFor(const Params& owner) const;
  std::shared_ptr<const Bake> addBake(Bake bake, const std::string& path);
};

/// Declares the layers of a map and of all its nodes and filters.
void declareTree(Compiler& compiler, const std::string& mapName, const Params& root);

}  // namespace esker
