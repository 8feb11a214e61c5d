// What lies on the ground: water, sites and roads. It is handed along a node's filters, so that each can respect what
// came before it, and the covers of all nodes of the height are joined into the `map.*` layers.
#pragma once

#include "compile/layers.h"

namespace esker {

/// Whether its outputs say that the filter makes water, a site or a road.
bool coversGround(const Operator& filter);

class Covers {
 public:
  explicit Covers(Layers& layers) : layers_(layers) {}

  /// Gives the cover that leaves a filter, as the outputs of a Built. `before` is null for a node's first.
  Lazy& add(const Operator& filter, Lazy& filtered, Lazy* before, bool shapesHeight);

  /// A layer that no filter makes is 0 and unlisted, so that muting a filter does not break the biomes that read it.
  void declareLayers();
  /// 1 where an object may stand, and 0 on roads, bridges, streams and, unless they are allowed, sites.
  Value roomForObjects(bool allowsSites);
  void finish(Compiled& compiled);

 private:
  Value joined(const std::string& name);
  [[nodiscard]] bool anyMakes(std::string_view output) const;

  Layers& layers_;
  /// Of the height: the filters, and the last cover of each node.
  std::vector<std::pair<const Operator*, Lazy*>> filters_;
  std::vector<Lazy*> covers_;
};

}  // namespace esker
