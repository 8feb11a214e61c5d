#include "program/workload.h"

#include <cmath>

namespace esker {
namespace {

constexpr double kSecondsToBuildInstruction = 1e-6;
/// To clear a cell of a bake's input, fill it and look through it.
constexpr double kSecondsToStoreCell = 2e-9;
/// What each new reader adds to the visits that are left.
constexpr double kVisitsPerReading = 4096;
constexpr double kVisitsPerTileUse = 16;

/// Levels from a value's finest up are all alike. The result is safe to add to.
int levelThatMatters(int level, int finestLevel) { return std::max(std::min(level, finestLevel), -(1 << 20)); }

bool givesWay(const Op& op, int level) { return op.detail && op.detail->level > level; }

}  // namespace

double Workload::Reading::secondsFor(double samples, double scatteredSamples) const {
  return kSecondsToBuildInstruction * instructions + 1e-9 * (cost.onRows * samples + cost.onPoints * scatteredSamples);
}

size_t Workload::nodeOf(const Value& value) {
  size_t& number = nodesByKey_[value->key];
  if (number == 0) {
    nodes_.push_back({value.operator->()});
    number = nodes_.size();
  }
  return number - 1;
}

std::vector<const Op*> Workload::walk(const std::vector<Value>& values, int level, Reading& reading) {
  ++walks_;
  std::vector<const Op*> rereaders;
  std::vector<size_t> pending;
  pending.reserve(values.size());
  for (const Value& value : values) pending.push_back(nodeOf(value));
  while (!pending.empty()) {
    const size_t node = pending.back();
    pending.pop_back();
    if (std::exchange(nodes_[node].lastWalk, walks_) == walks_) continue;
    const Op& op = *nodes_[node].op;
    if (nodes_[node].firstLink == 0) {
      nodes_[node].firstLink = links_.size();
      for (const Value& input : op.inputs) links_.push_back(nodeOf(input));
      if (op.detail) links_.push_back(nodeOf(op.detail->without));
    }
    const size_t firstLink = nodes_[node].firstLink;
    if (givesWay(op, level)) {
      pending.push_back(links_[firstLink + 1]);
      continue;
    }
    for (size_t k = 0; k < op.inputs.size(); ++k) pending.push_back(links_[firstLink + k]);
    ++reading.instructions;
    reading.cost.add(op);
    if (op.tileBake) reading.tiles[op.tileBake->key].widen({op.tileBake});
    if (!op.rereads.empty()) rereaders.push_back(&op);
  }
  return rereaders;
}

const Workload::Reading& Workload::read(const std::vector<Value>& values, int level, size_t kind) {
  Key key;
  int finestLevel = INT_MIN;
  for (const Value& value : values) {
    key.add(value->key);
    finestLevel = std::max(finestLevel, value->finestLevel);
  }
  level = levelThatMatters(level, finestLevel);
  Reading& reading = readings_[key.add(level)];
  if (reading.instructions > 0) return reading;
  visitsLeft_ += kVisitsPerReading;
  if (visitsLeft_ < 0 && latest_[kind] != nullptr) return *latest_[kind];

  const std::vector<const Op*> rereaders = walk(values, level, reading);
  visitsLeft_ -= reading.instructions;
  for (const Op* op : rereaders) {
    for (const Reread& reread : op->rereads) {
      const Reading& nested = read({reread.value}, level - reread.finerBy(), kind + 2);
      reading.cost.add(reread, nested.cost);
      addTileUses(reading.tiles, nested.tiles, reread.shrinking, reread.staysOnMap);
      visitsLeft_ -= kVisitsPerTileUse * static_cast<double>(nested.tiles.size());
    }
  }
  latest_[kind] = &reading;
  return reading;
}

double Workload::secondsFor(const Bake& bake) {
  const double samples = bake.probes.columns * bake.probes.rows;
  const bool isLine = bake.probes.rows == 1;
  return bake.seconds + kSecondsToStoreCell * samples +
         read(bake.values(), INT_MAX).secondsFor(isLine ? 0 : samples, isLine ? samples : 0);
}

TileWork Workload::tileWorkFor(const TileUses& uses, const Spread& spread) {
  // Readers come before what they read. Each is needed up to a margin around the samples, in map widths.
  std::map<std::pair<int, Key>, std::pair<TileUse, double>> pending;
  const auto need = [&](const TileUses& needed, const TileUse& ofReader, double margin) {
    for (const auto& [key, use] : needed) {
      auto& entry = pending[{-use.bake->depth, key}];
      entry.first.widen(use.through(ofReader.shrinking, ofReader.staysOnMap));
      entry.second = std::max(entry.second, margin * use.shrinking + use.bake->overlap / use.bake->cellsPerMap());
    }
  };
  need(uses, {}, 0);
  TileWork work;
  for (const auto& entry : pending) {
    const TileUse& use = entry.second.first;
    const TileBake& bake = *use.bake;
    const double margin = entry.second.second;
    const double width = bake.side / bake.cellsPerMap();
    const double around = 2 * margin / width + 1;
    const double most = bake.period > 0 ? std::ceil(1 / width) : use.staysOnMap ? 1 / width + around : 1e30;
    const auto along = [&](double samples) {
      return std::min({(samples - 1) * spread.spacing * use.shrinking / width + around, samples * around, most});
    };
    const double tiles = along(spread.columns) * along(spread.rows);
    const double points = bake.side + 2.0 * bake.reach;
    const Reading& inputs = read(bake.inputs, bake.level, 1);
    // Inputs that read tiles are run once just to find which.
    const double passes = inputs.tiles.empty() ? 1 : 2;
    work.tiles += tiles;
    work.seconds += tiles * bake.seconds + inputs.secondsFor(tiles * passes * points * points);
    need(inputs.tiles, use, margin + points / 2 / bake.cellsPerMap());
  }
  return work;
}

void addTileUses(TileUses& into, const TileUses& uses, double shrinking, bool staysOnMap) {
  for (const auto& [key, use] : uses) into[key].widen(use.through(shrinking, staysOnMap));
}

void findBakes(const std::vector<Value>& values, const std::function<bool(const std::shared_ptr<const Bake>&)>& found) {
  std::map<Key, size_t> visits;
  std::vector<std::pair<const Op*, int>> pending;
  const auto visit = [&](const Value& value, int level) {
    if (!value->readsBakes) return;
    level = levelThatMatters(level, value->finestLevel);
    if (visits[Key(value->key).add(level)]++ == 0) pending.emplace_back(value.operator->(), level);
  };
  const auto visitAll = [&](const std::vector<Value>& all, int level) {
    for (const Value& value : all) visit(value, level);
  };
  visitAll(values, INT_MAX);
  while (!pending.empty()) {
    const auto [op, level] = pending.back();
    pending.pop_back();
    if (op->detail && givesWay(*op, level)) {
      visit(op->detail->without, level);
      continue;
    }
    visitAll(op->inputs, level);
    for (const Reread& reread : op->rereads) visit(reread.value, level - reread.finerBy());
    if (op->tileBake) visitAll(op->tileBake->inputs, op->tileBake->level);
    if (op->bake && found(op->bake)) visitAll(op->bake->values(), INT_MAX);
  }
}

}  // namespace esker
