#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "esker/error.h"

namespace esker {

struct CheckedDocument;
struct ImageSamples;
class Job;

/// Images decoded ahead of time, so that a document that changes often need not carry them each time.
/// In a document, `"data": "@key"` stands for the image added under that key.
class ImageLibrary {
 public:
  /// `base64` holds little-endian 32-bit floats. Throws Error if it does not.
  void add(const std::string& key, std::string_view base64);
  /// Documents that were parsed with the image keep it.
  void remove(const std::string& key);
  [[nodiscard]] std::shared_ptr<const ImageSamples> find(const std::string& key) const;

 private:
  std::map<std::string, std::shared_ptr<const ImageSamples>> images_;
};

/// A checked terrain document. It is immutable, cheap to copy, and may be shared between threads.
class Document {
 public:
  /// Takes JSON as people save it: UTF-8 or UTF-16, with comments and trailing commas.
  /// Safe on untrusted input. Throws Error for anything that could not be rendered.
  static Document parse(std::string_view text, const ImageLibrary& images = {});
  /// The same as a job, for callers that must stay responsive. It reads the text and the images before it returns.
  static std::unique_ptr<Job> startParse(std::string_view text, const ImageLibrary& images,
                                         std::function<void(Document)> sink);

  /// JSON with every default filled in, and keys in a fixed order.
  [[nodiscard]] std::string canonical() const;
  /// The same without its defaults.
  [[nodiscard]] std::string minimal() const;
  /// JSON that lists the layers, biomes, items and references, and estimates the work.
  [[nodiscard]] std::string describe() const;
  [[nodiscard]] std::unique_ptr<Job> startDescribe(std::function<void(std::string)> sink) const;

 private:
  friend class Engine;
  explicit Document(std::shared_ptr<const CheckedDocument> checked) : checked_(std::move(checked)) {}

  std::shared_ptr<const CheckedDocument> checked_;
};

/// JSON that describes every field and operator of the document format.
std::string catalog();

}  // namespace esker
