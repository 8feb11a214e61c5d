#include "document/wording.h"

#include <algorithm>
#include <numeric>

#include "document/json.h"
#include "esker/error.h"

namespace esker {
namespace {

constexpr size_t kLongestQuote = 60;
constexpr size_t kLongestList = 24;

char lowerCase(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

size_t editDistance(std::string_view a, std::string_view b) {
  a = a.substr(0, kLongestQuote);
  b = b.substr(0, kLongestQuote);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (lowerCase(letter) == lowerCase(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

Error::Error(std::string path, const std::string& message) : std::runtime_error(message), path_(std::move(path)) {}

void fail(std::string_view path, std::initializer_list<std::string_view> parts) {
  std::string message;
  for (const std::string_view part : parts) message += part;
  throw Error(std::string(path), message);
}

std::string childPath(std::string_view path, std::string_view key) {
  std::string child(path.size() + 1 + key.size(), '/');
  path.copy(child.data(), path.size());
  key.copy(child.data() + path.size() + 1, key.size());
  if (std::ranges::none_of(key, [](char letter) { return letter == '~' || letter == '/'; })) return child;
  child.resize(path.size() + 1);
  for (const char letter : key) {
    if (letter == '~' || letter == '/') {
      child += letter == '~' ? "~0" : "~1";
    } else {
      child += letter;
    }
  }
  return child;
}

std::string childPath(std::string_view path, size_t index) { return childPath(path, std::to_string(index)); }

std::string inQuotes(std::string_view text) {
  size_t length = std::min(text.size(), kLongestQuote);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;  // Keep characters whole.
  std::string quote = "\"";
  quote += text.substr(0, length);
  quote += length < text.size() ? "...\"" : "\"";
  return quote;
}

std::string numeral(double value) {
  const Json number = jsonNumber(value);
  std::string digits = number.dump();
  if (!number.is_number_integer()) return digits;
  const size_t sign = value < 0 ? 1 : 0;
  for (size_t end = digits.size(); end > sign + 3;) digits.insert(end -= 3, ",");
  return digits;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return lowerCase(x) == lowerCase(y); });
}

std::string suggestion(std::string_view given, const std::vector<std::string_view>& valid) {
  if (valid.empty()) return "There are none to choose from.";
  const auto nearest = std::ranges::min(valid, {}, [&](std::string_view word) { return editDistance(given, word); });
  std::string text = "Did you mean " + inQuotes(nearest) + "? The choices are ";
  for (size_t i = 0; i < std::min(valid.size(), kLongestList); ++i) {
    text += i == 0 ? "" : ", ";
    text += valid[i].size() > kLongestQuote ? inQuotes(valid[i]) : std::string(valid[i]);
  }
  return text + (valid.size() > kLongestList ? " and more." : ".");
}

}  // namespace esker
