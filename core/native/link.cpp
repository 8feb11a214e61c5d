// Reads the link format of docs/stability.md. Browsers read it with wasm/src/links, which spares the WebAssembly an
// inflater, and tests/engine/links.test.ts holds the two to the same cases.
#include "esker/link.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/limits.h"
#include "document/wording.h"

namespace esker {
namespace {

constexpr int kLinkFormat = 1;
constexpr size_t kChecksumLength = 8;
constexpr std::string_view kBase64Url = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr std::string_view kLettersAndDigits = kBase64Url.substr(0, 62);
constexpr std::string_view kDigits = kBase64Url.substr(52, 10);
/// What JavaScript's trimStart drops.
constexpr std::u8string_view kSpaces[] = {
    u8"\t",     u8"\n",     u8"\v",     u8"\f",     u8"\r",     u8" ",      u8"\u00A0", u8"\u1680", u8"\u2000",
    u8"\u2001", u8"\u2002", u8"\u2003", u8"\u2004", u8"\u2005", u8"\u2006", u8"\u2007", u8"\u2008", u8"\u2009",
    u8"\u200A", u8"\u2028", u8"\u2029", u8"\u202F", u8"\u205F", u8"\u3000", u8"\uFEFF"};

[[noreturn]] void failAsDamaged() {
  fail("",
       {"This link is cut short or has been altered, so its terrain cannot be read. Ask for the whole link again."});
}

[[noreturn]] void failAsTooLarge() { fail("", {"This link unpacks to more than the limit of 2 MB."}); }

bool holdsOnly(std::string_view text, std::string_view allowed) {
  return !text.empty() && text.find_first_not_of(allowed) == std::string_view::npos;
}

/// Counts in UTF-16, as browsers do.
bool isLongerThan(std::string_view text, size_t most) {
  size_t units = 0;
  for (const uint8_t byte : text) {
    if ((byte & 0xC0) != 0x80) units += byte >= 0xF0 ? 2 : 1;
    if (units > most) return true;
  }
  return false;
}

size_t lengthOfLeadingSpace(std::string_view text) {
  for (const std::u8string_view space : kSpaces) {
    if (text.starts_with({reinterpret_cast<const char*>(space.data()), space.size()})) return space.size();
  }
  return 0;
}

size_t lengthOfTrailingPunctuation(std::string_view text) {
  const size_t size = text.size();
  if (size >= 3 && text[size - 3] == '%' && holdsOnly(text.substr(size - 2), "0123456789ABCDEFabcdef")) return 3;
  return size > 0 && !holdsOnly(text.substr(size - 1), kLettersAndDigits) ? 1 : 0;
}

/// Drops the address before a fragment, and the punctuation, escaped or not, that a chat put around it.
std::string_view bareFragment(std::string_view link) {
  std::string_view fragment = link.substr(link.rfind('#') + 1);
  while (const size_t length = lengthOfTrailingPunctuation(fragment)) fragment.remove_suffix(length);
  while (const size_t length = lengthOfLeadingSpace(fragment)) fragment.remove_prefix(length);
  return fragment;
}

std::string checksumOf(std::string_view text) {
  std::array<char, kChecksumLength + 1> digits{};
  const auto checksum = static_cast<unsigned>(crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
  std::snprintf(digits.data(), digits.size(), "%08x", checksum);
  return digits.data();
}

std::vector<uint8_t> fromBase64Url(std::string_view text) {
  if (text.size() % 4 == 1) failAsDamaged();
  std::vector<uint8_t> bytes;
  uint32_t pending = 0;
  int pendingBits = 0;
  for (const char letter : text) {
    pending = pending << 6 | static_cast<uint32_t>(kBase64Url.find(letter));
    pendingBits += 6;
    if (pendingBits < 8) continue;
    pendingBits -= 8;
    bytes.push_back(static_cast<uint8_t>(pending >> pendingBits));
  }
  return bytes;
}

std::string inflateWithinLimit(const std::vector<uint8_t>& deflated) {
  z_stream stream{.next_in = deflated.data(), .avail_in = static_cast<uInt>(deflated.size())};
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ender(&stream, inflateEnd);
  // The spare byte shows that there is more.
  std::string text(limits::kTextBytes + 1, '\0');
  stream.next_out = reinterpret_cast<Bytef*>(text.data());
  stream.avail_out = static_cast<uInt>(text.size());
  const int status = inflate(&stream, Z_FINISH);
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (stream.avail_out == 0) failAsTooLarge();
  if (status != Z_STREAM_END) failAsDamaged();
  text.resize(stream.total_out);
  return text;
}

}  // namespace

Document openLink(std::string_view link) {
  constexpr size_t kNowhere = std::string_view::npos;
  if (isLongerThan(link, 2 * limits::kTextBytes)) failAsTooLarge();
  const std::string_view fragment = bareFragment(link);
  if (fragment.empty() || (link.find('#') == kNowhere && link.find("://") != kNowhere)) {
    fail("", {"This link holds no terrain: the part after \"#\" is missing."});
  }
  const std::string_view body = fragment.substr(0, fragment.size() - std::min(fragment.size(), kChecksumLength));
  const size_t dash = body.find('-');
  if (dash > 4) failAsDamaged();
  const std::string_view format = body.substr(0, dash);
  const std::string_view data = body.substr(dash + 1);
  if (!holdsOnly(format, kDigits) || !holdsOnly(data, kBase64Url) || !fragment.ends_with(checksumOf(body))) {
    failAsDamaged();
  }
  if (std::stoi(std::string(format)) != kLinkFormat) {
    fail("",
         {"This link has format ", format, ", which is newer than this Esker can read (", numeral(kLinkFormat), ")."});
  }
  return Document::parse(inflateWithinLimit(fromBase64Url(data)));
}

}  // namespace esker
