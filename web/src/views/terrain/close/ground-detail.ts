/** What the ground's shader gains from close by. Sizes here are in metres, whatever the map's. */
export const groundDetail = /* glsl */ `
#define CLOSE
// See close-grain.ts. The road is 1 on its middle line, and a half at its edge.
uniform sampler2D uBlocks, uStones, uTurf, uRoad;
// Where all of this has faded out, in map widths.
uniform float uCloseReach;
// The side of a pixel on the ground; how much of the detail shows; how much of the place is road.
float footprint, nearness, paved;
// The materials that won the place.
vec4 shownA, shownB;

// Takes the area of a pixel. Its longer side would smear ground that is seen at a grazing angle.
void approach(float area) {
  footprint = max(sqrt(area) * uMetres, 1e-3);
  nearness = 1. - smoothstep(.5, 1., distance(vPlace, uEye) / uCloseReach);
}

float shows(float size) {
  return 1. - smoothstep(.15, .6, footprint / size);
}

vec4 tiled(sampler2D grain, vec2 p, float side) {
  return textureLod(grain, p * (uMetres / side), log2(footprint * 220. / side)) - .5;
}

// On the ground as seen from above, askew so that no two sizes repeat together.
vec4 lying(sampler2D grain, float side) {
  vec2 way = vec2(cos(side), sin(side));
  mat2 turn = mat2(way, -way.y, way.x);
  vec4 found = tiled(grain, turn * vPlace.xz, side);
  found.gb = found.gb * turn;
  return found;
}

// On any slope. Rock breaks along its beds, so the grain is wider than it is tall.
vec2 standing(sampler2D grain, float side, vec3 share, vec3 p, inout vec3 bump) {
  vec4 x = vec4(0.), y = x, z = x;
  if (share.x > .02) x = tiled(grain, p.zy * vec2(1., 1.5), side);
  if (share.y > .02) y = lying(grain, side);
  if (share.z > .02) z = tiled(grain, p.xy * vec2(1., 1.5) + .37, side);
  bump += share.x * vec3(0., x.b, x.g) + share.y * vec3(y.g, 0., y.b) + share.z * vec3(z.g, z.b, 0.);
  return share.x * x.ra + share.y * y.ra + share.z * z.ra;
}

// Makes the borders between materials ragged down to a hand's width.
void fray(vec3 share, inout vec4 a, inout vec4 b, inout vec4 standsA, inout vec4 standsB) {
  vec3 unused = vec3(0.);
  float fine = standing(uNoise, 13., share, vPlace, unused).x + standing(uNoise, 2.3, share, vPlace, unused).x * .7;
  standsA += nearness * fine * vec4(0., -5., 5., 0.);
  standsB += nearness * fine * vec4(-4., -6., 4., -2.);
  // Squared, so that the winner takes more: from close by no ground is half grass and half rock.
  standsA += nearness * .6 * (standsA + log(a * a + 1e-6));
  standsB += nearness * .6 * (standsB + log(b * b + 1e-6));
}

// Hard beds stand out as ledges, lit on top and undercut below. Gives their shade.
float beds(float age, float along, float side, inout vec3 bump) {
  float gap = max(side * .005, footprint * .7) / uMetres;
  float over = tiled(uCrags, vec2(along, age + gap), side).a, under = tiled(uCrags, vec2(along, age - gap), side).a;
  float ledge = clamp((under - over) * 4., -1., 1.);
  bump.y -= ledge * .55;
  return (over + under) * .55 + min(ledge, 0.) * .5;
}

// Broken faces and beds. Gives their shade, and their height for the sky's light.
vec2 bedrock(vec3 share, float steep, out vec3 bump) {
  bump = vec3(0.);
  float fold = lying(uNoise, 310.).r;
  vec3 p = vPlace + vec3(0., fold * 9. / uMetres + vPlace.x * .07, 0.);
  vec2 large = standing(uBlocks, 110., share, p, bump), small = standing(uBlocks, 23., share, p, bump);
  bump *= 1.25;
  if (footprint < .25) small += standing(uBlocks, 4.3, share, p, bump) * .6;
  if (footprint < .06) small.y += standing(uCrags, .9, share, p, bump).y * .5;
  float shade = large.y * .9 + small.y;
  if (steep > .5) {
    float age = p.y + (large.x * 1.3 + small.x * .3) / uMetres, along = (p.x + p.z) * .035;
    float bedded = smoothstep(.5, 1.1, steep) * clamp(.75 + large.x + fold, .2, 1.);
    vec3 ledges = vec3(0.);
    shade += (beds(age, along, 83., ledges) + beds(age, along, 17., ledges) * .4) * bedded;
    bump += ledges * bedded;
    // Water stains the face below each ledge.
    shade += tiled(uNoise, vec2(p.x + p.z, p.y * .08), 19.).r * .5 * bedded;
  }
  return vec2(shade, large.x + small.x);
}

// Ripples that run across the wind, gentle on its side and steep in the lee.
vec2 ripples(float gap, float wander) {
  vec2 wind = vec2(.94, .34);
  float phase = (dot(vPlace.xz, wind) * uMetres / gap + wander) * 6.2832;
  return wind * cos(phase + .6 * cos(phase)) * shows(gap * .7);
}

void decorate(vec4 a, vec4 b, vec3 normal, vec3 share, inout vec3 albedo, inout vec3 bump, inout vec2 open) {
  shownA = a;
  shownB = b;
  paved = 0.;
  if (nearness <= 0.) return;
  vec4 broad = lying(uNoise, 37.), lumps = lying(uNoise, 6.1), fine = lying(uNoise, .83);
  float steep = length(normal.xz) / normal.y, rock = b.x + b.y, green = a.z + a.w, hollows = 0.;
  vec3 tone = vec3(0.), faces = vec3(0.), color = albedo;
  vec2 tilt = vec2(0.);

  // Rock that lies gently enough is buried in its own scree, and so is the foot of a cliff.
  float bare = smoothstep(.65, .95, steep + b.y * .25 + broad.r * .9 + lumps.r * .4);
  float solid = rock * bare + b.w * smoothstep(.8, 1.3, steep) * .7, scree = rock * (1. - bare);
  float across = (1. - textureLod(uRoad, vSample, 0.).r) * 2.;
  paved = smoothstep(1.1, .9, across + lumps.r * .3 + fine.r * .3) * nearness;
  float wild = 1. - paved;
  tone += wild * green * (fine.r * .35 + lumps.r * vec3(.6, .4, .2) + broad.r * vec3(.6, .25, .1));
// Grass and stones need only the ground's broad colour.
#ifndef COVER
  if (solid > .02) {
    vec2 face = bedrock(share, steep, faces);
    faces *= solid;
    tone += solid * (face.x + lumps.r * vec3(.3, .2, .05));
    hollows += solid * min(face.y, .1);
  }
  if (scree + b.w + paved > .02) {
    vec4 large = lying(uStones, 19.), small = lying(uStones, 3.7);
    float onTop = smoothstep(.02, .12, large.r), strewn = smoothstep(.14, .24, small.r + broad.r * .3 + lumps.r * .2);
    vec4 heap = mix(small + large * .3, large + fine * .3, onTop);
    tone += scree * heap.a * 1.3 + b.w * strewn * small.a * 1.1;
    tilt += scree * heap.gb * 1.3 + b.w * strewn * small.gb;
    hollows += scree * min(heap.r, .1);
    if (paved > 0.) {
      // Wheels wear two smooth tracks, and push the gravel aside.
      float track = smoothstep(.3, .06, abs(across - .4 + broad.r * .12)) * (.8 + lumps.r);
      vec4 gravel = lying(uStones, 1.9) * (1. - .7 * track);
      vec3 surfacing = mix(vec3(.36, .31, .23), albedo * .8, smoothstep(.2, .6, b.w));
      color = mix(color, surfacing * (.74 + track * .3 + gravel.a * .9 + lumps.r * .25 + broad.r * .25), paved);
      tilt = mix(tilt, gravel.gb * .7, paved);
      tone *= 1. - paved;
    }
  }
  tone += wild * b.w * (lumps.r * .25 + fine.r * .3 + broad.r * .2);
  tilt += wild * b.w * (lumps.gb * .45 + fine.gb * .5 + broad.gb * .3);
  if (green > .02) {
    vec4 turf = lying(uTurf, 1.1), tussocks = lying(uTurf, 14.);
    tone += wild * green * (turf.a * .9 + tussocks.a * .3);
    tilt += wild * green * (lumps.gb * .4 + fine.gb * .4 + broad.gb * .35);
    // Darker clumps of coarse growth, or from a hundred metres a meadow would be felt.
    vec4 growth = lying(uNoise, 97.);
    float rank = smoothstep(.04, .3, growth.a * .6 + growth.r * .7 + broad.a * .5 + lumps.r * .3);
    tone += wild * green * (.08 - rank * vec3(.42, .3, .2));
    // A wood's colour is that of its crowns. Its floor is duller, and moss gives way to litter.
    float litter = a.w * wild * smoothstep(-.1, .2, lumps.r + broad.r + fine.r * .5) * shows(2.);
    color = mix(color, mix(vec3(.07, .09, .032), vec3(.082, .07, .036), litter), a.w * wild * (.45 + .3 * litter) * nearness);
  }
  if (a.y > .02) {
    // Sand that slides has no ripples.
    float settled = a.y * wild * smoothstep(.6, .35, steep) * clamp(.7 + broad.r * 2., .1, 1.);
    vec2 rippled = ripples(.21, lumps.r * 3. + fine.r * .25) * .24 + ripples(1.7, broad.r * 3. + lumps.r * .3) * .07;
    tilt += settled * rippled + a.y * (broad.gb * .1 + fine.gb * .08);
    tone += a.y * (lying(uTurf, .17).a * .25 + lumps.r * .12 + broad.r * .12 - settled * rippled.x * .45);
  }
  if (b.z > .02) {
    // The wind carves snow into long ridges.
    vec4 drift = tiled(uNoise, mat2(.35, -.4, .14, 1.) * vPlace.xz, 7.);
    tilt += b.z * (drift.gb * vec2(.45, .8) + broad.gb * .3 + fine.gb * .12);
    hollows += b.z * drift.r * .25;
    tone += b.z * (drift.r * vec3(.2, .16, .08) - .1);
  }
#endif
  albedo = color * max(1. + tone * nearness, .2);
  bump += (faces + vec3(tilt.x, 0., tilt.y)) * nearness;
  // From close by a shadow may fill the view, and an eye would open to it.
  open.y *= 1. + (hollows + .4 * (1. - open.x)) * nearness;
  shownB.xy = vec2(scree, solid);
}
`;

/** Small waves, the thin edge of the surf and streaks of white water. For the fragment shader only. */
export const waterDetail = /* glsl */ `
void ripple(float depth, float rapids, float coast, inout vec2 tilt, inout float foam, inout vec3 color) {
  vec2 drift = vec2(.21, .13) * uWaves.z / uMetres;
  vec4 waves = tiled(uNoise, vPlace.xz * vec2(1., 1.7) + drift, 17.), small = tiled(uNoise, vPlace.zx - drift, 2.9);
  tilt = tilt * (1. - .6 * nearness) + (waves.gb * .13 + small.bg * .12) * nearness;
  float edge = smoothstep(.16, .03, abs(depth - .14 + waves.r * .3) + small.r * .25 + small.a * .12) * coast * .55;
  float white = 0.;
  if (rapids > 0.) {
    // Drawn out down the fall, which height alone follows around every bend.
    vec3 p = vec3(vPlace.xz * .7, vPlace.y * .3 + uWaves.z * .6 / uMetres);
    float streaks = tiled(uNoise, vec2(p.x + p.z, p.y - p.z), 11.).r + tiled(uNoise, vec2(p.y + p.z, p.x), 2.3).r * .7;
    white = smoothstep(-.35, .35, streaks * 1.4 + rapids * .25 - .27) * min(rapids * 2., .8);
  }
  foam = mix(foam, max(mix(foam * .4, edge, shows(1.5)), white), nearness);
  color *= 1. + (waves.r * .2 + small.r * .12) * nearness;
}
`;
