// The linker puts these in place of three library functions, which would add 10 KB to every widget's download.
// Only nlohmann/json calls the first two, whose originals work in emulated 128-bit floats.
#include <emscripten/em_js.h>

#include <cstdarg>
#include <cstdlib>
#include <cstring>
#include <string_view>

EM_JS_DEPS(esker, "$UTF8ToString");
EM_JS(double, parseDecimal, (const char* text), { return parseFloat(UTF8ToString(text)); });

/// `text` is a whole JSON number, which JavaScript rounds to the same double.
extern "C" double __wrap_strtod(const char* text, char** end) {
  *end = const_cast<char*>(text) + std::strlen(text);
  return parseDecimal(text);
}

/// Knows only four hexadecimal digits, in which control characters are written. Any other format aborts.
extern "C" int __wrap_snprintf(char* out, size_t size, const char* format, ...) {
  va_list numbers;
  va_start(numbers, format);
  size_t length = 0;
  const auto put = [&](char letter) {
    if (length >= size) std::abort();
    out[length++] = letter;
  };
  for (; *format != 0; ++format) {
    if (*format != '%') {
      put(*format);
      continue;
    }
    const bool isUpperCase = std::string_view(format).starts_with("%.4X");
    if (!isUpperCase && !std::string_view(format).starts_with("%04x")) std::abort();
    const int number = va_arg(numbers, int);
    const char* digits = isUpperCase ? "0123456789ABCDEF" : "0123456789abcdef";
    for (int shift = 12; shift >= 0; shift -= 4) put(digits[number >> shift & 15]);
    format += 3;
  }
  va_end(numbers);
  put(0);
  return static_cast<int>(length - 1);
}

/// For std::__throw_system_error. Nothing catches its exception, which brings the text of every errno along.
extern "C" [[noreturn]] void __wrap__ZNSt3__220__throw_system_errorEiPKc(int /*code*/, const char* /*what*/) {
  std::abort();
}
