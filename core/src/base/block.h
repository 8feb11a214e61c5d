#pragma once

#include <cstddef>
#include <cstdint>

namespace esker {

/// Floats in the widest vector of any target. Rows are padded to this, so that no kernel needs a scalar tail.
inline constexpr int kLaneGroup = 16;
inline constexpr int kBlockColumns = 256;
inline constexpr int kBlockRows = 64;

constexpr int padToLanes(int count) { return (count + kLaneGroup - 1) / kLaneGroup * kLaneGroup; }

/// The samples that a program works on at a time: every pairing of some columns with some rows, or else
/// scattered points.
struct Block {
  /// A multiple of kLaneGroup. It is also the stride of the block's buffers, which are aligned to 64 bytes.
  int columns = 0;
  int rows = 0;
  /// The whole-number indices of the first column and row. Only tile providers use them.
  int64_t x = 0;
  int64_t y = 0;
  /// See Area.
  bool mirrorMargin = false;
  /// See wrapping.h.
  bool wraps = false;
  /// Set for scattered points: a position for each sample, aligned like the samples. `u` and `v` are then unused.
  const double* pointU = nullptr;
  const double* pointV = nullptr;
  /// In map widths: never falling, but not always evenly spaced. `v` is valid up to the next multiple of kLaneGroup.
  alignas(64) double u[kBlockColumns] = {};
  alignas(64) double v[kBlockRows] = {};

  [[nodiscard]] bool isScattered() const { return pointU != nullptr; }
  [[nodiscard]] size_t samples() const { return static_cast<size_t>(columns) * static_cast<size_t>(rows); }
};

}  // namespace esker
