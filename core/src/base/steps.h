#pragma once

#include <coroutine>
#include <utility>

namespace esker {

/// Resumable work. Write it as a coroutine that does `co_yield fractionDone` every few milliseconds; that is all it
/// takes for it to show progress, take turns and be cancelled. To run other Steps inside it:
///
///     for (Steps inner = work(); inner.advance();) co_yield inner.progress() / 2;
class [[nodiscard]] Steps {
 public:
  // NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static): the language's names.
  struct promise_type {
    double progress = 0;

    Steps get_return_object() { return Steps(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(double fraction) {
      progress = fraction;
      return {};
    }
    void return_void() { progress = 1; }
    void unhandled_exception() { throw; }
  };
  // NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

  Steps() = default;
  Steps(Steps&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Steps& operator=(Steps other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Steps() {
    if (handle_) handle_.destroy();
  }

  /// Runs to the next yield. False once the work has ended.
  bool advance() {
    if (!handle_.done()) handle_.resume();
    return !handle_.done();
  }
  void finish() {
    while (advance()) {
    }
  }
  [[nodiscard]] double progress() const { return handle_.promise().progress; }

 private:
  explicit Steps(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

}  // namespace esker
