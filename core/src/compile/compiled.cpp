#include "compile/compiled.h"

#include "compile/layers.h"
#include "document/wording.h"
#include "program/arithmetic.h"
#include "program/bake_cache.h"
#include "program/detail.h"
#include "program/shaping.h"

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

double Compiled::estimateSeconds() const {
  std::vector<Value> everything;
  everything.reserve(layers.size());
  for (const auto& entry : layers) everything.push_back(layerOutput(entry.second, everything.size()));
  everything.push_back(layerOutput(tiles, everything.size()));
  everything.push_back(pictureOutput(picture("map"), everything.size()));
  const Program program(coarsened(everything, levelShownBy(512)));
  double seconds = 1e-9 * program.nanosecondsPerSample() * 513 * 513 + tileWorkOf(program, 513, 513, 1.0 / 512).seconds;
  for (const auto& entry : bakes) seconds += secondsToBake(*entry.second, *inputProgram(*entry.second));
  for (const ScatterEntry& entry : scatter) seconds += secondsToScatter(entry);
  return seconds;
}

}  // namespace esker
