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

}  // namespace esker
