#include "program/rasterizer.h"

#include <algorithm>

#include "program/bookmark.h"
#include "program/tile_maker.h"

namespace esker {

/// A block that has been started.
struct Rasterizer::Attempt {
  int block;
  TileReads reads;
  Bookmark bookmark = {};
};

/// The blocks that are still to be run.
struct Rasterizer::Queue {
  const Blocks& blocks;
  int next = 0;
  /// Those whose tiles are at hand now, and those that still lack some, with all that they read.
  std::vector<int> again = {};
  std::vector<int> waiting = {};
  TileReads reads;
  /// Those that need another turn.
  std::vector<std::unique_ptr<Attempt>> paused = {};
  /// Enough tiles are missing to keep all threads busy, or enough are held.
  bool isFull = false;

  [[nodiscard]] bool canGoOn() const { return !paused.empty() || !again.empty() || (!isFull && next < blocks.count()); }
};

/// A few milliseconds of blocks. Every thread evaluates; only the caller's feeds the sink, since in WebAssembly no
/// other can reach the output array. The helpers carry on meanwhile.
class Rasterizer::Slice {
 public:
  Slice(Rasterizer& owner, const Program& program, const BakedByKey& baked, Queue& queue, const PatchSink& sink)
      : owner_(owner), program_(program), baked_(baked), queue_(queue), sink_(sink) {
    for (Buffer& tray : owner.trays_) empty_.push_back(&tray);
    full_.reserve(empty_.size());
  }

  void run() {
    owner_.pool_.run([this](int thread) {
      try {
        work(thread);
      } catch (...) {
        close();
        throw;
      }
      close();
    });
    deliver();
  }

 private:
  struct Load {
    Buffer* tray;
    Patch patch = {};
    size_t outputStride = 0;
  };

  void work(int thread) {
    Block block;
    std::unique_ptr<Attempt> attempt;
    while (Buffer* tray = claim(thread, attempt)) {
      Scratch& scratch = owner_.scratch_[thread];
      Load load{tray, queue_.blocks.place(attempt->block, block, scratch.points), Program::outputStride(block)};
      float* destination = tray->atLeast(load.outputStride * program_.outputCount());
      load.patch.samples = attempt->bookmark.run(program_, block, {baked_, attempt->reads}, scratch, destination);
      finish(load, std::move(attempt));
      if (thread == 0) deliver();
      if (Clock::now() >= deadline_) return;
    }
  }

  void finish(const Load& load, std::unique_ptr<Attempt> attempt) {
    const std::lock_guard lock(mutex_);
    const bool isPaused = load.patch.samples == nullptr;
    if (!isPaused && attempt->reads.missing() == 0) return full_.push_back(load);
    empty_.push_back(load.tray);
    trayEmptied_.notify_one();
    if (isPaused) return queue_.paused.push_back(std::move(attempt));
    queue_.waiting.push_back(attempt->block);
    queue_.reads.merge(attempt->reads);
    queue_.isFull =
        queue_.reads.missing() >= std::min<size_t>(24 * owner_.scratch_.size(), 128) || queue_.reads.all.size() >= 256;
  }

  /// Takes the next block, and gives a tray for it. Null if there is no more to do in this slice.
  Buffer* claim(int thread, std::unique_ptr<Attempt>& attempt) {
    std::unique_lock lock(mutex_);
    // Helpers leave the last tray to the caller, which therefore never waits.
    if (thread != 0) trayEmptied_.wait(lock, [this] { return isClosed_ || empty_.size() > 1; });
    if (isClosed_ || !queue_.canGoOn()) return nullptr;
    Buffer* tray = empty_.back();
    empty_.pop_back();
    if (!queue_.paused.empty()) {
      attempt = std::move(queue_.paused.back());
      queue_.paused.pop_back();
      return tray;
    }
    const int block = queue_.again.empty() ? queue_.next++ : queue_.again.back();
    if (!queue_.again.empty()) queue_.again.pop_back();
    attempt = std::make_unique<Attempt>(Attempt{block, TileReads(owner_.tiles_)});
    return tray;
  }

  void deliver() {
    std::unique_lock lock(mutex_);
    while (!full_.empty()) {
      Load load = full_.back();
      full_.pop_back();
      lock.unlock();
      for (Patch& patch = load.patch; patch.output < program_.outputCount(); ++patch.output) {
        sink_(patch);
        patch.samples += load.outputStride;
      }
      lock.lock();
      empty_.push_back(load.tray);
      trayEmptied_.notify_one();
    }
  }

  void close() {
    const std::lock_guard lock(mutex_);
    isClosed_ = true;
    trayEmptied_.notify_all();
  }

  Rasterizer& owner_;
  const Program& program_;
  const BakedByKey& baked_;
  Queue& queue_;
  const PatchSink& sink_;
  const Clock::time_point deadline_ = Clock::now() + kSlice;
  std::mutex mutex_;
  std::condition_variable trayEmptied_;
  std::vector<Buffer*> empty_;
  std::vector<Load> full_;
  bool isClosed_ = false;
};

Rasterizer::Rasterizer(int threads, size_t tileCacheBytes)
    : pool_(threads),
      scratch_(pool_.size()),
      trays_(4 * static_cast<size_t>(pool_.size()) - 3),
      tiles_(tileCacheBytes) {}

Steps Rasterizer::rasterize(const Program& program, const BakedByKey& baked, Lattice lattice, PatchSink sink) {
  return runAll(program, baked, std::make_unique<LatticeBlocks>(lattice, program), std::move(sink));
}

Steps Rasterizer::sample(const Program& program, const BakedByKey& baked, std::span<const Position> points,
                         float* samples) {
  auto blocks = std::make_unique<PointBlocks>(points, program);
  const auto sink = [&order = *blocks, samples](const Patch& patch) { order.copy(patch, samples); };
  return runAll(program, baked, std::move(blocks), sink);
}

Steps Rasterizer::makeMissing(TileReads& reads, const BakedByKey& baked) {
  return makeTiles(reads, baked, tiles_, pool_, scratch_);
}

Steps Rasterizer::runAll(const Program& program, const BakedByKey& baked, std::unique_ptr<Blocks> blocks,
                         PatchSink sink) {
  Queue queue{.blocks = *blocks, .reads = TileReads(tiles_)};
  TileReads held(tiles_);
  const auto progress = [&](double shareOfWaiting) {
    const double unfinished =
        static_cast<double>(queue.paused.size()) + (1 - shareOfWaiting) * static_cast<double>(queue.waiting.size());
    return (queue.next - unfinished) / blocks->count();
  };
  while (true) {
    Slice(*this, program, baked, queue, sink).run();
    if (!queue.canGoOn()) {
      if (queue.waiting.empty()) break;
      held = std::exchange(queue.reads, TileReads(tiles_));
      for (Steps steps = makeMissing(held, baked); steps.advance();) co_yield progress(steps.progress());
      queue.again.swap(queue.waiting);
      queue.isFull = false;
    }
    co_yield progress(0);
  }
}

}  // namespace esker
