#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "esker/document.h"

namespace esker {

/// A rectangle of samples or cells, of at most 8,193² of them. x and y are within ±2^50.
struct Window {
  int64_t x = 0;
  int64_t y = 0;
  int64_t width = 0;
  int64_t height = 0;
};

/// Sample (i, j) lies at u = i / (resolution - 1), v = j / (resolution - 1).
struct Area {
  int64_t resolution = 513;
  /// The whole map if absent.
  std::optional<Window> window = std::nullopt;
  /// Leaves out erosion that is finer than the samples of this resolution. With 0, only a draft leaves any out.
  int64_t detail = 0;
  /// For views. Just beyond the map, grid filters fade out as their mirror image, in place of the exact streaks.
  bool mirrorMargin = false;
};

/// In map widths, eastward and southward, within ±2^50.
struct Position {
  double u = 0;
  double v = 0;
};

struct RenderRequest {
  Area area;
  /// Outputs of one float a sample.
  std::vector<std::string> layers;
  /// Further outputs, of four bytes a sample: `map`, `materialsA` or `materialsB`.
  std::vector<std::string> pictures = {};
  /// Leaves out slow filters whose result is not cached, and erosion that is finer than the samples.
  bool draft = false;
};

/// A finished part of one output. `x` and `y` count from the window's corner, and `stride` is in samples.
struct Patch {
  size_t output;
  int x;
  int y;
  int width;
  int height;
  int stride;
  const float* samples;
};

/// Called on the thread that steps the job, in no fixed order. The samples last only for the call.
using PatchSink = std::function<void(const Patch&)>;

struct PlacedObject {
  /// Index into the document's `scatter`.
  int entry;
  double u;
  double v;
  double heightMetres;
  double rotationDegrees;
  double sizeMetres;
};

using ObjectSink = std::function<void(const std::vector<PlacedObject>&)>;

/// A place where the ground does not suit a road or a stream.
struct PathWarning {
  std::string message;
  double u;
  double v;
};

/// The middle of a road or a stream.
struct Path {
  /// Its filter's, or else its shape's.
  std::string name;
  /// `road` or `stream`.
  std::string kind;
  double widthMetres;
  /// Of its filter.
  std::string pointer;
  /// On the surface, at most 10 m apart. In metres from the map's north-west corner: east, up and south.
  std::vector<std::array<double, 3>> points = {};
  std::vector<PathWarning> warnings = {};
};

using PathSink = std::function<void(const Path&)>;

/// Work that is done a slice at a time. Destroying a job cancels it. It must not outlive its engine.
class Job {
 public:
  virtual ~Job() = default;
  /// Works for a few milliseconds, and says whether the job is now finished. While other jobs that are being stepped
  /// hold much memory, one that needs more returns at once, and so waits its turn.
  virtual bool step() = 0;
  /// Steps to the end.
  void finish() {
    while (!step()) {
    }
  }
  /// From 0 to 1.
  [[nodiscard]] virtual double progress() const = 0;
  /// Whether being a draft left anything out.
  [[nodiscard]] virtual bool isDraft() const = 0;
  /// Whether there is finer detail than it gives.
  [[nodiscard]] virtual bool isCoarse() const { return false; }
};

struct EngineState;

/// Renders documents. A sample's bits depend on the document and its position, and on nothing else, provided that the
/// processor is in its default floating-point mode. Every sample is finite, and none is -0.
/// An engine and its jobs are for one thread at a time. A bad request throws Error and leaves the engine usable.
class Engine {
 public:
  /// `threads` counts the caller's.
  explicit Engine(int threads = 1);
  /// `tileCacheBytes` bounds the memory of eroded tiles that are kept for later. It never changes a sample.
  Engine(int threads, size_t tileCacheBytes);
  ~Engine();

  /// Row-major, north row first.
  std::vector<float> render(const Document& document, const Area& area, const std::string& layer = "height");
  /// One sample for each point, with the bits that a render has there.
  std::vector<float> sample(const Document& document, std::span<const Position> points,
                            const std::string& layer = "height");

  std::unique_ptr<Job> startRender(const Document& document, const RenderRequest& request, PatchSink sink);
  /// Gives one patch: a row with a sample for each point. A draft still has all of its fine detail.
  std::unique_ptr<Job> startSample(const Document& document, std::vector<Position> points, const std::string& layer,
                                   bool draft, PatchSink sink);
  /// One output, which holds indices into `tiles.entries`.
  std::unique_ptr<Job> startTiles(const Document& document, const Window& cells, bool draft, PatchSink sink);
  /// Finds the objects from the window's first sample up to, but not on, its last.
  std::unique_ptr<Job> startScatter(const Document& document, const Area& area, bool draft, ObjectSink sink);
  /// Finds the roads and streams of the height, in the order of their filters.
  std::unique_ptr<Job> startPaths(const Document& document, bool draft, PathSink sink);
  std::vector<Path> paths(const Document& document);

  /// How many grid computations and tiles have been started rather than found in the cache.
  [[nodiscard]] uint64_t cacheMisses() const;

 private:
  std::unique_ptr<EngineState> state_;
};

}  // namespace esker
