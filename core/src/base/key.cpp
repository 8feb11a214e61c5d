#include "base/key.h"

namespace esker {

Key& Key::addBits(uint64_t bits) {
  low_ = scramble((low_ ^ bits) + 0x9E3779B97F4A7C15ULL);
  high_ = scramble(std::rotl(high_, 17) + bits * 0xD1B54A32D192ED03ULL) ^ low_;
  return *this;
}

Key& Key::add(std::string_view text) {
  uint64_t word = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    word = word << 8 | static_cast<uint8_t>(text[i]);
    if (i % 8 == 7) addBits(word);
  }
  return addBits(word).addBits(text.size());
}

Key& Key::add(const std::vector<float>& samples) {
  const auto bitsAt = [&](size_t i) { return uint64_t{i < samples.size() ? std::bit_cast<uint32_t>(samples[i]) : 0}; };
  for (size_t i = 0; i < samples.size(); i += 2) addBits(bitsAt(i) << 32 | bitsAt(i + 1));
  return addBits(samples.size());
}

}  // namespace esker
