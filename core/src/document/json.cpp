#include "document/json.h"

#include <cmath>
#include <utility>

#include "document/number_lists.h"
#include "document/shapes.h"
#include "document/text.h"
#include "document/wording.h"

namespace esker {
namespace {

/// A level of a tree takes two levels of JSON. The rest is room for what hangs off the deepest node.
constexpr size_t kNestingLimit = 2 * limits::kTreeDepth + 16;
/// Keys are searched in order, so an unbounded object would take quadratic time.
constexpr size_t kKeysLimit = limits::kNodes + 1;

/// The run of letters at or just before `at`, such as NaN, True or an unquoted key.
std::string_view wordAt(std::string_view text, size_t at) {
  const auto isLetter = [](char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; };
  size_t start = at;
  size_t end = at;
  while (start > 0 && isLetter(text[start - 1])) --start;
  while (end < text.size() && isLetter(text[end])) ++end;
  return text.substr(start, end - start);
}

std::string causeOf(const Json::exception& error, std::string_view word) {
  constexpr int kNumberOverflow = 406;
  if (error.id == kNumberOverflow) return "a number is too large";
  std::string_view cause = error.what();
  cause = cause.substr(cause.find(" - ") + 3);
  cause = cause.substr(0, cause.find("; last read"));
  if (cause != "invalid literal") return std::string(cause);
  return word.empty() ? "this character cannot stand here. Keys and text go in straight double quotes"
                      : inQuotes(word) + " is not a number, true, false or null. Keys and text go in double quotes";
}

/// The parser's source of characters. The builder moves it on too.
struct JsonInput {
  using char_type = char;      // NOLINT(readability-identifier-naming): nlohmann/json names these two.
  int get_character() const {  // NOLINT(readability-identifier-naming)
    return at == end ? std::char_traits<char>::eof() : static_cast<unsigned char>(*at++);
  }

  const char*& at;
  const char* end;
};

/// Builds the value from the parser's events, refusing repeated keys and deep nesting as it goes.
// NOLINTBEGIN(readability-identifier-naming): nlohmann/json names these.
class Builder {
 public:
  Builder(Json& root, const std::string& text) : root_(root), text_(text), at_(text.c_str()) {}

  JsonInput input() { return {at_, text_.data() + text_.size()}; }

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(int64_t value) { return add(jsonNumber(static_cast<double>(value))); }
  bool number_unsigned(uint64_t value) { return add(jsonNumber(static_cast<double>(value))); }
  bool number_float(double value, const std::string& /*text*/) { return add(jsonNumber(value)); }
  bool string(std::string& value) { return add(std::move(value)); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(size_t /*size*/) { return open(Json::value_t::object); }
  bool start_array(size_t /*size*/) { return open(Json::value_t::array) && takeNumbers(); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& key) {
    Json& object = *open_.back();
    if (object.contains(key)) fail(childPath(path(), key), {"The key ", inQuotes(key), " is repeated. Keep only one."});
    if (object.size() >= kKeysLimit) fail(path(), {"This has more entries than the limit of 2,000."});
    // Growing the object copies its members, since their keys are constant; moving them by hand keeps that shallow.
    auto& members = object.get_ref<Json::object_t&>();
    if (members.size() == members.capacity()) {
      Json::object_t larger;
      larger.reserve(2 * members.size() + 4);
      for (auto& member : members) larger.emplace_back(member.first, std::move(member.second));
      members.swap(larger);
    }
    members.emplace_back(key, nullptr);
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/, const Json::exception& error) {
    const size_t at = std::min(position + taken_ - 1, text_.size());
    fail("",
         {"The text is not valid JSON at ", lineAndColumn(text_, at), ": ", causeOf(error, wordAt(text_, at)), "."});
  }

 private:
  Json& nextSlot() {
    if (open_.empty()) return root_;
    Json& parent = *open_.back();
    return parent.is_array() ? parent.emplace_back() : parent.get_ref<Json::object_t&>().back().second;
  }

  bool add(Json value) {
    nextSlot() = std::move(value);
    return true;
  }

  bool open(Json::value_t type) {
    open_.push_back(&(nextSlot() = Json(type)));
    if (open_.size() > kNestingLimit) fail(path(), {"This is nested too deep. The limit on a tree's depth is 64."});
    return true;
  }

  /// A list of numbers or a shape's points are read past the parser, which then finds the list empty.
  bool takeNumbers() {
    Json& list = *open_.back();
    const char* end = nullptr;
    if (open_.size() == 4 && isAtKey(0, "shapes") && open_[1]->is_object() && isAtKey(2, "points")) {
      end = keepPointsAsText(at_, list);
    } else {
      double numbers[2 * limits::kShapePoints];
      const NumberList read = readNumberList(at_, numbers);
      for (size_t k = 0; k < read.count; ++k) list.push_back(jsonNumber(numbers[k]));
      end = read.end;
    }
    if (end != nullptr) taken_ += end - std::exchange(at_, end);
    return true;
  }

  [[nodiscard]] bool isAtKey(size_t level, std::string_view key) const {
    return open_[level]->is_object() && open_[level]->get_ref<const Json::object_t&>().back().first == key;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  [[nodiscard]] std::string path() const {
    std::string path;
    for (size_t level = 0; level + 1 < open_.size(); ++level) {
      const Json& parent = *open_[level];
      path = parent.is_array() ? childPath(path, parent.size() - 1)
                               : childPath(path, parent.get_ref<const Json::object_t&>().back().first);
    }
    return path;
  }

  Json& root_;
  std::string_view text_;
  const char* at_;
  /// Characters that the parser has not seen.
  size_t taken_ = 0;
  std::vector<Json*> open_;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

Json readJson(std::string_view text) {
  const std::string strict = toStrictJson(text);
  if (strict.find_first_not_of(" \t\r\n") == std::string::npos) fail("", {"The text is empty, so it is no document."});
  Json root;
  Builder builder(root, strict);
  // Json::sax_parse would also link the readers of five binary formats.
  nlohmann::detail::parser<Json, JsonInput>(builder.input()).sax_parse(&builder);
  return root;
}

Json jsonNumber(double value) {
  const bool isWhole = std::abs(value) < 0x1p53 && value == std::floor(value);
  return isWhole ? Json(static_cast<int64_t>(value)) : Json(value);
}

Json usualValue(const Field& field) {
  if (field.usualJson != nullptr) return readJson(field.usualJson);
  return field.kind == Kind::choice ? Json(field.choices[0]) : jsonNumber(field.usualNumber);
}

}  // namespace esker
