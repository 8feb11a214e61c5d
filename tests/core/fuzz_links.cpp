// For libFuzzer. Any text is opened or refused as a bad link, and gives the same outcome inside an address.
#include <zlib.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "esker/esker.h"

namespace {

std::string outcomeOf(const std::string& link) {
  esker_document* document = nullptr;
  const esker_status status = esker_open_link(link.c_str(), &document);
  const std::string message = esker_error_message();
  const bool isOpen = status == ESKER_OK && document != nullptr && message.empty();
  const bool isRefused = status == ESKER_BAD_LINK && document == nullptr && !message.empty();
  if (!isOpen && !isRefused) std::abort();
  esker_free_document(document);
  return message;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  const std::string text(reinterpret_cast<const char*>(bytes), size);
  outcomeOf(text);
  // Without a fresh checksum, nothing would reach the inflater.
  char checksum[9];
  std::snprintf(checksum, sizeof checksum, "%08x", static_cast<unsigned>(crc32_z(0, bytes, size)));
  const std::string link = "#" + text + checksum;
  if (outcomeOf(link) != outcomeOf("https://example.org/" + link + ").")) std::abort();
  return 0;
}
