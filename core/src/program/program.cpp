#include "program/program.h"

#include <algorithm>
#include <utility>

#include "program/arithmetic.h"
#include "program/bookmark.h"
#include "program/points.h"
#include "program/workload.h"
#include "program/wrapping.h"

namespace esker {

Program::Program(std::vector<Value> outputs) : outputs_(std::move(outputs)) {
  NestedByKey nested;
  build(nested);
}

Program::Program(std::vector<Value> outputs, NestedByKey& nested) : outputs_(std::move(outputs)) { build(nested); }

void Program::build(NestedByKey& nested) {
  assignBuffers(schedule());
  for (Instruction& instruction : instructions_) {
    const Op& op = *instruction.op;
    const double costBefore = cost_.onRows;
    cost_.add(op);
    wraps_ = wraps_ || op.wraps;
    if (op.tileBake) tileBakes_[op.tileBake->key].widen({op.tileBake});
    for (const Reread& reread : op.rereads) {
      auto& program = nested[reread.value->key];
      if (!program) program.reset(new Program({reread.value}, nested));
      instruction.nested.push_back(program);
      addTileUses(tileBakes_, program->tileBakes_, reread.shrinking, reread.staysOnMap);
      cost_.add(reread, program->cost_);
    }
    costliestInstruction_ = std::max(costliestInstruction_, cost_.onRows - costBefore);
  }
}

/// Depth first, so that a value is used soon after it is made and few are alive at once.
std::map<Key, size_t> Program::schedule() {
  std::map<Key, size_t> positions;
  std::vector<std::pair<const Op*, size_t>> pending;
  for (const Value& output : outputs_) {
    if (!positions.contains(output->key)) pending.emplace_back(output.operator->(), 0);
    while (!pending.empty()) {
      const auto [op, nextInput] = pending.back();
      if (nextInput < op->inputs.size()) {
        ++pending.back().second;
        const Value& input = op->inputs[nextInput];
        if (!positions.contains(input->key)) pending.emplace_back(input.operator->(), 0);
        continue;
      }
      positions[op->key] = instructions_.size();
      instructions_.push_back({.op = op, .in = {}, .out = -1});
      pending.pop_back();
    }
  }
  return positions;
}

void Program::assignBuffers(const std::map<Key, size_t>& positions) {
  for (const Value& output : outputs_) instructions_[positions.at(output->key)].out = bufferCount_++;
  std::vector<int> readersLeft(instructions_.size());
  for (const Instruction& instruction : instructions_) {
    for (const Value& input : instruction.op->inputs) ++readersLeft[positions.at(input->key)];
  }
  std::vector<int> unused;
  for (Instruction& instruction : instructions_) {
    const auto takeOutput = [&] {
      if (instruction.out >= 0) return;
      instruction.out = unused.empty() ? bufferCount_++ : unused.back();
      if (!unused.empty()) unused.pop_back();
    };
    if (!instruction.op->worksInPlace) takeOutput();
    for (size_t i = 0; i < instruction.op->inputs.size(); ++i) {
      const size_t writer = positions.at(instruction.op->inputs[i]->key);
      const int buffer = instruction.in[i] = instructions_[writer].out;
      if (--readersLeft[writer] == 0 && buffer >= static_cast<int>(outputs_.size())) unused.push_back(buffer);
    }
    takeOutput();
  }
}

std::map<Key, size_t> Program::positions() const {
  std::map<Key, size_t> positions;
  for (size_t k = 0; k < instructions_.size(); ++k) positions[instructions_[k].op->key] = k;
  return positions;
}

std::optional<size_t> Program::costliestAmong(const std::map<Key, size_t>& keys, double leastNanoseconds) const {
  std::optional<size_t> costliest;
  std::vector<double> costOfBuffer(bufferCount_);
  for (size_t k = 0; k < instructions_.size(); ++k) {
    const Instruction& instruction = instructions_[k];
    const Op& op = *instruction.op;
    double cost = op.nanoseconds;
    for (size_t i = 0; i < op.rereads.size(); ++i) cost += op.rereads[i].work * instruction.nested[i]->cost_.onRows;
    for (size_t i = 0; i < op.inputs.size(); ++i) cost += costOfBuffer[instruction.in[i]];
    // What two inputs share is counted twice, so the sum has to be bounded.
    costOfBuffer[instruction.out] = cost = std::min(cost, cost_.onRows);
    if (cost < leastNanoseconds || !keys.contains(op.key)) continue;
    leastNanoseconds = cost;
    costliest = k;
  }
  return costliest;
}

void Program::replace(size_t position, Op op) {
  instructions_[position].op = replacement_.emplace(std::move(op)).operator->();
  std::vector<int> isAwaited(bufferCount_);
  std::fill_n(isAwaited.begin(), outputs_.size(), 1);
  for (size_t k = instructions_.size(); k-- > 0;) {
    Instruction& instruction = instructions_[k];
    instruction.isNeeded = std::exchange(isAwaited[instruction.out], 0) != 0;
    for (size_t i = 0; instruction.isNeeded && i < instruction.op->inputs.size(); ++i) isAwaited[instruction.in[i]] = 1;
  }
}

int Program::samplesPerBlock() const {
  constexpr double kNanosecondsPerInstruction = 4e6;
  constexpr double kFloatsPerBlock = 1 << 19;
  // Each instruction has a price for starting on a block, so a long list of them takes several turns over a whole one.
  const double samples = std::min(kNanosecondsPerInstruction / costliestInstruction_, kFloatsPerBlock / bufferCount_);
  return static_cast<int>(std::clamp<double>(samples, 2 * kBlockColumns, kBlockColumns * kBlockRows));
}

Program::BlockSize Program::largestBlock(double spacing) const {
  double samplesPerTile = kBlockColumns;
  for (const auto& [key, use] : tileBakes_) {
    const double tilesAcrossMap = use.bake->cellsPerMap() / use.bake->side;
    if (use.staysOnMap && tilesAcrossMap <= 4) continue;
    samplesPerTile = std::min(samplesPerTile, 1 / (tilesAcrossMap * spacing * use.shrinking));
  }
  return {std::clamp(padToLanes(static_cast<int>(8 * samplesPerTile)), kLaneGroup, kBlockColumns),
          std::clamp(static_cast<int>(3 * samplesPerTile), 1, kBlockRows)};
}

const float* Program::run(const Block& block, Results results, Scratch& scratch, float* destination) const {
  return runAtDepth(block, results, scratch, destination, 0);
}

const float* Program::runAtDepth(const Block& block, Results results, Scratch& scratch, float* destination,
                                 size_t depth) const {
  if (!wraps_ && !block.wraps) return runInstructions(block, results, scratch, destination, depth);
  Scratch::Level& level = scratch.levels.at(depth);
  const WrappedBlock onMap(block, level.wrappedPoints);
  float* const outputs = runInstructions(onMap.block, results, scratch, destination, depth);
  for (size_t k = 0; k < outputs_.size(); ++k) onMap.restoreOrder(outputs + k * outputStride(block), level.spare);
  return outputs;
}

float* Program::runInstructions(const Block& block, Results results, Scratch& scratch, float* destination,
                                size_t depth) const {
  const size_t stride = outputStride(block);
  Scratch::Level& level = scratch.levels.at(depth);
  float* const working = level.values.atLeast(stride * static_cast<size_t>(bufferCount_));
  float* const outputs = destination != nullptr ? destination : working;
  const auto bufferAt = [&](size_t index) { return (index < outputs_.size() ? outputs : working) + index * stride; };
  // For scattered points, `runOnCrossings` leaves out those that do not change.
  const Extent extent = block.isScattered() ? Extent({-0x1p99, 0x1p99}, {-0x1p99, 0x1p99}) : Extent(block);
  Bookmark* const bookmark = results.bookmark;
  for (size_t k = bookmark != nullptr ? bookmark->enter(depth) : 0; k < instructions_.size(); ++k) {
    const Instruction& instruction = instructions_[k];
    if (!instruction.isNeeded) continue;
    const Op& op = *instruction.op;
    const bool worksInInput = op.needsRows && !op.inputs.empty() && instruction.in[0] == instruction.out;
    if (worksInInput && !block.wraps && !extent.overlaps({op.changesU, op.changesV})) continue;
    if (bookmark != nullptr) bookmark->reach(depth, k, op, block);
    Call call{block, {}, bufferAt(instruction.out), nullptr, results.tiles, level.spare};
    for (size_t i = 0; i < op.inputs.size(); ++i) call.in[i] = bufferAt(instruction.in[i]);
    if (op.bake) call.baked = results.baked.at(op.bake->key).get();
    if (!instruction.nested.empty()) {
      call.reread = [&](size_t index, const Block& moved) {
        if (const float* known = bookmark != nullptr ? bookmark->recall(depth) : nullptr) return known;
        const float* const read = instruction.nested[index]->runAtDepth(moved, results, scratch, nullptr, depth + 1);
        if (bookmark != nullptr) bookmark->remember(depth, read, moved.samples());
        return read;
      };
    }
    if (op.needsRows && block.isScattered()) {
      runOnCrossings(op, call, bookmark);
    } else {
      op.run(call);
    }
  }
  return outputs;
}

std::shared_ptr<const Program> programOf(const std::vector<Value>& values) {
  std::vector<Value> outputs;
  outputs.reserve(values.size());
  for (const Value& value : values) outputs.push_back(layerOutput(value, outputs.size()));
  return std::make_shared<Program>(std::move(outputs));
}

}  // namespace esker
