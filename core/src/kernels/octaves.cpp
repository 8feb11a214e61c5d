// The two ways through a block, for any of the noises. Unwarped samples lie on a grid, so all that depends on the
// column alone, or on the column and the lattice row, goes into tables. Warped and scattered ones each have their own
// position, and share only the lattice points that they have in common with the vector before. Both do the same
// arithmetic.
#include "kernels/octaves.h"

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

template <class Kind, bool kAbsolute, int kRows>
HWY_INLINE void addRows(const typename Kind::Tables& tables, const float* fractions, const NoisePass& pass,
                        int firstRow, int columns) {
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
    const typename Kind::Terms terms = tables.terms(i);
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

/// Where the samples of one row lie, if each has a place of its own.
struct WarpedRow {
  Table<int32_t> cellX, cellY;
  Table<float> fractionX, fractionY;
};

/// A pass of its own, since one long loop has too few registers and too long a chain to keep the processor busy.
HWY_NOINLINE void warpRow(const NoisePass& pass, const Octave& octave, const Positions& at, int row, int columns,
                          WarpedRow& warped) {
  const float* fieldX = pass.warpX + static_cast<ptrdiff_t>(row) * columns;
  const float* fieldY = pass.warpY + static_cast<ptrdiff_t>(row) * columns;
  const Floats reachX = splat(octave.warpX);
  const Floats reachY = splat(octave.warpY);
  const Floats rowFraction = splat(at.rowFractions[row]);
  const Ints rowCell = splatBits(static_cast<uint32_t>(at.rowCells[row]));
  for (int i = 0; i < columns; i += kLanes) {
    const Floats x = load(at.columnFractions.at + i) + load(fieldX + i) * reachX;
    const Floats y = rowFraction + load(fieldY + i) * reachY;
    const Floats wholeX = hn::Floor(x);
    const Floats wholeY = hn::Floor(y);
    store(load(at.columnCells.at + i) + toInts(wholeX), warped.cellX.at + i);
    store(rowCell + toInts(wholeY), warped.cellY.at + i);
    store(x - wholeX, warped.fractionX.at + i);
    store(y - wholeY, warped.fractionY.at + i);
  }
}

/// One axis of scattered points. `field` is null if there is no warp.
HWY_NOINLINE void locatePoints(const NoiseAxis axis, const double* positions, const float* field, float reach,
                               int count, int32_t* cells, float* fractions) {
  locate(axis, positions, count, cells, fractions);
  for (int i = 0; i < count && field != nullptr; i += kLanes) {
    const Floats moved = load(fractions + i) + load(field + i) * splat(reach);
    const Floats whole = hn::Floor(moved);
    store(load(cells + i) + toInts(whole), cells + i);
    store(moved - whole, fractions + i);
  }
}

HWY_NOINLINE void locateRow(const NoisePass& pass, const Octave& octave, const Positions& at, const Block& block,
                            int row, WarpedRow& warped) {
  if (block.isScattered()) {
    const ptrdiff_t first = static_cast<ptrdiff_t>(row) * block.columns;
    const bool isWarped = pass.warpX != nullptr;
    locatePoints(octave.x, block.pointU + first, isWarped ? pass.warpX + first : nullptr, octave.warpX, block.columns,
                 warped.cellX.at, warped.fractionX.at);
    locatePoints(octave.y, block.pointV + first, isWarped ? pass.warpY + first : nullptr, octave.warpY, block.columns,
                 warped.cellY.at, warped.fractionY.at);
  } else {
    warpRow(pass, octave, at, row, block.columns, warped);
  }
  wrapCells(octave.x, block.columns, warped.cellX.at);
  wrapCells(octave.y, block.columns, warped.cellY.at);
}

template <class Kind>
HWY_NOINLINE void addWarped(const NoisePass pass, const Octave octave, const Positions& at, const Block& block) {
  const int columns = block.columns;
  const Floats keptBits = hn::BitCast(FloatTag(), splatBits(pass.takesAbsolute ? 0x7FFFFFFF : 0xFFFFFFFF));
  WarpedRow warped;
  const auto patchAt = [&](int i)
                           HWY_ATTR { return Kind::patchOf(load(warped.cellX.at + i), load(warped.fractionX.at + i)); };
  for (int row = 0; row < block.rows; ++row) {
    locateRow(pass, octave, at, block, row, warped);
    const float* sum = pass.sum + static_cast<size_t>(row) * pass.sumStride;
    float* out = pass.out + static_cast<ptrdiff_t>(row) * columns;
    for (int i = 0; i < columns;) {
      const Ints patch = patchAt(i);
      const Ints cellY = load(warped.cellY.at + i);
      typename Kind::Points points;
      points.moveTo(load(warped.cellX.at + i), load(warped.fractionX.at + i), cellY, octave);
      do {
        const Floats noise = points.at(load(warped.fractionX.at + i), load(warped.fractionY.at + i), octave.amplitude);
        store(load(sum + i) + (noise & keptBits), out + i);
        i += kLanes;
      } while (i < columns && !any(hn::Or(patchAt(i) != patch, load(warped.cellY.at + i) != cellY)));
    }
  }
}

template <class Kind>
void addOctaveOf(const NoisePass& pass, const Octave& octave, const Positions& at, const Block& block) {
  if (pass.warpX != nullptr || block.isScattered()) return addWarped<Kind>(pass, octave, at, block);
  if (pass.takesAbsolute) return addOnGrid<Kind, true>(pass, octave, at, block.columns, block.rows);
  addOnGrid<Kind, false>(pass, octave, at, block.columns, block.rows);
}

}  // namespace

void addOctave(const NoisePass& pass, const Octave& octave, const Block& block) {
  Positions at;
  if (!block.isScattered()) {
    locate(octave.x, block.u, block.columns, at.columnCells.at, at.columnFractions.at);
    locate(octave.y, block.v, padToLanes(block.rows), at.rowCells, at.rowFractions);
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

HWY_EXPORT(addOctave);

void addOctave(const NoisePass& pass, const Octave& octave, const Block& block) {
  HWY_DYNAMIC_DISPATCH(addOctave)(pass, octave, block);
}

}  // namespace esker::kernels
#endif
