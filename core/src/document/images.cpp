#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/limits.h"
#include "document/checked.h"
#include "document/wording.h"
#include "esker/document.h"

namespace esker {
namespace {

constexpr std::array<int8_t, 256> kSextets = [] {
  std::array<int8_t, 256> sextets{};
  sextets.fill(-1);
  const std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t i = 0; i < alphabet.size(); ++i) sextets[static_cast<uint8_t>(alphabet[i])] = static_cast<int8_t>(i);
  return sextets;
}();

}  // namespace

std::shared_ptr<const ImageSamples> decodeImage(std::string_view base64, const std::string& path) {
  base64 = base64.substr(0, base64.find_last_not_of('=') + 1);
  const uint64_t byteCount = uint64_t{base64.size()} * 3 / 4;
  if (byteCount / 4 > limits::kSamples) fail(path, {"This image has more samples than the limit of 8,193 squared."});
  if (byteCount % 4 != 0) fail(path, {"This image's data is cut short: it ends in the middle of a sample."});
  auto image = std::make_shared<ImageSamples>();
  image->samples.reserve(static_cast<size_t>(byteCount / 4));
  uint64_t pending = 0;
  int pendingBits = 0;
  for (const char letter : base64) {
    const int8_t sextet = kSextets[static_cast<uint8_t>(letter)];
    if (sextet < 0) fail(path, {"This image's data is damaged: it is not base64."});
    pending = pending << 6 | static_cast<uint8_t>(sextet);
    pendingBits += 6;
    if (pendingBits < 32) continue;
    pendingBits -= 32;
    const auto swapped = static_cast<uint32_t>(pending >> pendingBits);
    const uint32_t bits = swapped >> 24 | (swapped >> 8 & 0xFF00) | (swapped & 0xFF00) << 8 | swapped << 24;
    const auto sample = std::bit_cast<float>(bits);
    if (!std::isfinite(sample)) fail(path, {"This image holds a sample that is not a finite number."});
    image->samples.push_back(std::clamp(sample, -limits::kMagnitude, limits::kMagnitude));
    image->key.addBits(bits);
  }
  return image;
}

void ImageLibrary::add(const std::string& key, std::string_view base64) {
  images_[key] = decodeImage(base64, "/images");
}

void ImageLibrary::remove(const std::string& key) { images_.erase(key); }

std::shared_ptr<const ImageSamples> ImageLibrary::find(const std::string& key) const {
  const auto found = images_.find(key);
  return found == images_.end() ? nullptr : found->second;
}

}  // namespace esker
