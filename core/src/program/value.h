// The form between a document and a program: a graph of operations, each of which gives one float a sample.
#pragma once

#include <array>
#include <climits>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/block.h"
#include "base/interval.h"
#include "base/key.h"
#include "base/limits.h"
#include "program/buffer.h"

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
  /// For the operation's own use.
  Buffer& spare;
  /// Evaluates one of the operation's `rereads` on another block. The result lasts until the next call.
  std::function<const float*(size_t, const Block&)> reread = nullptr;
};

/// For an operation that gives its first input.
void passInputOn(const Call& call);

/// How many times as long scattered points take as rows and columns, roughly.
inline constexpr float kScatteredWork = 5;

/// A value that an operation reads at other positions than its own.
struct Reread {
  Value value;
  /// How many times it is read. That is multiplied by kScatteredWork if it is read at scattered points.
  float work;
  /// How many times as small its features become.
  double shrinking = 1;
  /// Set if it is not read beyond its map.
  bool staysOnMap = false;

  /// How many levels finer its detail becomes.
  [[nodiscard]] int finerBy() const;
};

/// Rough nanoseconds for one sample, in a block of each kind.
struct Cost {
  double onRows = 0;
  double onPoints = 0;

  /// Without what it reads.
  void add(const Op& op);
  /// `read` is the cost of its value.
  void add(const Reread& reread, const Cost& read);
  [[nodiscard]] double of(const Block& block) const {
    return (block.isScattered() ? onPoints : onRows) * static_cast<double>(block.samples());
  }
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
  /// What a sample costs besides, if the work goes by the block and `needsRows` makes a block of every few points.
  float nanosecondsForPoints = 0;
  /// Whether `out` may be the same memory as an input.
  bool worksInPlace = false;
  /// Work on the simulation grid that has to be finished first.
  std::shared_ptr<const Bake> bake = nullptr;
  /// Work by tile that it reads.
  std::shared_ptr<const TileBake> tileBake = nullptr;
  std::optional<Detail> detail = std::nullopt;
  std::vector<Reread> rereads = {};
  /// Fills `out`. It runs on many threads at once, so it must change nothing else.
  std::function<void(const Call&)> run;
  /// Set if `run` cannot take scattered points. It must then have no input, or one on which it works in place.
  bool needsRows = false;
  /// Outside these, such an operation gives its input.
  Interval changesU = {-0x1p99, 0x1p99};
  Interval changesV = {-0x1p99, 0x1p99};

  /// Set if every sample has this value.
  std::optional<float> constant = std::nullopt;
  /// Set if it only multiplies its input by this, which a following operation can then do on the way.
  std::optional<float> factor = std::nullopt;
  /// Spares the last pass of a program.
  bool isNeverMinusZero = false;
  /// These hold for all that it is made from, too. See wrapping.h.
  bool wraps = false;
  bool readsBakes = false;
  /// The longest chain of tile bakes that leads to it.
  int tileDepth = 0;
  int rereadDepth = 0;
  int slopeDepth = 0;
  /// Of all the detail in it.
  int finestLevel = INT_MIN;
  /// `key`, before those of what it depends on were added.
  Key ownKey = {};
};

/// The value behind a plain multiplication, if it is one.
inline Value unscaled(const Value& a) { return a->factor ? a->inputs[0] : a; }

}  // namespace esker
