#include "program/tile_maker.h"

#include <algorithm>
#include <bit>

#include "program/blocks.h"
#include "program/bookmark.h"
#include "program/tile_sampling.h"

namespace esker {
namespace {

Key contentsOf(const TileBake& bake, const TileRun& run) {
  Key key = Key(bake.settings).addBits(run.x).addBits(run.y).addBits(run.indexMask);
  for (const Grid& input : run.inputs) key.add(input.cells);
  return key;
}

class TileMaker {
 public:
  TileMaker(const BakedByKey& baked, TileCache& cache) : baked_(baked), cache_(cache) {}

  void want(TileReads& wanted) {
    top_.reads = &wanted;
    waitForMissing(top_);
  }

  [[nodiscard]] bool isFinished() const { return tasks_.empty(); }
  [[nodiscard]] double progress() const { return secondsDone_ / (secondsKnown_ + 1e-9); }

  /// Any number of threads may be in here. A task that is not finished by the deadline is the first to go on next time.
  void workUntil(Clock::time_point deadline, Scratch& scratch) {
    std::unique_lock lock(mutex_);
    do {
      changed_.wait(lock, [this] { return !ready_.empty() || busy_ == 0; });
      if (ready_.empty()) return;
      Task& task = *ready_.back();
      ready_.pop_back();
      ++busy_;
      lock.unlock();
      std::exception_ptr failure;
      try {
        task.scratch = &scratch;
        while (task.steps.advance() && task.reads == nullptr && Clock::now() < deadline) {
        }
        lock.lock();
        putBack(task);
      } catch (...) {
        if (!lock) lock.lock();
        failure = std::current_exception();
      }
      --busy_;
      changed_.notify_all();
      if (failure) std::rethrow_exception(failure);
    } while (Clock::now() < deadline);
  }

 private:
  struct Task {
    TileId id;
    const TileBake* bake = nullptr;
    Steps steps;
    /// Of the thread that is running it.
    Scratch* scratch = nullptr;
    /// Set while it waits for some of these.
    TileReads* reads = nullptr;
    size_t waitsFor = 0;
    std::vector<Task*> readers;
    std::shared_ptr<const Baked> result;
  };

  void putBack(Task& task) {
    if (task.reads != nullptr) return waitForMissing(task);
    if (!task.result) return ready_.push_back(&task);
    for (Task* reader : task.readers) {
      reader->reads->all.at(task.id).tile = task.result;
      if (--reader->waitsFor == 0) resume(*reader);
    }
    secondsDone_ += task.bake->seconds;
    tasks_.erase(TileId(task.id));
  }

  void resume(Task& task) {
    task.reads = nullptr;
    if (&task != &top_) ready_.push_back(&task);
  }

  void waitForMissing(Task& reader) {
    for (auto& [id, read] : reader.reads->all) {
      if (!read.tile) read.tile = cache_.find(id);
      if (read.tile) continue;
      const auto [place, isNew] = tasks_.try_emplace(id);
      Task& task = place->second;
      task.readers.push_back(&reader);
      ++reader.waitsFor;
      if (!isNew) continue;
      task.id = id;
      task.bake = read.bake;
      task.steps = make(task);
      secondsKnown_ += task.bake->seconds;
      ready_.push_back(&task);
    }
    if (reader.waitsFor == 0) resume(reader);
  }

  Steps readInputs(Task& task, TileRun& run, TileReads& reads) {
    const TileBake& bake = *task.bake;
    const int side = bake.side + 2 * bake.reach;
    const Program& program = bake.program();
    const LatticeBlocks blocks({{run.x, run.y, side, side}, bake.cellsPerMap()}, program);
    run.inputs.assign(bake.inputs.size(), Grid(side));
    Bookmark bookmark;
    for (int index = 0; index < blocks.count();) {
      if (runInto(run.inputs, program, blocks, index, {baked_, reads}, bookmark, *task.scratch)) ++index;
      co_yield 0;
    }
  }

  /// False if the block needs another turn. Not part of the coroutine, whose frame would not keep a block aligned.
  static bool runInto(std::vector<Grid>& grids, const Program& program, const Blocks& blocks, int index,
                      Results results, Bookmark& bookmark, Scratch& scratch) {
    Block block;
    Patch patch = blocks.place(index, block, scratch.points);
    patch.samples = bookmark.run(program, block, results, scratch);
    if (patch.samples == nullptr) return false;
    for (Grid& grid : grids) {
      copyPatch(patch, grid.cells.data(), grid.side);
      patch.samples += Program::outputStride(block);
    }
    return true;
  }

  Steps make(Task& task) {
    const TileBake& bake = *task.bake;
    // Another job may have made it meanwhile.
    task.result = cache_.find(task.id);
    if (task.result) co_return;
    TileRun run{bake.firstPointOf(task.id.x) - bake.reach, bake.firstPointOf(task.id.y) - bake.reach, bake.period - 1};
    for (TileReads reads(cache_);;) {
      for (Steps steps = readInputs(task, run, reads); steps.advance();) co_yield 0;
      if (reads.missing() == 0) break;
      run.inputs.clear();
      task.reads = &reads;
      co_yield 0;
    }
    const Key contents = contentsOf(bake, run);
    std::shared_ptr<const Baked> tile = cache_.find(contents);
    if (!tile) {
      for (Steps steps = bake.compute(run); steps.advance();) co_yield 0;
      for (Grid& grid : run.result.grids) {
        saturateCells(grid);
        if (bake.period > 0 && bake.period < bake.side)
          repeatMapInTile(grid, static_cast<int>(bake.period), bake.overlap);
      }
      tile = std::make_shared<Baked>(std::move(run.result));
    }
    cache_.add(task.id, contents, tile);
    task.result = std::move(tile);
  }

  const BakedByKey& baked_;
  TileCache& cache_;
  std::mutex mutex_;
  std::condition_variable changed_;
  /// Stands for the caller.
  Task top_;
  std::map<TileId, Task> tasks_;
  /// The newest goes first, so that few tiles are held at once.
  std::vector<Task*> ready_;
  int busy_ = 0;
  double secondsKnown_ = 0;
  double secondsDone_ = 0;
};

}  // namespace

Steps makeTiles(TileReads& wanted, const BakedByKey& baked, TileCache& cache, ThreadPool& pool,
                std::vector<Scratch>& scratch) {
  TileMaker maker(baked, cache);
  maker.want(wanted);
  double progress = 0;
  while (!maker.isFinished()) {
    const Clock::time_point deadline = Clock::now() + kSlice;
    pool.run([&](int thread) { maker.workUntil(deadline, scratch[thread]); });
    progress = std::max(progress, maker.progress());
    co_yield progress;
  }
}

}  // namespace esker
