// The two ways through a block, for any of the noises. Unwarped samples lie on a grid, so all that depends on the
// column alone, or on the column and the lattice row, goes into tables. Warped and scattered ones each have their own
// position, and share only the lattice points that they have in common with the vector before. Both do the same
// arithmetic.
#include "kernels/octaves.h"

#include <span>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/octaves.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cellular-inl.h"
#include "kernels/perlin-inl.h"
#include "kernels/simplex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace esker::kernels::HWY_NAMESPACE {
namespace {

struct Positions {
  Table<int32_t> columnCells;
  Table<float> columnFractions;
  alignas(64) int32_t rowCells[kBlockRows];
  alignas(64) float rowFractions[kBlockRows];
};

HWY_NOINLINE void locateFromOffset(const NoiseAxis axis, const double* positions, int count, int32_t* cells,
                                   float* fractions) {
  locate<false>(axis, positions, count, cells, fractions);
}

template <class Kind, bool kAbsolute, int kRows>
HWY_INLINE void addRows(const typename Kind::Tables& tables, const float* fractions, const NoisePass& pass,
                        int firstRow, int columns) {
  const typename Kind::Between lattice = tables.between();
  typename Kind::Row rows[kRows];
  const float* sums[kRows];
  float* outs[kRows];
  HWY_UNROLL(4)
  for (int r = 0; r < kRows; ++r) {
    rows[r] = Kind::row(splat(fractions[firstRow + r]));
    sums[r] = pass.sum + static_cast<size_t>(firstRow + r) * pass.sumStride;
    outs[r] = pass.out + static_cast<ptrdiff_t>(firstRow + r) * columns;
  }
  for (int i = 0; i < columns; i += kLanes) {
    const typename Kind::Terms terms = lattice.terms(i);
    HWY_UNROLL(4)
    for (int r = 0; r < kRows; ++r) {
      const Floats noise = terms.at(rows[r]);
      store(load(sums[r] + i) + (kAbsolute ? hn::Abs(noise) : noise), outs[r] + i);
    }
  }
}

template <class Kind, bool kAbsolute>
HWY_NOINLINE void addOnGrid(const NoisePass pass, const Octave octave, const Positions& at, int columns, int rows) {
  typename Kind::Tables tables;
  for (int i = 0; i < columns; i += kLanes) {
    tables.setColumns(i, load(at.columnCells.at + i), load(at.columnFractions.at + i), octave);
  }
  for (int row = 0; row < rows;) {
    const auto cell = static_cast<uint32_t>(at.rowCells[row]);
    tables.moveTo(cell, row > 0 && cell - 1 == static_cast<uint32_t>(at.rowCells[row - 1]), columns, octave);
    int end = row + 1;
    while (end < rows && at.rowCells[end] == at.rowCells[row]) ++end;
    if constexpr (Kind::kRowsAtOnce > 1) {
      for (; row + Kind::kRowsAtOnce <= end; row += Kind::kRowsAtOnce) {
        addRows<Kind, kAbsolute, Kind::kRowsAtOnce>(tables, at.rowFractions, pass, row, columns);
      }
    }
    for (; row < end; ++row) addRows<Kind, kAbsolute, 1>(tables, at.rowFractions, pass, row, columns);
  }
}

HWY_NOINLINE void warpRow(const NoisePass& pass, const Octave& octave, const Positions& at, size_t row, size_t columns,
                          Spot* spot) {
  const float* fieldX = pass.warpX + row * columns;
  const float* fieldY = pass.warpY + row * columns;
  const Floats reachX = splat(octave.warpX);
  const Floats reachY = splat(octave.warpY);
  const Floats rowFraction = splat(at.rowFractions[row]);
  const Ints rowCell = splatBits(static_cast<uint32_t>(at.rowCells[row]));
  forEachVector(columns, [&](Place i) HWY_ATTR {
    const Floats x = load(at.columnFractions.at + i) + load(fieldX + i) * reachX;
    const Floats y = rowFraction + load(fieldY + i) * reachY;
    const Floats wholeX = hn::Floor(x);
    const Floats wholeY = hn::Floor(y);
    spot->cellX = load(at.columnCells.at + i) + toInts(wholeX);
    spot->cellY = rowCell + toInts(wholeY);
    spot->fractionX = x - wholeX;
    spot->fractionY = y - wholeY;
    ++spot;
  });
}

/// One axis of scattered points. `field` is null if there is no warp.
HWY_NOINLINE void locatePoints(const NoiseAxis axis, const double* positions, const float* field, float reach,
                               int count, int32_t* cells, float* fractions) {
  if (axis.isCentred) {
    locate<true>(axis, positions, count, cells, fractions);
  } else {
    locateFromOffset(axis, positions, count, cells, fractions);
  }
  for (int i = 0; i < count && field != nullptr; i += kLanes) {
    const Floats moved = load(fractions + i) + load(field + i) * splat(reach);
    const Floats whole = hn::Floor(moved);
    store(load(cells + i) + toInts(whole), cells + i);
    store(moved - whole, fractions + i);
  }
}

HWY_NOINLINE void scatterRow(const NoisePass& pass, const Octave& octave, const Block& block, size_t row, Spot* spot) {
  const size_t first = row * static_cast<size_t>(block.columns);
  const bool isWarped = pass.warpX != nullptr;
  Table<int32_t> cellX;
  Table<int32_t> cellY;
  Table<float> fractionX;
  Table<float> fractionY;
  locatePoints(octave.x, block.pointU + first, isWarped ? pass.warpX + first : nullptr, octave.warpX, block.columns,
               cellX.at, fractionX.at);
  locatePoints(octave.y, block.pointV + first, isWarped ? pass.warpY + first : nullptr, octave.warpY, block.columns,
               cellY.at, fractionY.at);
  forEachVector(block.columns, [&](Place i) HWY_ATTR {
    spot->cellX = load(cellX.at + i);
    spot->cellY = load(cellY.at + i);
    spot->fractionX = load(fractionX.at + i);
    spot->fractionY = load(fractionY.at + i);
    ++spot;
  });
}

HWY_NOINLINE void wrapSpots(const NoiseAxis axis, Ints Spot::* cell, std::span<Spot> spots) {
  for (Spot& spot : spots) spot.*cell = wrappedCell(axis, spot.*cell);
}

/// A run is a stretch of spots with the same lattice points. Writes where each starts, and then the row's end.
template <class Kind>
HWY_NOINLINE void findRuns(std::span<Spot> spots, float amplitude, Spot** starts) {
  Spot* spot = spots.data();
  Ints lastPatch = splatBits(0);
  Ints lastCellY = spot->cellY + splatBits(1);
  forEachVector(spots.size() * kLanes, [&](Place /*place*/) HWY_ATTR {
    const Ints patch = Kind::patchOf(spot->cellX, spot->fractionX);
    const Ints cellY = spot->cellY;
    if constexpr (std::is_same_v<Kind, Perlin>) Perlin::ease(*spot, amplitude);
    *starts = spot++;
    starts += anyBits((patch ^ lastPatch) | (cellY ^ lastCellY)) ? 1 : 0;
    lastPatch = patch;
    lastCellY = cellY;
  });
  *starts = spot;
}

/// Calls `body(points, spot)` for each spot in order.
template <class Kind, class Body>
HWY_NOINLINE void followRuns(Spot* const* starts, const Spot* end, const Octave& octave, Body body) {
  const Floats magnitude = magnitudeBits();
  for (Spot* spot = *starts; spot != end;) {
    typename Kind::Points points;
    points.moveTo(spot->cellX, spot->fractionX, spot->cellY, octave, magnitude);
    const Spot* const next = *++starts;
    do {
      body(points, *spot);
    } while (++spot != next);
  }
}

template <bool kAbsolute>
HWY_NOINLINE void finishPerlin(const Spot* spot, size_t columns, const float* sum, float* out) {
  forEachVector(columns, [&](Place i) HWY_ATTR {
    const Floats noise = Perlin::blendAlongY(*spot++);
    store(load(sum + i) + (kAbsolute ? hn::Abs(noise) : noise), out + i);
  });
}

/// A row takes several short passes, since one long loop has too few registers and too long a chain to keep the
/// processor busy.
template <class Kind>
HWY_INLINE void addRuns(std::span<Spot> spots, const Octave& octave, bool takesAbsolute, const float* sum, float* out) {
  const float amplitude = octave.amplitude;
  const Spot* const end = spots.data() + spots.size();
  Spot* starts[kBlockColumns / kLanes + 1];
  findRuns<Kind>(spots, amplitude, starts);
  if constexpr (std::is_same_v<Kind, Perlin>) {
    followRuns<Kind>(starts, end, octave, [amplitude](const Perlin::Points& points, Spot& spot) HWY_ATTR {
      points.blendAlongX(spot, amplitude);
    });
    (takesAbsolute ? finishPerlin<true> : finishPerlin<false>)(spots.data(), spots.size() * kLanes, sum, out);
  } else {
    const uint32_t keptBits = takesAbsolute ? 0x7FFFFFFF : 0xFFFFFFFF;
    followRuns<Kind>(starts, end, octave, [=](const auto& points, const Spot& spot) HWY_ATTR {
      const ptrdiff_t i = (&spot - spots.data()) * kLanes;
      store(load(sum + i) + (points.at(spot, amplitude) & hn::BitCast(FloatTag(), splatBits(keptBits))), out + i);
    });
  }
}

template <class Kind>
HWY_INLINE void addWarped(const NoisePass& pass, const Octave& octave, const Positions& at, const Block& block) {
  const auto columns = static_cast<size_t>(block.columns);
  Spot room[kBlockColumns / kLanes];
  const std::span<Spot> spots(room, columns / kLanes);
  for (size_t row = 0; row < static_cast<size_t>(block.rows); ++row) {
    if (block.isScattered()) {
      scatterRow(pass, octave, block, row, room);
    } else {
      warpRow(pass, octave, at, row, columns, room);
    }
    if (octave.x.period != 0) wrapSpots(octave.x, &Spot::cellX, spots);
    if (octave.y.period != 0) wrapSpots(octave.y, &Spot::cellY, spots);
    addRuns<Kind>(spots, octave, pass.takesAbsolute, pass.sum + row * pass.sumStride, pass.out + row * columns);
  }
}

template <class Kind>
void addOctaveOf(const NoisePass& pass, const Octave& octave, const Positions& at, const Block& block) {
  if (pass.warpX != nullptr || block.isScattered()) return addWarped<Kind>(pass, octave, at, block);
  if (pass.takesAbsolute) return addOnGrid<Kind, true>(pass, octave, at, block.columns, block.rows);
  addOnGrid<Kind, false>(pass, octave, at, block.columns, block.rows);
}

}  // namespace

void centre(const double* positions, double offset, double* out, size_t count) {
  for (size_t i = 0; i < count; i += hn::Lanes(DoubleTag())) {
    hn::Store(centred(positions + i, offset), DoubleTag(), out + i);
  }
}

void addOctave(const NoisePass& pass, const Octave& octave, const Block& block) {
  Positions at;
  if (!block.isScattered()) {
    locateFromOffset(octave.x, block.u, block.columns, at.columnCells.at, at.columnFractions.at);
    locateFromOffset(octave.y, block.v, padToLanes(block.rows), at.rowCells, at.rowFractions);
    wrapCells(octave.x, block.columns, at.columnCells.at);
    wrapCells(octave.y, padToLanes(block.rows), at.rowCells);
  }
  switch (pass.noise) {
    case Noise::perlin: return addOctaveOf<Perlin>(pass, octave, at, block);
    case Noise::simplex: return addOctaveOf<Simplex>(pass, octave, at, block);
    case Noise::cellular: return addOctaveOf<Cellular>(pass, octave, at, block);
  }
}

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace esker::kernels {

HWY_EXPORT(centre);
HWY_EXPORT(addOctave);

void centre(const double* positions, double offset, double* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(centre)(positions, offset, out, count);
}

void addOctave(const NoisePass& pass, const Octave& octave, const Block& block) {
  HWY_DYNAMIC_DISPATCH(addOctave)(pass, octave, block);
}

}  // namespace esker::kernels
#endif
