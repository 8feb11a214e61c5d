#include "compile/compiled.h"

#include "compile/layers.h"
#include "document/wording.h"
#include "program/arithmetic.h"
#include "program/detail.h"
#include "program/shaping.h"
#include "program/workload.h"

namespace esker {

Value Compiled::layer(const std::string& name) const {
  for (const auto* known : {&layers, &curveInputs}) {
    if (const auto found = known->find(name); found != known->end()) return found->second;
  }
  constexpr std::string_view kEnding = ".mask";
  const auto slice =
      root && name.ends_with(kEnding) ? root->find(name.substr(0, name.size() - kEnding.size())) : std::nullopt;
  const bool isSlice =
      slice && slice->has("points") && !slice->has("type") && slice->has("layer") && (*slice)["layer"].isText();
  const std::string sliced = isSlice ? slice->text("layer") : name;
  const auto found = layers.find(sliced);
  if (!isSlice || found == layers.end()) failUnknownLayer(sliced, namedLayers, "/layer");
  return trapezoid(found->second, (*slice)["points"]);
}

const std::array<Value, 4>& Compiled::picture(const std::string& name) const {
  const auto found = pictures.find(name);
  if (found == pictures.end()) {
    fail("/pictures",
         {"There is no picture ", inQuotes(name), ". ", suggestion(name, {"map", "materialsA", "materialsB"})});
  }
  return found->second;
}

Steps Compiled::estimate(double& seconds) const {
  constexpr Spread kWholeMap{513, 513, 1.0 / 512};
  constexpr double kSamples = kWholeMap.columns * kWholeMap.rows;
  const int level = levelShownBy(512);
  std::vector<Value> everything(picture("map").begin(), picture("map").end());
  everything.push_back(tiles);
  for (const auto& entry : layers) everything.push_back(entry.second);
  Workload workload;
  const Workload::Reading& pictured = workload.read(everything, level);
  // Where the world wraps, the samples of each layer are also put back in order.
  const double secondsToDeliver = layer("height")->wraps ? 2e-9 : 0.5e-9;
  seconds += pictured.secondsFor(kSamples) + secondsToDeliver * kSamples * static_cast<double>(namedLayers.size());
  // Tiles are cached, so all that read the whole map share them.
  TileUses mapTiles = pictured.tiles;
  TileUses probedTiles;
  double probing = 0;
  double longestProbing = 0;
  for (const auto& entry : bakes) {
    co_yield 0;
    const Bake& bake = *entry.second;
    const TileUses& uses = workload.tilesFor(bake);
    seconds += workload.secondsFor(bake);
    addTileUses(bake.probed ? probedTiles : mapTiles, uses);
    const double own = bake.probed ? workload.tileWorkFor(uses, bake.probes).seconds : 0;
    probing += own;
    longestProbing = std::max(longestProbing, own);
  }
  for (const ScatterEntry& entry : scatter) {
    co_yield 0;
    seconds += secondsToScatter(entry, workload.read({entry.density, entry.height}, level).cost);
  }
  seconds += workload.tileWorkFor(mapTiles, kWholeMap).seconds +
             std::clamp(workload.tileWorkFor(probedTiles, kWholeMap).seconds, longestProbing, probing);
}

}  // namespace esker
