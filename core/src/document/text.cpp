#include "document/text.h"

#include <algorithm>

#include "base/limits.h"
#include "document/wording.h"

namespace esker {
namespace {

void appendUtf8(std::string& text, uint32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xFF80 >> following) | (code >> (6 * following)));
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string fromUtf16(std::string_view bytes, bool isBigEndian) {
  if (bytes.size() % 2 != 0) fail("", {"The text looks like UTF-16, but it ends in the middle of a character."});
  const auto unitAt = [&](size_t at) -> uint32_t {
    const auto first = static_cast<uint8_t>(bytes[at]);
    const auto second = static_cast<uint8_t>(bytes[at + 1]);
    return isBigEndian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 2) {
    uint32_t code = unitAt(at);
    if (code >> 10 == 0x36 && at + 2 < bytes.size() && unitAt(at + 2) >> 10 == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unitAt(at) & 0x3FF));
    }
    appendUtf8(text, code);
  }
  return text;
}

std::string toUtf8(std::string_view bytes) {
  // JSON starts with an ASCII character, so UTF-16 shows even without its mark.
  const bool isBigEndian = bytes.starts_with("\xFE\xFF") || (bytes.size() > 1 && bytes[0] == 0);
  const bool isLittleEndian = bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == 0);
  std::string text = isBigEndian || isLittleEndian ? fromUtf16(bytes, isBigEndian) : std::string(bytes);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

size_t endOfString(std::string_view text, size_t openingQuote) {
  size_t at = openingQuote + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

size_t endOfComment(std::string_view text, size_t start) {
  if (text[start + 1] == '/') return std::min(text.find_first_of("\r\n", start), text.size());
  const size_t close = text.find("*/", start + 2);
  if (close == std::string_view::npos) fail("", {"The comment at ", lineAndColumn(text, start), " is never closed."});
  return close + 2;
}

}  // namespace

std::string toStrictJson(std::string_view bytes) {
  std::string text = toUtf8(bytes);
  size_t imageBytes = 0;
  size_t lastToken = 0;
  bool commaFollowsValue = false;
  bool nextStringIsImage = false;
  for (size_t at = 0; at < text.size() && at <= limits::kTextBytes + imageBytes;) {
    const char letter = text[at];
    size_t end = at + 1;
    if (letter == '/' && (text[end] == '/' || text[end] == '*')) {
      end = endOfComment(text, at);
      for (size_t i = at; i < end; ++i) text[i] = text[i] == '\n' ? '\n' : ' ';
    } else if (letter != ' ' && letter != '\t' && letter != '\r' && letter != '\n') {
      if (letter == 0) fail("", {"The text has a zero byte at ", lineAndColumn(text, at), ", so it is not JSON."});
      while (letter >= '0' && letter <= '9' && text[end] >= '0' && text[end] <= '9') ++end;
      if (letter == '"') {
        end = endOfString(text, at);
        if (nextStringIsImage && text[lastToken] == ':') imageBytes += end - at;
        nextStringIsImage = text.compare(at, end - at, "\"data\"") == 0;
      }
      if ((letter == ']' || letter == '}') && text[lastToken] == ',' && commaFollowsValue) text[lastToken] = ' ';
      commaFollowsValue = text[lastToken] != '[' && text[lastToken] != '{';
      lastToken = at;
    }
    at = end;
  }
  if (text.size() - imageBytes > limits::kTextBytes) {
    fail("", {"The document's text is larger than the limit of 2 MB (images aside)."});
  }
  return text;
}

std::string lineAndColumn(std::string_view text, size_t offset) {
  size_t line = 1;
  size_t column = 1;
  for (const char byte : text.substr(0, offset)) {
    if (byte == '\n') {
      ++line;
      column = 1;
    } else if ((byte & 0xC0) != 0x80) {
      ++column;
    }
  }
  return "line " + std::to_string(line) + ", column " + std::to_string(column);
}

}  // namespace esker
