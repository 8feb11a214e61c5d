// Flattens a graph of values into a list of instructions over a few reused buffers, and runs it on blocks.
#pragma once

#include "program/bake.h"

namespace esker {

/// Floats aligned for any vector, which keep their memory between uses.
class Buffer {
 public:
  /// What it held is lost if it has to grow.
  float* atLeast(size_t floats);

 private:
  std::vector<float> storage_;
};

/// One thread's working memory: a buffer for each level of nested programs.
using Scratch = std::array<Buffer, limits::kNestedSlopes + 1>;

class Program {
 public:
  /// Operations with equal keys run once, and those that no output needs do not run. The outputs' keys must differ.
  explicit Program(std::vector<Value> outputs);

  /// Gives the first output's samples. Each further one lies `outputStride` floats on. They are written to
  /// `destination`, or else stay in `scratch` until it is used again.
  const float* run(const Block& block, const BakedByKey& baked, Scratch& scratch, float* destination = nullptr) const;

  [[nodiscard]] static size_t outputStride(const Block& block) { return block.samples() + size_t{5} * kLaneGroup; }
  [[nodiscard]] size_t outputCount() const { return outputs_.size(); }
  /// The bakes that it reads, but not those that they read in turn.
  [[nodiscard]] const std::map<Key, std::shared_ptr<const Bake>>& bakes() const { return bakes_; }
  [[nodiscard]] double nanosecondsPerSample() const { return nanoseconds_; }
  /// How many samples a block may have for the program to stay within its share of time and memory.
  [[nodiscard]] int samplesPerBlock() const;

 private:
  struct Instruction {
    const Op* op;
    /// Buffers. The outputs' come first.
    std::array<int, kMostInputs> in;
    int out;
    std::shared_ptr<const Program> nested;
  };
  using NestedByKey = std::map<Key, std::shared_ptr<const Program>>;

  Program(std::vector<Value> outputs, NestedByKey& nested);
  void build(NestedByKey& nested);
  std::map<Key, size_t> schedule();
  void assignBuffers(const std::map<Key, size_t>& positions);
  const float* runAtDepth(const Block& block, const BakedByKey& baked, Scratch& scratch, float* destination,
                          size_t depth) const;

  std::vector<Value> outputs_;
  std::vector<Instruction> instructions_;
  std::map<Key, std::shared_ptr<const Bake>> bakes_;
  int bufferCount_ = 0;
  double nanoseconds_ = 0;
};

}  // namespace esker
