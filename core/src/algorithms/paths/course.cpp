#include "algorithms/paths/course.h"

#include <algorithm>

#include "document/wording.h"

namespace esker {
namespace {

constexpr double kLongestPathStep = 9.9;
constexpr int kMostNotesOfAKind = 4;

/// In the order of Trouble: the words before the place, before the metres, and after them.
constexpr const char* kTroubleWords[][3] = {
    {"This road cannot keep to its grade on the ground near [", "], where it runs ",
     " m below it. Allow a steeper grade, or give it a longer way."},
    {"This road cannot keep to its grade on the ground near [", "], where it runs ",
     " m above it. Allow a steeper grade, or give it a longer way."},
    {"This stream is drawn uphill: at its end, [", "], the ground is ",
     " m higher than at its start. Reverse the flow."},
    {"This stream runs uphill near [", "], and cuts a gorge ",
     " m deep to get through. Move it to lower ground, or draw a valley for it."},
};

Line verticesOf(const Baked& baked, double heightMetres) {
  Line line;
  const auto add = [&](const kernels::Segment& segment, double along) {
    line.push_back({segment.x + along * segment.towardX, segment.y + along * segment.towardY,
                    (segment.height + along * segment.heightSlope) * heightMetres});
  };
  const auto segments = segmentsIn(baked);
  for (const kernels::Segment& segment : segments) add(segment, 0);
  add(segments.back(), segments.back().length);
  return line;
}

}  // namespace

kernels::Segment courseSegment(Vertex from, Vertex to, double heightMetres, double earthworkMetres) {
  const double reach = std::min(30 + 3 * earthworkMetres, 300.0);
  for (Vertex* end : {&from, &to}) {
    end->height = std::clamp<double>(end->height / heightMetres, -limits::kMagnitude, limits::kMagnitude);
  }
  kernels::Segment segment = segmentBetween(from, to, kShoulder + reach);
  segment.reach = static_cast<float>(reach);
  return segment;
}

void noteTrouble(Trouble trouble, size_t vertex, double metres, Baked& baked) {
  baked.indices.push_back(static_cast<int32_t>(trouble));
  baked.indices.push_back(static_cast<int32_t>(vertex));
  baked.indices.push_back(static_cast<int32_t>(std::min(std::ceil(metres), 1e9)));
}

void noteRuns(Trouble trouble, const std::vector<double>& metres, Baked& baked) {
  // Runs that are close together count as one.
  constexpr size_t kGap = 25;
  for (size_t k = 0, notes = 0; k < metres.size() && notes < kMostNotesOfAKind; ++k) {
    if (metres[k] <= 0) continue;
    size_t worst = k;
    for (size_t last = k; k < metres.size() && k <= last + kGap; ++k) {
      if (metres[k] > 0) last = k;
      if (metres[k] > metres[worst]) worst = k;
    }
    noteTrouble(trouble, worst, metres[worst], baked);
    ++notes;
  }
}

Path pathOf(const Course& course, const Baked& baked) {
  const Frame& frame = course.frame;
  const Line line = verticesOf(baked, course.heightMetres);
  Path path{.name = course.name, .kind = course.kind, .widthMetres = course.widthMetres, .pointer = course.pointer};
  const auto add = [&](const Vertex& at) {
    path.points.push_back({frame.u * frame.sizeMetres + at.x, at.height, frame.v * frame.sizeMetres + at.y});
  };
  add(line[0]);
  for (size_t k = 1; k < line.size(); ++k) {
    const double length = lengthOf(distanceBetween(line[k - 1], line[k]), line[k].height - line[k - 1].height);
    // Only a waterfall needs more than one.
    const auto pieces = static_cast<int>(std::min(std::ceil(length / kLongestPathStep), 100.0));
    for (int i = 1; i < pieces; ++i) add(partWay(line[k - 1], line[k], static_cast<double>(i) / pieces));
    if (pieces > 0) add(line[k]);
  }
  for (size_t k = 0; k < baked.indices.size(); k += 3) {
    const auto& words = kTroubleWords[baked.indices[k]];
    const Vertex& at = line[baked.indices[k + 1]];
    PathWarning warning{.message = words[0], .u = frame.uAt(at.x), .v = frame.vAt(at.y)};
    const auto rounded = [](double position) { return numeral(std::floor(position * 1000 + 0.5) / 1000); };
    warning.message.append(rounded(warning.u)).append(", ").append(rounded(warning.v)).append(words[1]);
    warning.message.append(numeral(baked.indices[k + 2])).append(words[2]);
    path.warnings.push_back(std::move(warning));
  }
  return path;
}

}  // namespace esker
