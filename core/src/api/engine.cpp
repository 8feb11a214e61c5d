// The public engine: checks a request, picks the values that it asks for, and steps through baking and rasterizing.
#include "esker/engine.h"

#include <algorithm>
#include <cmath>

#include "algorithms/paths/course.h"
#include "algorithms/scatter/scatter.h"
#include "api/stepped_job.h"
#include "compile/compiled.h"
#include "document/checked.h"
#include "document/wording.h"
#include "program/arithmetic.h"
#include "program/bake_cache.h"
#include "program/detail.h"
#include "program/draft_cache.h"
#include "program/memory_queue.h"
#include "program/sampling.h"
#include "program/workload.h"

namespace esker {

struct EngineState {
  EngineState(int threads, size_t tileCacheBytes) : rasterizer(threads, tileCacheBytes), bakes(rasterizer) {}

  Rasterizer rasterizer;
  BakeCache bakes;
  DraftCache drafts;
  MemoryQueue memory;
};

namespace {

constexpr size_t kTileCacheBytes = size_t{256} << 20;
/// Roughly what a job holds of the tiles that it is working with.
constexpr double kBytesPerTile = 1 << 18;
constexpr double kMostTilesHeld = 256;

void checkWithin(int64_t value, int64_t low, int64_t high, std::string_view path) {
  if (value >= low && value <= high) return;
  fail(path, {"The ", path.substr(path.rfind('/') + 1), " must be a whole number within the limits of ",
              numeral(static_cast<double>(low)), " and ", numeral(static_cast<double>(high)), "."});
}

void checkWindow(const Window& window, const std::string& path) {
  checkWithin(window.x, -limits::kWindowOrigin, limits::kWindowOrigin, path + "/x");
  checkWithin(window.y, -limits::kWindowOrigin, limits::kWindowOrigin, path + "/y");
  checkWithin(window.width, 1, limits::kResolution, path + "/width");
  checkWithin(window.height, 1, limits::kResolution, path + "/height");
}

void checkSampleCount(const Window& window, size_t outputs, std::string_view path) {
  const double samples = static_cast<double>(window.width) * static_cast<double>(window.height);
  if (samples > limits::kSamples) {
    fail(path, {"That is ", numeral(samples), " samples, and the limit for one call is 8,193 by 8,193. ",
                "Ask for smaller windows, or export in tiles."});
  }
  if (outputs > 512 || samples * static_cast<double>(outputs) > 4 * limits::kSamples) {
    fail("/layers", {"These layers together are past the limit of 1 GB or 512 layers for one call. Ask for fewer."});
  }
}

Lattice latticeOf(const Area& area) {
  checkWithin(area.resolution, 2, limits::kResolution, "/resolution");
  const Window window = area.window.value_or(Window{0, 0, area.resolution, area.resolution});
  checkWindow(window, "/window");
  return {window, static_cast<double>(area.resolution - 1), 0, area.mirrorMargin};
}

struct DetailWanted {
  int level = INT_MAX;
  /// The caller chose it, so what it leaves out does not make a draft.
  bool isStated = false;
};

DetailWanted detailOf(const Area& area, bool draft) {
  if (area.detail == 0) return {draft ? levelShownBy(static_cast<double>(area.resolution - 1)) : INT_MAX};
  checkWithin(area.detail, 2, limits::kResolution, "/detail");
  return {levelShownBy(static_cast<double>(area.detail - 1)), true};
}

/// What tells one kind of job from another.
struct Request {
  std::function<std::vector<Value>(const Compiled&)> outputs;
  std::function<Steps(Rasterizer&, const Compiled&, const Program&, const BakedByKey&)> produce;
  double samples;
  bool allowsDraft;
  DetailWanted detail = {};
  /// Roughly where the samples lie.
  Lattice lattice = {{0, 0, 1, 1}};
  /// Set if they lie exactly there.
  bool isRaster = false;
};

void checkTileCount(double tiles, std::string_view path, std::string_view subject, std::string_view advice) {
  if (tiles <= limits::kTilesPerCall) return;
  fail(path, {subject, " about ", numeral(std::ceil(tiles)), " tiles of erosion, and the limit for one call is ",
              numeral(limits::kTilesPerCall), ". ", advice, ", or give the filter a larger \"cell\"."});
}

class RequestJob final : public SteppedJob {
 public:
  RequestJob(EngineState& state, std::shared_ptr<const CheckedDocument> document, Request request)
      : state_(state),
        document_(std::move(document)),
        request_(std::move(request)),
        compiled_(document_->compiled),
        program_(planOutputs()),
        ticket_(state.memory) {
    const Window& window = request_.lattice.window;
    tileWork_ = workload_.tileWorkFor(
        program_.tileBakes(),
        {static_cast<double>(window.width), static_cast<double>(window.height), 1 / request_.lattice.divisor});
    checkTileCount(tileWork_.tiles, "/window", "This much ground needs", "Ask for a draft or a smaller window");
    askForMemory();
    if (request_.allowsDraft && request_.isRaster) recording_ = state.drafts.adapt(program_, request_.lattice);
    setSteps(work());
  }
  /// The steps refer to the members.
  ~RequestJob() override { setSteps({}); }

  bool step() override {
    if (!ticket_.takeTurn() || !SteppedJob::step()) return false;
    // Its owner may keep it, and go on stepping it, while others wait for its memory.
    plan_ = {};
    ticket_.leave();
    return true;
  }

  [[nodiscard]] bool isDraft() const override {
    return (lacksDetail_ && !request_.detail.isStated) || compiled_ != document_->compiled;
  }
  [[nodiscard]] bool isCoarse() const override { return lacksDetail_; }

 private:
  std::vector<Value> planOutputs() {
    const std::vector<Value> exact = request_.outputs(*compiled_);
    for (const Value& output : exact) lacksDetail_ = lacksDetail_ || output->finestLevel > request_.detail.level;
    std::vector<Value> outputs = coarsened(exact, request_.detail.level);
    plan_ = state_.bakes.plan(outputs);
    if (!request_.allowsDraft || !plan_.isSlow() || compiled_ != document_->compiled) return outputs;
    const auto draft = std::make_shared<Compiled>();
    compile(*document_, *draft, [this](const Key& key) { return state_.bakes.holds(key); }).finish();
    compiled_ = draft;
    return planOutputs();
  }

  /// Bakes run one at a time, so of what they borrow only the most counts.
  void askForMemory() {
    double borrowed = 0;
    Key borrower;
    for (const auto& wanted : plan_.missing) {
      const Bake& bake = *wanted.second.bake;
      const double gridBytes = sizeof(float) * static_cast<double>(bake.side) * bake.side;
      ticket_.ask(Key(bake.key).add(bake.side), static_cast<size_t>(bake.gridsKept * gridBytes));
      if (bake.gridsBorrowed * gridBytes <= borrowed) continue;
      borrowed = bake.gridsBorrowed * gridBytes;
      borrower = Key(bake.key).add(-bake.side);
    }
    if (borrowed > 0) ticket_.ask(borrower, static_cast<size_t>(borrowed));
    if (tileWork_.tiles == 0) return;
    ticket_.ask(Key().addBits(reinterpret_cast<uintptr_t>(this)),
                static_cast<size_t>(std::min(tileWork_.tiles, kMostTilesHeld) * kBytesPerTile));
  }

  void weigh(BakeCache::Missing& wanted) {
    const Bake& bake = *wanted.bake;
    const TileWork tileWork = workload_.tileWorkFor(workload_.tilesFor(bake), bake.probes);
    checkTileCount(tileWork.tiles, "/maps", "The ground under a road, stream, site or grid filter needs",
                   "Make that cover less");
    wanted.seconds = workload_.secondsFor(bake) + tileWork.seconds;
  }

  Steps work() {
    for (auto& wanted : plan_.missing) {
      weigh(wanted.second);
      co_yield 0;
    }
    const double baking = plan_.seconds();
    const double share =
        baking / (baking + tileWork_.seconds + 1e-9 * program_.cost().onRows * request_.samples + 1e-9);
    for (Steps steps = state_.bakes.carryOut(plan_); steps.advance();) co_yield share* steps.progress();
    for (Steps steps = request_.produce(state_.rasterizer, *compiled_, program_, plan_.baked); steps.advance();) {
      co_yield share + (1 - share) * steps.progress();
    }
    if (recording_) recording_->isComplete = true;
  }

  EngineState& state_;
  std::shared_ptr<const CheckedDocument> document_;
  Request request_;
  std::shared_ptr<const Compiled> compiled_;
  bool lacksDetail_ = false;
  BakeCache::Plan plan_;
  Program program_;
  Workload workload_;
  TileWork tileWork_;
  MemoryQueue::Ticket ticket_;
  std::shared_ptr<DraftCache::Kept> recording_;
};

Request rasterRequest(std::function<std::vector<Value>(const Compiled&)> outputs, const Lattice& lattice, bool draft,
                      DetailWanted detail, PatchSink sink) {
  auto produce = [lattice, sink = std::move(sink)](Rasterizer& rasterizer, const Compiled& /*compiled*/,
                                                   const Program& program, const BakedByKey& baked) {
    return rasterizer.rasterize(program, baked, lattice, sink);
  };
  return {std::move(outputs),
          std::move(produce),
          static_cast<double>(lattice.window.width * lattice.window.height),
          draft,
          detail,
          lattice,
          true};
}

/// As many samples over as much ground. Throws Error for points that are too many or too far.
Lattice latticeLike(std::span<const Position> points) {
  if (points.size() > limits::kPoints) {
    fail("/points", {"That is more points than the limit of ", numeral(limits::kPoints), " for one call."});
  }
  Position low = points.empty() ? Position{} : points[0];
  Position high = low;
  for (const Position& point : points) {
    const bool isInRange = std::abs(point.u) <= 0x1p50 && std::abs(point.v) <= 0x1p50;
    if (!isInRange) {
      fail(childPath("/points", &point - points.data()),
           {"A point must be two finite numbers within the limit of 2^50."});
    }
    low = {std::min(low.u, point.u), std::min(low.v, point.v)};
    high = {std::max(high.u, point.u), std::max(high.v, point.v)};
  }
  const double count = std::max(static_cast<double>(points.size()), 1.0);
  const double width = high.u - low.u + 1e-3;
  const double height = high.v - low.v + 1e-3;
  // Points along a line are one row.
  const double columns = std::ceil(std::clamp(std::sqrt(count * width / height), 1.0, count));
  const double rows = std::ceil(count / columns);
  return {{0, 0, static_cast<int64_t>(columns), static_cast<int64_t>(rows)}, std::min(columns / width, rows / height)};
}

Steps deliverSamples(Rasterizer& rasterizer, const Program& program, const BakedByKey& baked,
                     std::span<const Position> points, const PatchSink& sink) {
  if (points.empty()) co_return;
  std::vector<float> samples(points.size());
  for (Steps steps = rasterizer.sample(program, baked, points, samples.data()); steps.advance();) {
    co_yield steps.progress();
  }
  const int count = static_cast<int>(samples.size());
  sink({.output = 0, .x = 0, .y = 0, .width = count, .height = 1, .stride = count, .samples = samples.data()});
}

Steps deliverPaths(const Compiled& compiled, const BakedByKey& baked, PathSink sink) {
  for (const auto& course : compiled.courses) {
    sink(pathOf(*course, *baked.at(course->bake->key)));
    co_yield 1;
  }
}

}  // namespace

Engine::Engine(int threads) : Engine(threads, kTileCacheBytes) {}

Engine::Engine(int threads, size_t tileCacheBytes) {
  checkWithin(threads, 1, 256, "/threads");
  state_ = std::make_unique<EngineState>(threads, tileCacheBytes);
}

Engine::~Engine() = default;

std::vector<float> Engine::render(const Document& document, const Area& area, const std::string& layer) {
  const Window window = latticeOf(area).window;
  std::vector<float> samples;
  const auto job = startRender(document, {area, {layer}},
                               [&](const Patch& patch) { copyPatch(patch, samples.data(), window.width); });
  samples.resize(static_cast<size_t>(window.width * window.height));
  job->finish();
  return samples;
}

std::vector<float> Engine::sample(const Document& document, std::span<const Position> points,
                                  const std::string& layer) {
  std::vector<float> samples;
  const PatchSink keep = [&](const Patch& patch) { samples.assign(patch.samples, patch.samples + patch.width); };
  startSample(document, {points.begin(), points.end()}, layer, false, keep)->finish();
  return samples;
}

std::unique_ptr<Job> Engine::startSample(const Document& document, std::vector<Position> points,
                                         const std::string& layer, bool draft, PatchSink sink) {
  const Lattice lattice = latticeLike(points);
  const auto count = static_cast<double>(points.size());
  const auto outputs = [layer](const Compiled& compiled) { return std::vector{layerOutput(compiled.layer(layer), 0)}; };
  auto produce = [points = std::move(points), sink = std::move(sink)](
                     Rasterizer& rasterizer, const Compiled& /*compiled*/, const Program& program,
                     const BakedByKey& baked) { return deliverSamples(rasterizer, program, baked, points, sink); };
  return std::make_unique<RequestJob>(*state_, document.checked_,
                                      Request{outputs, std::move(produce), count * kScatteredWork, draft, {}, lattice});
}

std::unique_ptr<Job> Engine::startRender(const Document& document, const RenderRequest& request, PatchSink sink) {
  const Lattice lattice = latticeOf(request.area);
  const size_t outputCount = request.layers.size() + request.pictures.size();
  if (outputCount == 0) fail("/layers", {"Ask for at least one layer or picture."});
  checkSampleCount(lattice.window, outputCount, request.area.window ? "/window" : "/resolution");
  const auto outputs = [request](const Compiled& compiled) {
    std::vector<Value> values;
    values.reserve(request.layers.size() + request.pictures.size());
    for (const std::string& name : request.layers) values.push_back(layerOutput(compiled.layer(name), values.size()));
    for (const std::string& name : request.pictures) {
      values.push_back(pictureOutput(compiled.picture(name), values.size()));
    }
    return values;
  };
  return std::make_unique<RequestJob>(
      *state_, document.checked_,
      rasterRequest(outputs, lattice, request.draft, detailOf(request.area, request.draft), std::move(sink)));
}

std::unique_ptr<Job> Engine::startTiles(const Document& document, const Window& cells, bool draft, PatchSink sink) {
  checkWindow(cells, "");
  checkSampleCount(cells, 1, "/width");
  const Params root = document.checked_->root();
  if (!root.has("tiles")) fail("/tiles", {"This document has no \"tiles\". Add a provider and its entries."});
  const Lattice centres{cells, root["tiles"].number("cells"), 0.5};
  const auto outputs = [](const Compiled& compiled) { return std::vector{layerOutput(compiled.tiles, 0)}; };
  return std::make_unique<RequestJob>(
      *state_, document.checked_,
      rasterRequest(outputs, centres, draft, {draft ? levelShownBy(centres.divisor) : INT_MAX}, std::move(sink)));
}

std::unique_ptr<Job> Engine::startScatter(const Document& document, const Area& area, bool draft, ObjectSink sink) {
  const Lattice lattice = latticeOf(area);
  const Window& window = lattice.window;
  const auto at = [&](int64_t index) { return static_cast<double>(index) / lattice.divisor; };
  const Region region{{at(window.x), at(window.x + window.width - 1)},
                      {at(window.y), at(window.y + window.height - 1)},
                      area.mirrorMargin};
  const double samples = checkScatterWork(document.checked_->compiled->scatter, region);
  const auto outputs = [](const Compiled& compiled) {
    std::vector<Value> values;
    values.reserve(compiled.scatter.size());
    for (const ScatterEntry& entry : compiled.scatter) values.push_back(layerOutput(entry.density, values.size()));
    if (!values.empty()) values.push_back(layerOutput(compiled.layer("height"), values.size()));
    return values;
  };
  const DetailWanted detail = detailOf(area, draft);
  auto produce = [region, detail, sink = std::move(sink)](Rasterizer& rasterizer, const Compiled& compiled,
                                                          const Program& /*program*/, const BakedByKey& baked) {
    return scatter(compiled.scatter, region, detail.level, rasterizer, baked, sink);
  };
  return std::make_unique<RequestJob>(*state_, document.checked_,
                                      Request{outputs, std::move(produce), samples, draft, detail, lattice});
}

std::unique_ptr<Job> Engine::startPaths(const Document& document, bool draft, PathSink sink) {
  // Nothing is rendered. These only call for the bakes.
  const auto outputs = [](const Compiled& compiled) {
    std::vector<Value> values;
    values.reserve(compiled.courses.size());
    for (const auto& course : compiled.courses)
      values.push_back(layerOutput(bakedNumber(course->bake, 0), values.size()));
    return values;
  };
  auto produce = [sink = std::move(sink)](Rasterizer& /*rasterizer*/, const Compiled& compiled,
                                          const Program& /*program*/,
                                          const BakedByKey& baked) { return deliverPaths(compiled, baked, sink); };
  return std::make_unique<RequestJob>(*state_, document.checked_, Request{outputs, std::move(produce), 0, draft});
}

std::vector<Path> Engine::paths(const Document& document) {
  std::vector<Path> all;
  const auto job = startPaths(document, false, [&](const Path& path) { all.push_back(path); });
  job->finish();
  return all;
}

uint64_t Engine::cacheMisses() const { return state_->bakes.misses() + state_->rasterizer.tiles().misses(); }

}  // namespace esker
