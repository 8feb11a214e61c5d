#include "program/program.h"

#include <algorithm>

#include "program/arithmetic.h"

namespace esker {

float* Buffer::atLeast(size_t floats) {
  if (storage_.size() < floats + kLaneGroup) storage_ = std::vector<float>(floats + kLaneGroup);
  const size_t misalignment = reinterpret_cast<uintptr_t>(storage_.data()) / sizeof(float) % kLaneGroup;
  return storage_.data() + (kLaneGroup - misalignment) % kLaneGroup;
}

Program::Program(std::vector<Value> outputs) : outputs_(std::move(outputs)) {
  NestedByKey nested;
  build(nested);
}

Program::Program(std::vector<Value> outputs, NestedByKey& nested) : outputs_(std::move(outputs)) { build(nested); }

void Program::build(NestedByKey& nested) {
  assignBuffers(schedule());
  for (Instruction& instruction : instructions_) {
    const Op& op = *instruction.op;
    nanoseconds_ += op.nanoseconds;
    if (op.bake) bakes_[op.bake->key] = op.bake;
    if (op.tileBake && tileBakes_.emplace(op.tileBake->key, op.tileBake).second) {
      bakes_.insert(op.tileBake->program->bakes_.begin(), op.tileBake->program->bakes_.end());
    }
    if (!op.resampled) continue;
    auto& program = nested[(*op.resampled)->key];
    if (!program) program.reset(new Program({*op.resampled}, nested));
    instruction.nested = program;
    bakes_.insert(program->bakes_.begin(), program->bakes_.end());
    tileBakes_.insert(program->tileBakes_.begin(), program->tileBakes_.end());
    nanoseconds_ += 2 * program->nanoseconds_;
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

int Program::samplesPerBlock() const {
  constexpr double kNanosecondsPerBlock = 4e6;
  constexpr double kFloatsPerBlock = 1 << 19;
  const double samples = std::min(kNanosecondsPerBlock / nanoseconds_, kFloatsPerBlock / bufferCount_);
  return static_cast<int>(std::clamp<double>(samples, 2 * kBlockColumns, kBlockColumns * kBlockRows));
}

Program::BlockSize Program::largestBlock(double spacing) const {
  double samplesPerTile = kBlockColumns;
  for (const auto& [key, bake] : tileBakes_) {
    samplesPerTile = std::min(samplesPerTile, bake->side / bake->cellsPerMap() / spacing);
  }
  return {std::clamp(padToLanes(static_cast<int>(8 * samplesPerTile)), kLaneGroup, kBlockColumns),
          std::clamp(static_cast<int>(3 * samplesPerTile), 1, kBlockRows)};
}

const float* Program::run(const Block& block, Results results, Scratch& scratch, float* destination) const {
  return runAtDepth(block, results, scratch, destination, 0);
}

const float* Program::runAtDepth(const Block& block, Results results, Scratch& scratch, float* destination,
                                 size_t depth) const {
  const size_t stride = outputStride(block);
  float* const working = scratch.at(depth).atLeast(stride * static_cast<size_t>(bufferCount_));
  float* const outputs = destination != nullptr ? destination : working;
  const auto bufferAt = [&](size_t index) { return (index < outputs_.size() ? outputs : working) + index * stride; };
  for (const Instruction& instruction : instructions_) {
    const Op& op = *instruction.op;
    Call call{.block = block, .in = {}, .out = bufferAt(instruction.out), .baked = nullptr, .tiles = results.tiles};
    for (size_t i = 0; i < op.inputs.size(); ++i) call.in[i] = bufferAt(instruction.in[i]);
    if (op.bake) call.baked = results.baked.at(op.bake->key).get();
    if (instruction.nested) {
      call.resample = [&](const Block& moved) {
        return instruction.nested->runAtDepth(moved, results, scratch, nullptr, depth + 1);
      };
    }
    op.run(call);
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
