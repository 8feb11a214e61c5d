#include "compile/cover.h"

#include <algorithm>

#include "program/arithmetic.h"

namespace esker {
namespace {

bool hasOutput(const Operator& filter, std::string_view name) {
  return std::ranges::any_of(filter.outputs, [&](const Output& output) { return output.name == name; });
}

void joinOutput(std::map<std::string, Value>& into, const Built& from, const std::string& name) {
  const auto found = from.outputs.find(name);
  if (found == from.outputs.end()) return;
  const auto [held, isNew] = into.insert(*found);
  if (!isNew) held->second = max(held->second, found->second);
}

}  // namespace

bool coversGround(const Operator& filter) {
  return hasOutput(filter, "waterLevel") || hasOutput(filter, "area") || hasOutput(filter, "road");
}

Lazy& Covers::add(const Operator& filter, Lazy& filtered, Lazy* before, bool shapesHeight) {
  Lazy& cover = layers_.defer([&layers = layers_, &filtered, before] {
    const Built& built = layers.force(filtered);
    Built after = before != nullptr ? layers.force(*before) : Built();
    for (const char* name : {"river", "lake", "waterLevel", "road", "bridge"}) joinOutput(after.outputs, built, name);
    for (const auto& [name, value] : built.cover) after.outputs[name] = value;
    return after;
  });
  if (!shapesHeight) return cover;
  filters_.emplace_back(&filter, &filtered);
  if (before != nullptr) covers_.pop_back();
  covers_.push_back(&cover);
  return cover;
}

void Covers::declareLayers() {
  for (const std::string name : {"river", "lake", "waterLevel"}) {
    const LayerKind kind = name == "waterLevel" ? LayerKind::value : LayerKind::mask;
    layers_.declare("map." + name, kind, "", [this, name] { return joined(name); });
  }
  layers_.declare("map.water", LayerKind::mask, "",
                  [this] { return max(layers_.read("map.river", ""), layers_.read("map.lake", "")); });
  if (!anyMakes("waterLevel")) layers_.unlist("map.");
  for (const std::string name : {"road", "bridge", "site"}) {
    layers_.declare("map." + name, LayerKind::mask, "", [this, name] { return joined(name); });
    if (!anyMakes(name == "site" ? "area" : name)) layers_.unlist("map." + name);
  }
}

Value Covers::roomForObjects(bool allowsSites) {
  return atLeast(0, allowsSites ? joined("cleared") : max(joined("cleared"), joined("site")));
}

void Covers::finish(Compiled& compiled) {
  compiled.hasInlandWater = anyMakes("waterLevel");
  for (const auto& filter : filters_) {
    if (const auto& course = layers_.force(*filter.second).course) compiled.courses.push_back(course);
  }
}

Value Covers::joined(const std::string& name) {
  std::map<std::string, Value> all;
  for (Lazy* cover : covers_) joinOutput(all, layers_.force(*cover), name);
  return all[name];
}

bool Covers::anyMakes(std::string_view output) const {
  return std::ranges::any_of(filters_, [&](const auto& filter) { return hasOutput(*filter.first, output); });
}

}  // namespace esker
