#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/key.h"
#include "document/operator.h"

namespace esker {

struct Compiled;

struct ImageSamples {
  std::vector<float> samples;
  Key key;
};

/// What a Document holds: canonical JSON, its decoded images, and what it compiles to.
struct CheckedDocument {
  std::shared_ptr<const Json> json;
  OperatorList operators;
  std::map<std::string, std::shared_ptr<const ImageSamples>> images;
  std::shared_ptr<const Compiled> compiled;

  [[nodiscard]] Params root() const { return {*json, ""}; }
};

/// Throws an Error that points at `path` if the text is not base64 of finite floats.
std::shared_ptr<const ImageSamples> decodeImage(std::string_view base64, const std::string& path);

}  // namespace esker
