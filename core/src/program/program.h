// Flattens a graph of values into a list of instructions over a few reused buffers, and runs it on blocks.
#pragma once

#include "program/tile_bake.h"

namespace esker {

class Bookmark;

/// One thread's working memory.
struct Scratch {
  struct Level {
    Buffer values;
    Buffer spare;
    Buffer wrappedPoints;
  };

  /// For the block that is being run, if it is one of scattered points.
  Buffer points;
  /// For each depth of nested programs. The last few are for built-in layers, which the limit does not count.
  std::array<Level, limits::kNestedRereads + limits::kNestedSlopes + 2> levels;
};

/// A tile bake, and how the ground that is read of it relates to the ground that is asked for.
struct TileUse {
  std::shared_ptr<const TileBake> bake;
  /// See Reread.
  double shrinking = 1;
  bool staysOnMap = false;

  /// As seen through a reader that is itself used so.
  [[nodiscard]] TileUse through(double outerShrinking, bool outerStaysOnMap) const {
    return {bake, shrinking * outerShrinking, staysOnMap || (outerStaysOnMap && shrinking <= 1)};
  }
  /// Makes this cover the other too.
  void widen(const TileUse& other) {
    const bool isNew = bake == nullptr;
    *this = {other.bake, isNew || other.shrinking > shrinking ? other.shrinking : shrinking,
             other.staysOnMap && (isNew || staysOnMap)};
  }
};

/// The finished work that a program reads.
struct Results {
  const BakedByKey& baked;
  TileReads& tiles;
  /// Set if the block may take several turns.
  Bookmark* bookmark = nullptr;
};

class Program {
 public:
  /// Operations with equal keys run once, and those that no output needs do not run. The outputs' keys must differ.
  explicit Program(std::vector<Value> outputs);

  /// Gives the first output's samples. Each further one lies `outputStride` floats on. They are written to
  /// `destination`, or else stay in `scratch` until it is used again.
  const float* run(const Block& block, Results results, Scratch& scratch, float* destination = nullptr) const;

  [[nodiscard]] static size_t outputStride(const Block& block) { return block.samples() + size_t{5} * kLaneGroup; }
  [[nodiscard]] size_t outputCount() const { return outputs_.size(); }
  [[nodiscard]] const std::map<Key, TileUse>& tileBakes() const { return tileBakes_; }
  [[nodiscard]] bool wraps() const { return wraps_; }
  [[nodiscard]] const Cost& cost() const { return cost_; }
  /// How many samples a block may have for each instruction to stay brief, and the buffers small.
  [[nodiscard]] int samplesPerBlock() const;

  struct BlockSize {
    int columns;
    int rows;
  };
  /// With samples so far apart, in map widths. A block holds all the tiles that it reads, so it must not span many.
  [[nodiscard]] BlockSize largestBlock(double spacing) const;

  /// Where each operation stands in the order in which they run.
  [[nodiscard]] std::map<Key, size_t> positions() const;
  [[nodiscard]] const Op& opAt(size_t position) const { return *instructions_[position].op; }
  /// Of those among the keys, the operation that takes longest with all that it reads, if that is long enough.
  [[nodiscard]] std::optional<size_t> costliestAmong(const std::map<Key, size_t>& keys, double leastNanoseconds) const;
  /// Once only: runs another operation in that place, with the same inputs or none. What is then unread no longer runs.
  void replace(size_t position, Op op);

 private:
  struct Instruction {
    const Op* op;
    /// Buffers. The outputs' come first.
    std::array<int, kMostInputs> in;
    int out;
    std::vector<std::shared_ptr<const Program>> nested = {};
    bool isNeeded = true;
  };
  using NestedByKey = std::map<Key, std::shared_ptr<const Program>>;

  Program(std::vector<Value> outputs, NestedByKey& nested);
  void build(NestedByKey& nested);
  std::map<Key, size_t> schedule();
  void assignBuffers(const std::map<Key, size_t>& positions);
  const float* runAtDepth(const Block& block, Results results, Scratch& scratch, float* destination,
                          size_t depth) const;
  float* runInstructions(const Block& block, Results results, Scratch& scratch, float* destination, size_t depth) const;

  std::vector<Value> outputs_;
  std::optional<Value> replacement_;
  std::vector<Instruction> instructions_;
  std::map<Key, TileUse> tileBakes_;
  bool wraps_ = false;
  int bufferCount_ = 0;
  Cost cost_;
  /// In nanoseconds for a sample, with all that it rereads.
  double costliestInstruction_ = 0;
};

/// Gives the values as its outputs.
std::shared_ptr<const Program> programOf(const std::vector<Value>& values);

}  // namespace esker
