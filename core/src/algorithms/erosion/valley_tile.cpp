#include "algorithms/erosion/valley_tile.h"

#include <cmath>
#include <ranges>

#include "algorithms/erosion/runoff.h"
#include "algorithms/erosion/spillway.h"
#include "algorithms/erosion/stencils.h"
#include "program/tile_sampling.h"

namespace esker {
namespace {

/// The share of its water that a cell passes on. It keeps what lies beyond a tile's reach from having much say.
constexpr float kRunsOn = 0.94F;
/// The share of what is cut that comes back as a broad rise.
constexpr float kRises = 0.85F;
constexpr float kFanSlope = 0.11F;
/// No stream cuts flatter than this, so that plains still drain.
constexpr float kLeastGrade = 0.012F;
/// How much of the wear that the hardest rock is spared.
constexpr float kHardest = 0.9F;

class ValleyTile {
 public:
  ValleyTile(std::vector<Grid>& inputs, const ValleyLevel& level) : inputs_(inputs), level_(level) {}

  /// Starts from the level before, and from what the input shows only now. Valleys tend to follow a lattice's axes, so
  /// that level is bent on the way.
  void refine() {
    forEachCell(base_, [this](int i) { base_[i] *= level_.cellsPerHeight; });
    std::array<Grid, kValleyLayers> coarse;
    for (int layer = 0; layer < kValleyLayers; ++layer) coarse[layer] = halved(inputs_[layer]);
    const Grid coarseBase = halved(base_);
    Grid& relief = coarse[kValleyChange];
    forEachCell(relief, [&](int i) { relief[i] = coarseBase[i] + relief[i] * level_.cellsPerHeight; });
    // Most of the broad shape stays straight, since bending a plain slope dimples it.
    Grid trend = relief;
    Grid spare(trend.side);
    for (const int distance : {1, 2}) blurGrid(trend, distance, 0.3F, spare);
    forEachCell(relief, [&](int i) { relief[i] -= trend[i] *= 0.6F; });
    doubleInto(trend, ground_, scratch_);
    doubleInto(coarseBase, loss_, scratch_);

    Grid& exposed = flow_;
    forEachCell(base_, [&](int i) {
      open_[i] = (1 - protect_[i]) * std::min(3 * rain_[i], 1.0F);
      exposed[i] = open_[i] * (1 - kHardest * hardness_[i]) * aboveFloor(base_[i]);
    });
    const Grid& driftX = input(ValleyInput::driftX);
    const Grid& driftY = input(ValleyInput::driftY);
    for (int y = 0, i = 0; y < side_; ++y) {
      for (int x = 0; x < side_; ++x, ++i) {
        const float drift = level_.drift * exposed[i];
        const GridPoint from(relief.side, 0.5F * (static_cast<float>(x) + drift * driftX[i]),
                             0.5F * (static_cast<float>(y) + drift * driftY[i]));
        discharge_[i] = from.bilinear(coarse[kValleyDischarge]);
        wear_[i] = from.bilinear(coarse[kValleyWear]);
        sediment_[i] = from.bilinear(coarse[kValleySediment]);
        const float kept = 1 - exposed[i] * std::max(sediment_[i], level_.polish);
        ground_[i] += from.cubic(relief) + kept * (base_[i] - loss_[i]);
      }
    }
  }

  /// Smooths sediment, decides how readily each cell wears, and roughens slopes so that gullies have somewhere to
  /// begin.
  void prepare() {
    Grid& smooth = loss_;
    smooth = ground_;
    blurGrid(smooth, 1, 0.25F, scratch_);
    blurGrid(smooth, 2, 0.2F, scratch_);
    measureSteepness(smooth, steepness_);
    blurGrid(steepness_, 2, 0.3F, scratch_);
    const float perStep = level_.erodibility / static_cast<float>(level_.steps);
    const float bumpiness = std::min(4 * level_.erodibility, 1.0F);
    forEachCell(ground_, [&](int i) {
      const float unprotected = 1 - protect_[i];
      const float bare = 1 - sediment_[i];
      const float yields = unprotected * (1 - kHardest * hardness_[i]);
      const float gullied = 0.25F + 1.35F * easedBetween(-0.1F, 0.7F, patches_[i] + 0.6F * wear_[i]);
      erodibility_[i] = perStep * yields * (1 + level_.patchiness * (gullied - 1)) * (0.15F + 0.85F * bare * bare);
      bumps_[i] = bumpiness * open_[i] * (1 - kHardest * hardness_[i]) * aboveFloor(ground_[i]) *
                  std::min(steepness_[i], 1.0F) * roughness_[i];
      start_[i] = ground_[i] + unprotected * sediment_[i] * (smooth[i] - ground_[i]);
      ground_[i] = start_[i] + bumps_[i];
    });
  }

  /// Stream power, solved implicitly from the outlets up (Braun and Willett 2013).
  void incise() {
    runoff_.route(ground_, level_.floor);
    flow_ = rain_;
    runoff_.accumulate(flow_, kRunsOn);
    Grid& stays = flow_;
    Grid& steepest = scratch_;
    forEachCell(ground_, [&](int i) {
      const float distance = std::sqrt(1 + runoff_.share[i] * runoff_.share[i]);
      // Left alone, the lattice wears away the faces that look along its diagonals. This evens out all directions.
      const float slant = distance - 1.15F;
      const float stream = erodibility_[i] * std::max(std::sqrt(flow_[i] * distance) - 1, 0.0F);
      // Slopes also retreat without a stream, which keeps ridges sharp.
      const float retreat = 0.2F * level_.collapse * open_[i] * (1 - sediment_[i]) * (1 - kHardest * hardness_[i]);
      stays[i] = distance / (distance + stream + retreat * (1 - 1.4F * slant));
      const float strength = 1 + 2 * hardness_[i] + 0.3F * patches_[i] + 0.12F * roughness_[i];
      steepest[i] = distance * (1 + 0.12F * slant) * (level_.talus * strength + 16 * (1 - open_[i]) * (1 - open_[i]));
    });
    loss_ = ground_;
    const float floor = level_.floor;
    const float collapse = level_.collapse;
    for (const int cell : std::views::reverse(runoff_.order)) {
      const float below = std::max(runoff_.heightBelow(ground_, cell), floor);
      const float fall = std::max(ground_[cell] - below, 0.0F);
      const float drop = std::max(fall * stays[cell], std::min(fall, kLeastGrade));
      ground_[cell] = below + drop - collapse * std::max(drop - steepest[cell], 0.0F);
    }
  }

  /// What was cut comes back as a broad rise, so that a level adds valleys of its own size and leaves larger shapes be.
  void rebound() {
    forEachCell(ground_, [this](int i) { loss_[i] -= ground_[i]; });
    for (const int distance : {1, 2, 3}) blurGrid(loss_, distance, 0.3F, scratch_);
    forEachCell(ground_, [this](int i) {
      const float share = (1 - sediment_[i]) * (1 - protect_[i]) * (1 - kHardest * hardness_[i]);
      ground_[i] += kRises * loss_[i] * share * aboveFloor(ground_[i]);
    });
    blurGrid(ground_, 1, 0.02F * std::min(level_.erodibility, 1.0F), scratch_);
  }

  /// A little stays, as the grain of the rock.
  void removeBumps() {
    forEachCell(ground_, [this](int i) { ground_[i] -= 0.8F * bumps_[i]; });
  }

  /// Cuts through low dams, so that a valley drains along its whole length.
  void breach() {
    constexpr int kDistance = 8;
    constexpr float kFall = 0.002F;
    Spillway spillway(ground_);
    for (int y = kDistance; y < side_ - kDistance; ++y) {
      for (int cell = y * side_ + kDistance; cell < (y + 1) * side_ - kDistance; ++cell) {
        if (runoff_.straight[cell] != cell || ground_[cell] <= level_.floor || !isPit(ground_, cell)) continue;
        if (!spillway.search(cell, {kDistance, 48, 0.6F * level_.erodibility * rain_[cell]}, kFall)) continue;
        float bed = ground_[cell];
        for (const int next : std::views::reverse(spillway.way())) {
          ground_[next] -=
              (1 - protect_[next]) * (1 - kHardest * hardness_[next]) * std::max(ground_[next] - bed, 0.0F);
          bed -= kFall;
        }
      }
    }
  }

  /// Water that has run further than this level follows it comes from the level before, and gathers in the new valleys.
  void gatherWater() {
    constexpr float kFollowed = 0.9F;
    // On plains it wanders.
    forEachCell(ground_,
                [this](int i) { scratch_[i] = ground_[i] + 0.9F * std::min(steepness_[i], 0.15F) * roughness_[i]; });
    runoff_.route(scratch_, level_.floor);
    forEachCell(ground_, [this](int i) {
      discharge_[i] = level_.cellArea * rain_[i] + (1 - kFollowed) / 2 * discharge_[i];
      flow_[i] = rain_[i] * std::min(steepness_[i], 0.7F) * (1 - sediment_[i]);
    });
    runoff_.accumulate(discharge_, kFollowed);
    runoff_.accumulate(flow_, 0.92F);
  }

  /// Streams drop their load where they flatten out, and it spreads as fans and floors. `loss_` gets its depth.
  void deposit() {
    const Grid& load = flow_;
    Grid& loose = loss_;
    for (int i = 0; i < side_ * side_; ++i) scratch_[i] = ground_[i] - runoff_.heightBelow(ground_, i);
    forEachCell(ground_, [&](int i) {
      // More than in proportion, so that fans grow where the larger streams come out.
      const float laden = load[i] / (1 + load[i] / 60) * (0.35F + std::min(load[i] / 30, 1.5F));
      loose[i] = level_.deposition * laden * easedBetween(0.4F, 0.02F, scratch_[i]) * (1 - protect_[i]) *
                 easedBetween(0, 0.05F, ground_[i] - level_.floor);
      ground_[i] += loose[i];
    });
    for (int pass = 0; pass < 2; ++pass) slideLoose(ground_, loose, kFanSlope, scratch_);
    flow_ = loose;
    for (const int distance : {2, 3, 4}) blurGrid(flow_, distance, 0.3F, scratch_);
    forEachCell(ground_, [this](int i) { ground_[i] -= level_.settling * flow_[i] * aboveFloor(ground_[i]); });
  }

  void finish() {
    const Grid& loose = loss_;
    Grid& change = inputs_[kValleyChange];
    flow_ = rain_;
    if (level_.grooves > 0) runoff_.accumulate(flow_, kRunsOn);
    const float perCell = 1 / level_.cellsPerHeight;
    forEachCell(ground_, [&](int i) {
      const float grooved = ground_[i] - level_.grooves * sediment_[i] * easedBetween(4, 50, flow_[i]);
      change[i] = (1 - protect_[i]) * (std::max(grooved, std::min(base_[i], level_.floor)) - base_[i]) * perCell;
      const float kept = sediment_[i] * easedBetween(0.7F, 0.2F, steepness_[i]);
      sediment_[i] = kept + (1 - kept) * loose[i] / (loose[i] + 0.15F);
      wear_[i] = std::min(0.75F * wear_[i] + 0.8F * std::max(start_[i] - (ground_[i] - loose[i]), 0.0F), 1.0F);
    });
  }

  [[nodiscard]] const Grid& steepness() const { return steepness_; }

 private:
  Grid& input(ValleyInput which) { return inputs_[static_cast<size_t>(which)]; }
  [[nodiscard, gnu::always_inline]] float aboveFloor(float height) const {
    return easedBetween(0, 0.5F, height - level_.floor);
  }

  std::vector<Grid>& inputs_;
  const ValleyLevel level_;
  const int side_ = inputs_[0].side;
  Grid& discharge_ = inputs_[kValleyDischarge];
  Grid& wear_ = inputs_[kValleyWear];
  Grid& sediment_ = inputs_[kValleySediment];
  Grid& base_ = input(ValleyInput::ground);
  const Grid& hardness_ = input(ValleyInput::hardness);
  const Grid& rain_ = input(ValleyInput::rain);
  const Grid& protect_ = input(ValleyInput::protect);
  const Grid& roughness_ = input(ValleyInput::roughness);
  const Grid& patches_ = input(ValleyInput::patches);
  Grid ground_{side_};
  /// The ground before this level's water ran over it.
  Grid start_{side_};
  /// 0 where the ground is protected or dry, and only streams from elsewhere may change it.
  Grid open_{side_};
  Grid steepness_{side_};
  Grid bumps_{side_};
  Grid erodibility_{side_};
  /// Each pass uses these as it likes.
  Grid flow_{side_};
  Grid loss_{side_};
  Grid scratch_{side_};
  Runoff runoff_{side_};
};

}  // namespace

Steps erodeValleys(TileRun& run, ValleyLevel level, int reach) {
  ValleyTile tile(run.inputs, level);
  tile.refine();
  co_yield 0;
  tile.prepare();
  for (int step = 0; step < level.steps; ++step) {
    co_yield 0;
    tile.incise();
    co_yield 0;
    tile.rebound();
    if (step == 0) tile.removeBumps();
    if (level.steps > 3) tile.breach();
  }
  co_yield 0;
  tile.gatherWater();
  co_yield 0;
  tile.deposit();
  co_yield 0;
  tile.finish();
  for (int layer = 0; layer < kValleyLayers; ++layer) {
    run.result.grids.push_back(fadedTile(run.inputs[layer], reach, kValleyOverlap));
  }
  if (level.givesSteepness != 0) run.result.grids.push_back(fadedTile(tile.steepness(), reach, kValleyOverlap));
}

}  // namespace esker
