#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/key.h"

namespace esker {

using Json = nlohmann::ordered_json;

/// A read-only part of a canonical document that knows its own JSON Pointer. The document has been checked, so
/// values have the type and range that their descriptors state. It must not outlive the document.
class Params {
 public:
  Params(const Json& json, std::string path);

  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] Params operator[](std::string_view key) const;
  /// The items of a list, or none if it is absent.
  [[nodiscard]] std::vector<Params> list(std::string_view key) const;
  /// The items of this list, or the members of this dictionary.
  [[nodiscard]] std::vector<Params> items() const;
  /// The value at a JSON Pointer that starts at the document's root, if it is this one or inside it.
  [[nodiscard]] std::optional<Params> find(std::string_view pointer) const;
  [[nodiscard]] std::vector<std::string> keys() const;

  [[nodiscard]] double number(std::string_view key) const;
  [[nodiscard]] float real(std::string_view key) const { return static_cast<float>(number(key)); }
  [[nodiscard]] int integer(std::string_view key) const { return static_cast<int>(number(key)); }
  [[nodiscard]] bool flag(std::string_view key) const;
  /// Empty if absent.
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] bool is(std::string_view key, std::string_view choice) const { return text(key) == choice; }
  [[nodiscard]] size_t indexIn(std::string_view key, std::span<const char* const> choices) const;

  /// This value itself as an array of numbers, in which null is absent.
  [[nodiscard]] std::vector<std::optional<double>> numbers() const;
  /// One half of a point or range.
  [[nodiscard]] double number(std::string_view key, size_t index) const;
  [[nodiscard]] bool isText() const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] std::string dump() const;
  /// Adds a member, or its absence, to a fingerprint.
  void addTo(Key& fingerprint, std::string_view key) const;
  /// For long lists of numbers, whose items need no pointers.
  [[nodiscard]] const Json& json() const { return *json_; }

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Throws an Error that points here.
  [[noreturn]] void fail(const std::string& message) const;

 private:
  const Json* json_;
  std::string path_;
};

}  // namespace esker
