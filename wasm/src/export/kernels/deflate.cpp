// DEFLATE (RFC 1951), made for speed. It is ours because no library at hand will do. With fflate at its fastest, an
// export takes twice as long. CompressionStream has no levels, so it takes half as long again, and its bytes differ
// from one browser to the next, where an export promises the same everywhere.
#include <wasm_simd128.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace {

/// The most that a stored block holds.
constexpr int kBlockBytes = 65535;
constexpr int kWindowBytes = 32768;
constexpr int kShortestMatch = 4;
constexpr int kLongestMatch = 258;
constexpr int kEndOfBlock = 256;
constexpr int kSymbols = 286;
constexpr int kDistanceSymbols = 30;
constexpr int kLengthSymbols = 19;
/// One less than the format allows, so that four codes fit in a word beside the bits that wait.
constexpr int kLongestCode = 14;
constexpr int kHashBits = 14;

template <class Word>
Word wordAt(const uint8_t* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

class BitWriter {
 public:
  explicit BitWriter(uint8_t* out) : out_(out) {}

  /// At most 56 bits between flushes.
  void add(uint64_t bits, uint32_t count) {
    bits_ |= bits << count_;
    count_ += count;
  }
  void flush() {
    std::memcpy(out_, &bits_, sizeof bits_);
    out_ += count_ >> 3;
    bits_ >>= count_ & ~7U;
    count_ &= 7;
  }
  void put(uint64_t bits, uint32_t count) {
    add(bits, count);
    flush();
  }
  void putStoredBlock(const uint8_t* bytes, uint32_t count, bool isLast) {
    put(isLast ? 1 : 0, 3);
    put(0, -count_ & 7);
    put(count | ~count << 16, 32);
    out_ = std::copy_n(bytes, count, out_);
  }
  [[nodiscard]] uint8_t* end() const { return out_; }

 private:
  uint8_t* out_;
  uint64_t bits_ = 0;
  uint32_t count_ = 0;
};

/// A Huffman code. Count the symbols, and then build it.
struct Code {
  uint32_t counts[kSymbols] = {};
  uint16_t bits[kSymbols];
  uint8_t lengths[kSymbols] = {};

  /// Gives the bits that all counted symbols will take.
  uint32_t build(int symbols, int longest) {
    uint32_t rarestFirst[kSymbols];
    int used = 0;
    for (int symbol = 0; symbol < symbols; ++symbol) {
      // Readers want a complete code, which takes two symbols.
      if (counts[symbol] > 0 || symbols - symbol + used <= 2) rarestFirst[used++] = counts[symbol] << 9 | symbol;
    }
    std::make_heap(rarestFirst, rarestFirst + used);
    std::sort_heap(rarestFirst, rarestFirst + used);
    for (uint32_t least = 1; findLengths(rarestFirst, used, least) > longest;) least *= 2;
    assignBits(symbols);
    uint32_t total = 0;
    for (int symbol = 0; symbol < symbols; ++symbol) total += counts[symbol] * lengths[symbol];
    return total;
  }

  void add(BitWriter& out, uint32_t symbol) const { out.add(bits[symbol], lengths[symbol]); }

 private:
  /// Gives the longest. Counting no symbol as rarer than `least` shortens it.
  int findLengths(const uint32_t* rarestFirst, int leaves, uint32_t least) {
    uint32_t weights[2 * kSymbols];
    int parents[2 * kSymbols];
    for (int leaf = 0; leaf < leaves; ++leaf) weights[leaf] = std::max(rarestFirst[leaf] >> 9, least);
    // Joined nodes arise in order of weight, so the lightest node heads one of two queues.
    const int root = 2 * leaves - 2;
    for (int node = leaves, leaf = 0, joined = leaves; node <= root; ++node) {
      weights[node] = 0;
      for (int side = 0; side < 2; ++side) {
        const int child = leaf < leaves && (joined == node || weights[leaf] <= weights[joined]) ? leaf++ : joined++;
        weights[node] += weights[child];
        parents[child] = node;
      }
    }
    uint8_t depths[2 * kSymbols];
    depths[root] = 0;
    for (int node = root - 1; node >= 0; --node) depths[node] = depths[parents[node]] + 1;
    for (int leaf = 0; leaf < leaves; ++leaf) lengths[rarestFirst[leaf] & 511] = depths[leaf];
    return *std::max_element(depths, depths + leaves);
  }

  void assignBits(int symbols) {
    uint32_t ofLength[kLongestCode + 1] = {};
    uint32_t next[kLongestCode + 1] = {};
    for (int symbol = 0; symbol < symbols; ++symbol) ++ofLength[lengths[symbol]];
    for (int length = 2; length <= kLongestCode; ++length) next[length] = 2 * (next[length - 1] + ofLength[length - 1]);
    for (int symbol = 0; symbol < symbols; ++symbol) {
      const int length = lengths[symbol];
      if (length > 0) bits[symbol] = __builtin_bitreverse16(next[length]++) >> (16 - length);
    }
  }
};

/// A number as a symbol and the bits that follow it.
struct Coded {
  uint32_t symbol;
  uint32_t extra = 0;
  uint32_t extraBits = 0;
};

/// Each doubling of lengths or distances is split among 2^`fineness` symbols.
Coded coded(uint32_t value, uint32_t fineness, uint32_t firstSymbol) {
  const uint32_t extraBits = std::bit_width(value >> (fineness + 1));
  return {firstSymbol + (extraBits << fineness) + (value >> extraBits), value & ((1U << extraBits) - 1), extraBits};
}

/// Some literal bytes, and then a repeat of earlier ones.
struct Match {
  uint16_t literals;
  uint16_t length;
  uint16_t distance;

  [[nodiscard]] Coded codedLength() const {
    return length == kLongestMatch ? Coded{kSymbols - 1} : coded(length - 3, 2, kEndOfBlock + 1);
  }
  [[nodiscard]] Coded codedDistance() const { return coded(distance - 1, 1, 0); }
};

/// The lengths of a block's two codes, as its header states them.
class Header {
 public:
  Header(const Code& symbols, const Code& distances) {
    uint8_t lengths[kSymbols + kDistanceSymbols];
    std::copy_n(distances.lengths, kDistanceSymbols, std::copy_n(symbols.lengths, kSymbols, lengths));
    for (uint32_t at = 0; at < sizeof lengths;) {
      uint32_t run = 1;
      while (at + run < sizeof lengths && lengths[at + run] == lengths[at] && run < 138) ++run;
      Coded item{lengths[at]};
      if (run >= 3 && lengths[at] == 0) {
        item = run < 11 ? Coded{17, run - 3, 3} : Coded{18, run - 11, 7};
      } else if (run >= 3 && at > 0 && lengths[at - 1] == lengths[at]) {
        run = std::min(run, 6U);
        item = {16, run - 3, 2};
      } else {
        run = 1;
      }
      at += run;
      items_[count_++] = item;
      ++code_.counts[item.symbol];
      bits_ += item.extraBits;
    }
    bits_ += code_.build(kLengthSymbols, 7);
  }

  [[nodiscard]] uint32_t bits() const { return bits_; }

  void write(BitWriter& out) const {
    constexpr uint32_t kOwnCodes = 2;
    out.put(kOwnCodes << 1 | (kSymbols - 257) << 3 | (kDistanceSymbols - 1) << 8 | (kLengthSymbols - 4) << 13, 17);
    for (const int symbol : {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}) {
      out.put(code_.lengths[symbol], 3);
    }
    for (int i = 0; i < count_; ++i) {
      code_.add(out, items_[i].symbol);
      out.put(items_[i].extra, items_[i].extraBits);
    }
  }

 private:
  Code code_;
  Coded items_[kSymbols + kDistanceSymbols];
  int count_ = 0;
  uint32_t bits_ = 17 + 3 * kLengthSymbols;
};

/// A bit for each of 16 bytes that equals the one `distance` before it.
uint32_t repeatsAt(const uint8_t* at, int distance) {
  return wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(at), wasm_v128_load(at - distance)));
}

class Block {
 public:
  /// Matches may reach back as far as `first`.
  Block(const uint8_t* first, const uint8_t* start, const uint8_t* end)
      : first_(first), start_(start), end_(end), unmatched_(start) {}

  /// Only where a pixel repeats the one before. In filtered heights and masks, other matches are luck and save nothing.
  void findRuns(int pixelBytes) {
    constexpr int kShortestRun = 8;
    for (const uint8_t* at = std::max(start_, first_ + pixelBytes); end_ - at >= 16;) {
      uint32_t starts = repeatsAt(at, pixelBytes);
      for (int length = 1; length < kShortestRun; length *= 2) starts &= starts >> length;
      at = starts == 0 ? at + 17 - kShortestRun : take(at + std::countr_zero(starts), pixelBytes);
    }
  }

  /// Tries the last place whose bytes had the same hash, and hurries over data that has no matches.
  void findMatches(uint16_t* lastPlaces) {
    for (const uint8_t* at = start_; end_ - at >= kShortestMatch;) {
      const auto word = wordAt<uint32_t>(at);
      const auto place = static_cast<uint16_t>(at - first_);
      uint16_t& last = lastPlaces[word * 0x9E3779B1 >> (32 - kHashBits)];
      int distance = static_cast<uint16_t>(place - last);
      last = place;
      if (distance == 0 || distance > kWindowBytes || wordAt<uint32_t>(at - distance) != word) {
        at += 1 + std::min<int>((at - unmatched_) >> 6, 4);
        continue;
      }
      while (at > unmatched_ && at - distance > first_ && at[-1] == at[-1 - distance]) --at;
      at = take(at, distance);
    }
  }

  void write(BitWriter& out) {
    countLiterals(end_);
    ++symbols_.counts[kEndOfBlock];
    const uint32_t bits =
        extraBits_ + symbols_.build(kSymbols, kLongestCode) + distances_.build(kDistanceSymbols, kLongestCode);
    const Header header(symbols_, distances_);
    const auto size = static_cast<uint32_t>(end_ - start_);
    if (header.bits() + bits >= 8 * size) return out.putStoredBlock(start_, size, false);
    header.write(out);
    // A copy that no store can alias stays in registers.
    BitWriter local = out;
    const uint8_t* at = start_;
    for (const Match* match = matches_; match < matches_ + matchCount_; ++match) {
      writeLiterals(local, at, at + match->literals);
      at += match->literals + match->length;
      add(local, symbols_, match->codedLength());
      add(local, distances_, match->codedDistance());
      local.flush();
    }
    writeLiterals(local, at, end_);
    symbols_.add(local, kEndOfBlock);
    local.flush();
    out = local;
  }

 private:
  /// Takes the repeat that starts here, as one match or several, and gives their end.
  const uint8_t* take(const uint8_t* at, int distance) {
    const uint8_t* stop = at;
    for (int same = 16; same == 16 && stop < end_; stop += same) same = std::countr_one(repeatsAt(stop, distance));
    stop = std::min(stop, end_);
    countLiterals(at);
    while (stop - at >= kShortestMatch) {
      const Match match{static_cast<uint16_t>(at - unmatched_),
                        static_cast<uint16_t>(std::min<int>(stop - at, kLongestMatch)),
                        static_cast<uint16_t>(distance)};
      matches_[matchCount_++] = match;
      ++symbols_.counts[match.codedLength().symbol];
      ++distances_.counts[match.codedDistance().symbol];
      extraBits_ += match.codedLength().extraBits + match.codedDistance().extraBits;
      unmatched_ = at += match.length;
    }
    return at;
  }

  void countLiterals(const uint8_t* stop) {
#pragma clang loop unroll_count(4)
    for (const uint8_t* at = unmatched_; at < stop; ++at) ++symbols_.counts[*at];
  }

  [[gnu::always_inline]] void writeLiterals(BitWriter& out, const uint8_t* at, const uint8_t* stop) const {
    for (; stop - at >= 4; at += 4) {
      for (int i = 0; i < 4; ++i) symbols_.add(out, at[i]);
      out.flush();
    }
    while (at < stop) symbols_.add(out, *at++);
    out.flush();
  }

  static void add(BitWriter& out, const Code& code, Coded number) {
    code.add(out, number.symbol);
    out.add(number.extra, number.extraBits);
  }

  const uint8_t* first_;
  const uint8_t* start_;
  const uint8_t* end_;
  /// Where the last match ended.
  const uint8_t* unmatched_;
  Code symbols_;
  Code distances_;
  uint32_t extraBits_ = 0;
  int matchCount_ = 0;
  Match matches_[kBlockBytes / kShortestMatch];
};

}  // namespace

/// Writes a piece of a stream, which refers to no other and ends on a whole byte. Gives its length, which is at most
/// `count` + `count`/4096 + 16. With `pixelBytes` other than 0, it looks only for runs of pixels of that size.
extern "C" [[clang::export_name("deflate")]] int deflate(const uint8_t* bytes, int count, int pixelBytes, bool isLast,
                                                         uint8_t* out) {
  BitWriter writer(out);
  uint16_t lastPlaces[1 << kHashBits] = {};
  for (int done = 0, blocks = (count + kBlockBytes - 1) / kBlockBytes; blocks > 0; --blocks) {
    const int size = (count - done) / blocks;
    Block block(bytes, bytes + done, bytes + done + size);
    if (pixelBytes == 0) {
      block.findMatches(lastPlaces);
    } else {
      block.findRuns(pixelBytes);
    }
    block.write(writer);
    done += size;
  }
  writer.putStoredBlock(bytes, 0, isLast);
  return static_cast<int>(writer.end() - out);
}

/// Carries zlib's checksum (RFC 1950) on over more bytes. It starts at 1.
extern "C" [[clang::export_name("adler32")]] uint32_t adler32(const uint8_t* bytes, int count, uint32_t checksum) {
  constexpr uint32_t kModulus = 65521;
  // No sum overflows within so many bytes.
  constexpr int kStretch = 4096;
  const auto total = [](v128_t lanes) {
    return wasm_u32x4_extract_lane(lanes, 0) + wasm_u32x4_extract_lane(lanes, 1) + wasm_u32x4_extract_lane(lanes, 2) +
           wasm_u32x4_extract_lane(lanes, 3);
  };
  uint32_t sum = checksum & 0xFFFF;
  uint32_t sumOfSums = checksum >> 16;
  while (count > 0) {
    const int stretch = std::min(count, kStretch);
    const int whole = stretch & ~15;
    v128_t sums = wasm_i32x4_splat(0);
    v128_t earlier = sums;
    v128_t weighted = sums;
    for (int i = 0; i < whole; i += 16) {
      const v128_t low = wasm_u16x8_load8x8(bytes + i);
      const v128_t high = wasm_u16x8_load8x8(bytes + i + 8);
      earlier = wasm_i32x4_add(earlier, sums);
      sums = wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(wasm_i16x8_add(low, high), wasm_i16x8_splat(1)));
      weighted = wasm_i32x4_add(weighted, wasm_i32x4_dot_i16x8(low, wasm_i16x8_make(16, 15, 14, 13, 12, 11, 10, 9)));
      weighted = wasm_i32x4_add(weighted, wasm_i32x4_dot_i16x8(high, wasm_i16x8_make(8, 7, 6, 5, 4, 3, 2, 1)));
    }
    sumOfSums += whole * sum + 16 * total(earlier) + total(weighted);
    sum += total(sums);
    for (int i = whole; i < stretch; ++i) sumOfSums += sum += bytes[i];
    sum %= kModulus;
    sumOfSums %= kModulus;
    bytes += stretch;
    count -= stretch;
  }
  return sumOfSums << 16 | sum;
}
