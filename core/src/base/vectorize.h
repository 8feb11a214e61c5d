// WebAssembly is built for size, which vectorises a loop only when asked.
#pragma once

namespace esker {

/// Calls `work` for 4·`quads` indices from `first` on, in SIMD. It must not read what it writes for another index.
/// A loop of any other length would be built for size by masking every lane, which is slower than no SIMD at all.
template <class Work>
[[gnu::always_inline, gnu::flatten]] inline void forEachInQuads(int first, int quads, Work work) {
  const unsigned count = static_cast<unsigned>(quads) << 2;
#ifdef __clang__
#pragma clang loop vectorize(assume_safety) vectorize_width(4)
#endif
  for (unsigned i = 0; i != count; ++i) work(first + static_cast<int>(i));
}

/// The same for any range that does not run backwards.
template <class Work>
[[gnu::always_inline, gnu::flatten]] inline void forEachIndex(int first, int end, Work work) {
  const int quads = (end - first) / 4;
  forEachInQuads(first, quads, work);
  for (int i = first + 4 * quads; i < end; ++i) work(i);
}

}  // namespace esker
