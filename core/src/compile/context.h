// All that a source, filter, parent mode or tile provider needs to build its value.
// Define its descriptor as `extern const Operator kSomething` in a file of its own, and list it in operators.inc.
#pragma once

#include "base/world_scale.h"
#include "compile/layers.h"
#include "document/operator.h"
#include "program/arithmetic.h"

namespace esker {

struct Compiler;
struct ImageSamples;
struct Shape;

/// Added to (u, v) before a source is read.
struct Offset {
  double u = 0;
  double v = 0;
};

/// What an operator sees while it is built. It notes what is read from it, so that `key()` covers just that: a grid
/// filter that never asks for the sea level is not rerun when the sea moves. It lasts only for the build.
class Context {
 public:
  Context(Compiler& compiler, const Operator& entry, const Params& ownParams, Value ownInput, Offset ownOffset,
          const Built* cover);

  const Params params;
  /// For a filter, what enters it. For a parent mode, the parent's own value.
  const Value input;
  const Offset offset;

  /// From the document's seed and the operator's own.
  Seed seed();
  double sizeMetres() { return world("size"); }
  double heightMetres() { return world("height"); }
  double seaLevel() { return world("seaLevel"); }
  /// Whether the world repeats. See wrapping.h.
  bool wraps();
  /// For operators that work by tile, which it counts against their limit.
  WorldScale worldForTiles();
  int gridSide() { return static_cast<int>(world("grid")); }

  /// The layer, mask or source that a parameter names. A mask is within 0..1, and is 1 if absent.
  Value layer(std::string_view key);
  Value mask(std::string_view key);
  Value source(std::string_view key);
  std::shared_ptr<const ImageSamples> image(const Params& name);
  /// The value through the operator's `curve`, if it has one.
  Value curved(const Value& value);
  Shape shape(const Params& name);
  /// Throws Error once the document draws more than the limit.
  void countSegments(double count);
  /// A part of what the filters before this one laid on the ground, or 0. See cover.h.
  [[nodiscard]] bool hasCover(const std::string& name) const {
    return cover_ != nullptr && cover_->outputs.contains(name);
  }
  [[nodiscard]] Value cover(const std::string& name) const { return hasCover(name) ? cover_->outputs.at(name) : 0; }
  /// The whole document. Reading it is not noted.
  [[nodiscard]] Params document() const;
  /// 1 where the strongest biome is the one named, and 0 elsewhere.
  Value inBiome(const Params& name);

  /// Of the operator, its parameters, its offset and all that it has read so far. So call it last.
  [[nodiscard]] Key key() const;
  /// Fills in the bake's grid side and key. Without a key of its own it takes `key()`, so call this last too.
  std::shared_ptr<const Bake> bake(Bake bake);
  void output(const std::string& name, const Value& value);
  /// Replaces a part of the cover. Otherwise each part becomes the greater of itself and the output of its name.
  void setCover(const std::string& name, const Value& value) { built_.cover[name] = finished(value); }
  void offerCourse(std::shared_ptr<const Course> course) { built_.course = std::move(course); }

  Built build();

 private:
  double world(const char* key);
  /// Throws Error if it is past a limit.
  [[nodiscard]] Value finished(const Value& value) const;

  Compiler& compiler_;
  const Operator& entry_;
  const Built* cover_;
  Key read_;
  Built built_;
  size_t segments_ = 0;
  bool waitsForSlowBake_ = false;
};

}  // namespace esker
