#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

#include "document/operator.h"

namespace esker {

/// Reads JSON as people save it. Throws Error, with the line and column of a syntax error. The points of a
/// document's shapes may be left as text: see shapes.h.
Json readJson(std::string_view text);

enum class Form : uint8_t { canonical, minimal };

/// Checks a document against the format, and rewrites it in the given form.
Json checkDocument(Json document, Form form, OperatorList operators);

/// A field's default or example.
Json usualValue(const Field& field);

/// Whole numbers are stored as integers, so that they print without a fraction.
Json jsonNumber(double value);

}  // namespace esker
