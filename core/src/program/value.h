// The form between a document and a program: a graph of operations, each of which gives one float a sample.
#pragma once

#include <array>
#include <climits>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/block.h"
#include "base/key.h"
#include "base/limits.h"

namespace esker {

struct Bake;
struct Baked;
struct Op;
struct TileBake;
class TileReads;

inline constexpr size_t kMostInputs = 32;

/// Bounds that a value never leaves. They decide where saturating can be skipped, so they must not be too tight.
struct Range {
  float min = -limits::kMagnitude;
  float max = limits::kMagnitude;
};

/// A handle on an operation. Build new ones with the functions of arithmetic.h.
class Value {
 public:
  Value(float constant = 0);  // NOLINT(google-explicit-constructor): lets formulas mix values and numbers.
  /// Adds the keys of what the operation depends on to its own.
  explicit Value(Op op);
  /// Not inline, since formulas are full of temporaries, and every widget downloads this code.
  Value(const Value& other) noexcept;
  Value(Value&& other) noexcept;
  Value& operator=(Value other) noexcept;
  ~Value();

  const Op* operator->() const { return op_.get(); }

 private:
  std::shared_ptr<const Op> op_;
};

/// What an operation is given to do its work on one block.
struct Call {
  const Block& block;
  std::array<const float*, kMostInputs> in;
  float* out;
  /// The result of the operation's `bake`.
  const Baked* baked;
  /// Where the tiles of its `tileBake` are read.
  TileReads& tiles;
  /// Evaluates the operation's `resampled` on another block of the same size. The result lasts until the next call.
  std::function<const float*(const Block&)> resample;
};

/// See detail.h.
struct Detail {
  int level;
  Value without;
};

struct Op {
  /// Of its kind and parameters.
  Key key;
  /// At most kMostInputs.
  std::vector<Value> inputs = {};
  Range range = {};
  /// A rough cost per sample, for sizing blocks and warning of long work.
  float nanoseconds = 0.3F;
  /// Whether `out` may be the same memory as an input.
  bool worksInPlace = false;
  /// Work on the simulation grid that has to be finished first.
  std::shared_ptr<const Bake> bake = nullptr;
  /// Work by tile that it reads.
  std::shared_ptr<const TileBake> tileBake = nullptr;
  std::optional<Detail> detail = std::nullopt;
  /// A value that it reads at other positions than its own.
  std::optional<Value> resampled = std::nullopt;
  /// Fills `out`. It runs on many threads at once, so it must change nothing else.
  std::function<void(const Call&)> run;

  /// Set if every sample has this value.
  std::optional<float> constant = std::nullopt;
  /// Set if it only multiplies its input by this, which a following operation can then do on the way.
  std::optional<float> factor = std::nullopt;
  /// Spares the last pass of a program.
  bool isNeverMinusZero = false;
  int resamplingDepth = 0;
  /// Of all the detail in it.
  int finestLevel = INT_MIN;
  /// `key`, before those of what it depends on were added.
  Key ownKey = {};
};

/// The value behind a plain multiplication, if it is one.
inline Value unscaled(const Value& a) { return a->factor ? a->inputs[0] : a; }

}  // namespace esker
