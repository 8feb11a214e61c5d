#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace esker {

using Clock = std::chrono::steady_clock;
/// How long work goes on before others get a turn.
inline constexpr std::chrono::microseconds kSlice{6000};

/// Threads that stay alive between jobs. One thread at a time may hand them work.
class ThreadPool {
 public:
  /// `threads` counts the caller's.
  explicit ThreadPool(int threads);
  ~ThreadPool();

  [[nodiscard]] int size() const { return static_cast<int>(helpers_.size()) + 1; }

  /// Runs `work(0)` here, and `work(n)` on each helper that wakes before that has ended; so never wait for a helper to
  /// start. Returns when all have ended, and rethrows what one of them threw.
  void run(const std::function<void(int thread)>& work);

  /// Calls `work` once for each index below `count`, in no fixed order.
  void forEach(int count, const std::function<void(int index, int thread)>& work);

 private:
  void serve(int thread);
  void attempt(const std::function<void(int)>& work, int thread);

  std::mutex mutex_;
  std::condition_variable workOffered_;
  std::condition_variable helperEnded_;
  const std::function<void(int)>* work_ = nullptr;
  uint64_t round_ = 0;
  int busyHelpers_ = 0;
  bool isClosing_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> helpers_;
};

}  // namespace esker
