// Seeds and stateless random numbers. The standard library's distributions differ between platforms; these do not.
#pragma once

#include <cstdint>

namespace esker {

/// Spreads every bit of the input over the output (the finaliser of SplitMix64).
constexpr uint64_t scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL;
  return bits ^ (bits >> 31);
}

/// A random number, from which any number of independent ones can be derived by index.
class Seed {
 public:
  constexpr explicit Seed(uint64_t bits = 0) : bits_(bits) {}

  [[nodiscard]] constexpr Seed with(int64_t index) const {
    return Seed(scramble(bits_ + (static_cast<uint64_t>(index) + 1) * 0x9E3779B97F4A7C15ULL));
  }
  [[nodiscard]] constexpr uint64_t bits() const { return bits_; }
  [[nodiscard]] constexpr uint32_t bits32() const { return static_cast<uint32_t>(bits_ >> 32); }
  /// In [0, 1).
  [[nodiscard]] constexpr double unit() const { return static_cast<double>(bits_ >> 11) * 0x1p-53; }
  /// In [0, count).
  [[nodiscard]] constexpr uint32_t below(uint32_t count) const {
    return static_cast<uint32_t>((uint64_t{bits32()} * count) >> 32);
  }

 private:
  uint64_t bits_;
};

}  // namespace esker
