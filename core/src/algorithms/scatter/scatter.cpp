// The world is cut into cells as wide as the spacing. Each holds one candidate with a random rank, which survives if no
// candidate of higher rank is too close (Matérn's second hard-core process), and then with the chance of its density.
//
// Programs run fastest on columns times rows. So each cell belongs to one of a few classes, within which
// a candidate's u depends on its column alone and its v on its row alone; a class is then one block.
#include "algorithms/scatter/scatter.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "document/wording.h"
#include "program/arithmetic.h"
#include "program/bookmark.h"
#include "program/detail.h"
#include "program/rasterizer.h"
#include "program/wrapping.h"

namespace esker {
namespace {

constexpr int kClasses = 6;
constexpr double kMostCells = 1 << 23;
/// Keeps the spacing when positions are rounded or turned into metres.
constexpr double kCellInSpacings = 1.0001;

struct Candidate {
  int positionClass;
  /// Within its cell.
  double x;
  double y;
  Seed seed;
};

class Candidates {
 public:
  Candidates(Seed seed, double period)
      : ofCells_(seed.with(0)),
        ofColumns_(seed.with(1)),
        ofRows_(seed.with(2)),
        period_(static_cast<int64_t>(period)) {}

  [[nodiscard]] double xIn(int64_t column, int positionClass) const {
    return ofColumns_.with(named(column)).with(positionClass).unit();
  }
  [[nodiscard]] double yIn(int64_t row, int positionClass) const {
    return ofRows_.with(named(row)).with(positionClass).unit();
  }

  [[nodiscard]] Candidate at(int64_t column, int64_t row) const {
    const Seed seed = ofCells_.with(named(column)).with(named(row));
    const auto positionClass = static_cast<int>(seed.with(0).below(kClasses));
    return {positionClass, xIn(column, positionClass), yIn(row, positionClass), seed};
  }

 private:
  [[nodiscard]] int64_t named(int64_t index) const { return period_ > 0 ? wrapped(index, period_) : index; }

  Seed ofCells_;
  Seed ofColumns_;
  Seed ofRows_;
  int64_t period_;
};

/// How many cells span the map if the world wraps, and otherwise 0.
double periodOf(const ScatterEntry& entry) {
  return entry.wraps ? std::max(std::floor(1 / (entry.spacing * kCellInSpacings)), 1.0) : 0;
}

double cellWidth(const ScatterEntry& entry) {
  return entry.wraps ? 1 / periodOf(entry) : entry.spacing * kCellInSpacings;
}

double cellsAlong(Interval span, const ScatterEntry& entry) { return (span.max - span.min) / cellWidth(entry) + 2; }

/// The candidates of a window of cells and of a ring around it.
class Neighbourhood {
 public:
  Neighbourhood(const Candidates& candidates, const Window& cells) : stride_(static_cast<int>(cells.width) + 2) {
    for (int64_t j = -1; j <= cells.height; ++j) {
      for (int64_t i = -1; i <= cells.width; ++i) candidates_.push_back(candidates.at(cells.x + i, cells.y + j));
    }
  }

  [[nodiscard]] const Candidate& at(int i, int j) const { return candidates_[(j + 1) * stride_ + i + 1]; }

  [[nodiscard]] bool hasRoom(int i, int j) const {
    const Candidate& own = at(i, j);
    for (int dj = -1; dj <= 1; ++dj) {
      for (int di = -1; di <= 1; ++di) {
        const Candidate& other = at(i + di, j + dj);
        if (&other == &own || other.seed.bits() < own.seed.bits()) continue;
        const double dx = di + other.x - own.x;
        const double dy = dj + other.y - own.y;
        if (dx * dx + dy * dy < 1) return false;
      }
    }
    return true;
  }

 private:
  int stride_;
  std::vector<Candidate> candidates_;
};

/// The work on one class of a window of cells.
struct ClassWork {
  TileReads reads;
  Bookmark bookmark = {};
  int rowsDone = 0;
  std::vector<PlacedObject> objects = {};
};

struct Scattering {
  const ScatterEntry& entry;
  int entryIndex;
  const Region& region;
  const BakedByKey& baked;
  int level;
  Program program{coarsened({layerOutput(entry.density, 0), layerOutput(entry.height, 1)}, level)};
  Candidates candidates{entry.seed.with(entryIndex), periodOf(entry)};

  [[nodiscard]] Block blockOf(const Window& cells, int positionClass) const {
    Block block{.columns = padToLanes(static_cast<int>(cells.width)),
                .rows = static_cast<int>(cells.height),
                .mirrorMargin = region.mirrorMargin};
    for (int i = 0; i < block.columns; ++i) {
      block.u[i] = (static_cast<double>(cells.x + i) + candidates.xIn(cells.x + i, positionClass)) * cellWidth(entry);
    }
    for (int j = 0; j < block.rows; ++j) {
      block.v[j] = (static_cast<double>(cells.y + j) + candidates.yIn(cells.y + j, positionClass)) * cellWidth(entry);
    }
    // What lies outside is dropped anyway, and must not ask for tiles of its own.
    if (program.tileBakes().empty()) return block;
    for (double& u : block.u) u = std::clamp(u, region.u.min - cellWidth(entry) / 64, region.u.max);
    for (double& v : block.v) v = std::clamp(v, region.v.min - cellWidth(entry) / 64, region.v.max);
    return block;
  }

  /// Does the next few rows. Windows set the order of the objects, so they cannot shrink with the program's cost.
  void place(const Window& cells, const Neighbourhood& near, int positionClass, ClassWork& work,
             Scratch& scratch) const {
    const int first = work.rowsDone;
    const int64_t rows = std::min(program.samplesPerBlock() / cells.width, cells.height - first);
    const Block block = blockOf({cells.x, cells.y + first, cells.width, rows}, positionClass);
    const float* densities = work.bookmark.run(program, block, {baked, work.reads}, scratch);
    if (densities == nullptr) return;
    const float* heights = densities + Program::outputStride(block);
    if (first == 0) work.objects.clear();
    for (int j = 0; j < block.rows; ++j) {
      if (block.v[j] < region.v.min || block.v[j] >= region.v.max) continue;
      for (int i = 0; i < cells.width; ++i) {
        const Candidate& candidate = near.at(i, first + j);
        const Seed seed = candidate.seed;
        const int sample = j * block.columns + i;
        if (candidate.positionClass != positionClass || block.u[i] < region.u.min || block.u[i] >= region.u.max ||
            seed.with(1).unit() >= densities[sample] || !near.hasRoom(i, first + j)) {
          continue;
        }
        const Interval size = entry.sizeMetres;
        work.objects.push_back({entryIndex, block.u[i], block.v[j], heights[sample] * entry.heightMetres,
                                360 * seed.with(2).unit(), size.min + (size.max - size.min) * seed.with(3).unit()});
      }
    }
    work.rowsDone += block.rows;
  }

  Steps placeAll(Window cells, Rasterizer& rasterizer, const ObjectSink& sink) const {
    const Neighbourhood near(candidates, cells);
    std::vector<ClassWork> classes(kClasses, {TileReads(rasterizer.tiles())});
    const auto isDone = [&](const ClassWork& work) { return work.rowsDone == cells.height; };
    for (TileReads held(rasterizer.tiles());;) {
      while (!std::ranges::all_of(classes, isDone)) {
        const Clock::time_point deadline = Clock::now() + kSlice;
        std::atomic<bool> hasWorked = false;
        rasterizer.pool().forEach(kClasses, [&](int positionClass, int thread) {
          ClassWork& work = classes[positionClass];
          if (isDone(work) || (hasWorked.exchange(true) && Clock::now() >= deadline)) return;
          place(cells, near, positionClass, work, rasterizer.scratchOf(thread));
        });
        co_yield 0;
      }
      for (ClassWork& work : classes) {
        held.merge(work.reads);
        work.reads.all.clear();
        work.rowsDone = 0;
      }
      if (held.missing() == 0) break;
      for (Steps steps = rasterizer.makeMissing(held, baked); steps.advance();) co_yield 0;
    }
    for (const ClassWork& work : classes) sink(work.objects);
    co_yield 1;
  }
};

}  // namespace

double checkScatterWork(const std::vector<ScatterEntry>& entries, const Region& region) {
  double cells = 0;
  for (size_t index = 0; index < entries.size(); ++index) {
    const ScatterEntry& entry = entries[index];
    cells += cellsAlong(region.u, entry) * cellsAlong(region.v, entry);
    const double reach = std::max({-region.u.min, region.u.max, -region.v.min, region.v.max}) / cellWidth(entry);
    if (cells > kMostCells || reach > 0x1p38) {
      fail(childPath("/scatter", index) + "/spacing",
           {"This spacing is too fine for the window: the limit is 8 million places for objects in one call, within ",
            "2^38 spacings of the map. Widen the spacing, or ask for a smaller window."});
    }
  }
  return cells * kClasses;
}

double secondsToScatter(const ScatterEntry& entry, const Cost& cost) {
  const double cells = std::min(kMostCells, cellsAlong({0, 1}, entry) * cellsAlong({0, 1}, entry));
  return 1e-9 * cells * (200 + kClasses * cost.onRows);
}

Steps scatter(const std::vector<ScatterEntry>& entries, Region region, int level, Rasterizer& rasterizer,
              const BakedByKey& baked, ObjectSink sink) {
  for (size_t index = 0; index < entries.size(); ++index) {
    const Scattering placement{entries[index], static_cast<int>(index), region, baked, level};
    // One cell more on each side, since rounding may put a candidate just over the edge of its own.
    const auto cellAt = [width = cellWidth(entries[index])](double position, int margin) {
      return static_cast<int64_t>(std::floor(position / width)) + margin;
    };
    const int64_t left = cellAt(region.u.min, -1);
    const int64_t top = cellAt(region.v.min, -1);
    const int64_t right = cellAt(region.u.max, 2);
    const int64_t bottom = cellAt(region.v.max, 2);
    const Program::BlockSize most = placement.program.largestBlock(cellWidth(entries[index]));
    const int64_t columns = std::min(128, most.columns);
    const int64_t rows = std::min(32, most.rows);
    for (int64_t y = top; y < bottom; y += rows) {
      const double done = static_cast<double>(y - top) / static_cast<double>(bottom - top);
      for (int64_t x = left; x < right; x += columns) {
        const Window cells{x, y, std::min(columns, right - x), std::min(rows, bottom - y)};
        for (Steps steps = placement.placeAll(cells, rasterizer, sink); steps.advance();) {
          co_yield (static_cast<double>(index) + done) / static_cast<double>(entries.size());
        }
      }
    }
  }
}

}  // namespace esker
