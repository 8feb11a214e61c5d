#pragma once

#include <bit>
#include <compare>
#include <string_view>
#include <vector>

#include "base/random.h"

namespace esker {

/// A 128-bit fingerprint of a computation. Equal keys stand for equal results, which is how work is shared and cached.
class Key {
 public:
  Key() = default;
  explicit Key(std::string_view kind) { add(kind); }

  Key& addBits(uint64_t bits);
  Key& add(double number) { return addBits(std::bit_cast<uint64_t>(number)); }
  Key& add(Seed seed) { return addBits(seed.bits()); }
  Key& add(const Key& other) { return addBits(other.low_).addBits(other.high_); }
  Key& add(std::string_view text);
  Key& add(const std::vector<float>& samples);
  /// For plain numbers with no padding between them.
  template <class Numbers>
  Key& addBytes(const Numbers& numbers) {
    return add(std::string_view(reinterpret_cast<const char*>(&numbers), sizeof numbers));
  }

  auto operator<=>(const Key&) const = default;

 private:
  uint64_t low_ = 0;
  uint64_t high_ = 0;
};

}  // namespace esker
