#include "program/rasterizer.h"

#include <algorithm>

#include "program/tile_maker.h"

namespace esker {

/// The blocks that are still to be run.
struct Rasterizer::Queue {
  const Blocks& blocks;
  int next = 0;
  /// Those whose tiles are at hand now, and those that still lack some, with all that they read.
  std::vector<int> again = {};
  std::vector<int> waiting = {};
  TileReads reads;
  /// Enough tiles are missing to keep all threads busy, or enough are held.
  bool isFull = false;

  [[nodiscard]] bool canGoOn() const { return !again.empty() || (!isFull && next < blocks.count()); }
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
    int block;
    Patch patch = {};
    size_t outputStride = 0;
  };

  void work(int thread) {
    Block block;
    while (std::optional<Load> load = claim(thread)) {
      load->patch = queue_.blocks.place(load->block, block, owner_.scratch_[thread].points);
      load->outputStride = Program::outputStride(block);
      float* destination = load->tray->atLeast(load->outputStride * program_.outputCount());
      TileReads reads(owner_.tiles_);
      load->patch.samples = program_.run(block, {baked_, reads}, owner_.scratch_[thread], destination);
      finish(*load, reads);
      if (thread == 0) deliver();
      if (Clock::now() >= deadline_) return;
    }
  }

  void finish(const Load& load, TileReads& reads) {
    const std::lock_guard lock(mutex_);
    if (reads.missing() == 0) return full_.push_back(load);
    empty_.push_back(load.tray);
    trayEmptied_.notify_one();
    queue_.waiting.push_back(load.block);
    queue_.reads.merge(reads);
    queue_.isFull =
        queue_.reads.missing() >= std::min<size_t>(24 * owner_.scratch_.size(), 128) || queue_.reads.all.size() >= 256;
  }

  std::optional<Load> claim(int thread) {
    std::unique_lock lock(mutex_);
    // Helpers leave the last tray to the caller, which therefore never waits.
    if (thread != 0) trayEmptied_.wait(lock, [this] { return isClosed_ || empty_.size() > 1; });
    if (isClosed_ || !queue_.canGoOn()) return std::nullopt;
    Buffer* tray = empty_.back();
    empty_.pop_back();
    if (queue_.again.empty()) return Load{tray, queue_.next++};
    const int block = queue_.again.back();
    queue_.again.pop_back();
    return Load{tray, block};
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
    return (queue.next - (1 - shareOfWaiting) * static_cast<double>(queue.waiting.size())) / blocks->count();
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
