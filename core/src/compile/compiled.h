// Turns a canonical document into values: one for each of its layers, pictures, tiles and placed objects.
#pragma once

#include <string>

#include "algorithms/scatter/scatter.h"
#include "document/operator.h"
#include "program/bake.h"

namespace esker {

struct CheckedDocument;
struct Course;
struct Trace;

struct LayerInfo {
  std::string name;
  LayerKind kind;
};

struct BiomeInfo {
  std::string name;
  std::string color;
  /// Empty if it has none.
  std::string material;
  std::string weightLayer;
  /// Of the rule or the definition that it comes from.
  std::string path;
};

struct Compiled {
  /// The document, which must outlive this.
  std::optional<Params> root;
  /// By name, and those of nodes, filters and biomes also by JSON Pointer.
  std::map<std::string, Value> layers;
  std::vector<LayerInfo> namedLayers;
  /// What enters the curves whose input is no other layer, as `pointer.input`.
  std::map<std::string, Value> curveInputs;
  std::vector<BiomeInfo> biomes;
  std::map<std::string, std::array<Value, 4>> pictures;
  Value tiles;
  std::vector<ScatterEntry> scatter;
  std::map<Key, std::shared_ptr<const Bake>> bakes;
  /// The roads and streams of the height.
  std::vector<std::shared_ptr<const Course>> courses;
  bool hasInlandWater = false;

  /// These throw Error for an unknown name. A trapezoid of a layer, wherever it stands, is the layer `pointer.mask`.
  [[nodiscard]] Value layer(const std::string& name) const;
  [[nodiscard]] const std::array<Value, 4>& picture(const std::string& name) const;

  /// Adds a rough time for a first picture of everything at 513 by 513.
  Steps estimate(double& seconds) const;
};

/// Says whether a slow bake's result is at hand.
using IsCached = std::function<bool(const Key&)>;

/// Throws Error for unknown layers, cycles, repeated names and grids past the limits.
/// With `isCached` it makes a draft, which leaves out each filter that would have to wait for a slow bake.
/// It fills in `compiled`, and the trace if there is one. They and the document must outlive the steps.
Steps compile(const CheckedDocument& document, Compiled& compiled, IsCached isCached = nullptr, Trace* trace = nullptr);

}  // namespace esker
