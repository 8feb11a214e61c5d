/**
 * GLSL that the programs share. Space is in map widths, with x east, y up and z south, measured from an origin near
 * the camera. That origin moves in steps of 8, so noise stays put as long as it repeats a whole number of times in 8.
 */
export const prelude = /* glsl */ `
precision highp float;
precision highp int;
precision highp sampler2D;
uniform mat4 uViewProjection;
uniform vec3 uEye, uSun, uSunLight, uZenith, uHorizon, uGlow;
// The heights of the sea and of the block's underside, and what a height of 1 comes to.
uniform float uSea, uBase, uHeightScale;
// Fractal Perlin noise with clumps, and chipped rock with a shade for each chip. See gl/grain.ts.
uniform sampler2D uNoise, uCrags;
`;

export const lighting = /* glsl */ `
// Where haze begins, its density, and where it hides everything.
uniform vec3 uHaze;
// The sky is tilted down by this much: into view behind a block, and else to where the land fades.
uniform float uSkyTilt;
// Baked by the terrain and by placed objects. r: sunlight; g: skylight. Areas are x, z and 1 / side.
uniform sampler2D uLight, uShade, uFarLight;
uniform vec3 uLightArea, uShadeArea, uFarLightArea;
// The block's centre and half side, which is 0 in open land, and its height.
uniform vec4 uBlock;
// The centre of a backdrop and 1 / its radius, which is 0 without one.
uniform vec3 uRim;
// Mist's density, the height above which it thins, how quickly, and how far the eye is clear of it.
uniform vec4 uMist;
// 1 without air.
uniform float uVacuum;

vec2 bakedLight(vec3 p) {
  vec2 at = (p.xz - uLightArea.xy) * uLightArea.z, light = textureLod(uLight, at, 0.).rg;
  if (uRim.z == 0.) return light;
  vec2 far = textureLod(uFarLight, (p.xz - uFarLightArea.xy) * uFarLightArea.z, 0.).rg;
  return mix(light, far, smoothstep(.46, .5, max(abs(at.x - .5), abs(at.y - .5))));
}

// How much of the sun and of the sky a point sees is the product of these two. See gather/shaders.ts.
// gatheredLight takes derivatives, so it belongs in a fragment shader, outside any branch.
#ifdef GATHERED
vec2 terrainLight(vec3 p) {
  return vec2(1., .35 + .65 * bakedLight(p).y);
}
vec2 gatheredLight(vec3 p);
#else
#define terrainLight bakedLight
#define gatheredLight(p) vec2(1.)
#endif

vec3 linear(vec3 srgb) {
  return srgb * (srgb * (srgb * .305 + .682) + .013);
}

vec3 sky(vec3 ray) {
  if (uVacuum > 0.) return vec3(.0006, .0007, .001);
  float low = 1. - clamp(ray.y, 0., 1.);
  low *= low;
  float glow = dot(ray, uSun) * .5 + .5;
  glow *= glow;
  glow *= glow;
  low *= low;
  low *= .35 + .65 * low * low;
  return mix(uZenith, uHorizon, low) + uGlow * low * (.1 + glow) + uSunLight * glow * (.02 + .09 * glow * glow);
}

// The light that reaches a matt surface, given how much of the sun and of the sky it sees.
vec3 illuminate(vec3 normal, vec2 open) {
  // The sky is brightest on the sun's side, which keeps relief readable in shadow.
  vec3 fromSky = mix(uHorizon, uZenith, .45) * (.46 + .42 * normal.y + .2 * dot(normal.xz, uSun.xz));
  vec3 bounced = uSunLight * vec3(.11, .105, .07) * (.75 - .6 * normal.y) * (.4 + uSun.y);
  return uSunLight * max(dot(normal, uSun), 0.) * open.x * (.75 + .25 * open.y) + (fromSky + bounced) * open.y;
}

float hidden(vec3 p) {
  return smoothstep(.6, 1., max(distance(p, uEye) / uHaze.z, distance(p.xz, uRim.xy) * uRim.z));
}

vec3 tilted(vec3 ray) {
  return normalize(ray + vec3(0., uSkyTilt, 0.));
}

// The light of a low sun that the air throws forward, along a ray.
vec3 forwardGlow(vec3 ray) {
  float toward = dot(ray, uSun) * .5 + .5;
  toward *= toward;
  return uGlow * toward * toward;
}

// As airTo, for the mist. It is even up to a height and thins exponentially above, which integrates exactly.
vec4 mistTo(vec3 p, float lost) {
  vec3 from = uEye;
  if (uBlock.z > 0.) {
    vec2 way = uEye.xz - p.xz, exits = (uBlock.z - sign(way) * (p.xz - uBlock.xy)) / max(abs(way), 1e-6);
    from = mix(p, uEye, clamp(min(exits.x, exits.y), 0., 1.));
  }
  // Banks and wisps are a pattern on the ground, which only passes from above.
  float patterned = uMist.w * (1. - lost);
  float banks = textureLod(uNoise, p.xz * .75, 1.).r + textureLod(uNoise, p.zx * 2.625, 1.).r * .35 - .675;
  vec2 heights = (vec2(from.y, p.y) - uMist.y) * uMist.z - banks * 4. * patterned;
  vec2 thin = exp(-max(heights, 0.)), below = min(heights, 0.) - thin;
  float mean = abs(heights.x - heights.y) > .01 ? (below.x - below.y) / (heights.x - heights.y) : thin.y;
  float clear = exp(-uMist.x * mean * distance(from, p));
  float lit = mix(.7, .25 + .75 * bakedLight(p).x, patterned * .8);
  vec3 color = mix(uHorizon, uZenith, .25) * .72 + (uSunLight * (.1 + .22 * uSun.y) + forwardGlow(normalize(p - uEye)) * .7) * lit;
  return vec4(color * (1. - clear), clear);
}

// From within the mist, it veils the low sky too.
vec3 skyBehindMist(vec3 color, vec3 ray) {
  if (uMist.x == 0. || uBlock.z > 0.) return color;
  vec4 mist = mistTo(uEye + ray * 2., 1.);
  return mix(color * mist.a + mist.rgb, color, uMist.w);
}

// The light that the air adds on the way from a point to the eye, and the share that it lets through.
vec4 airTo(vec3 p) {
  float clear = 1. / (1. + max(distance(p, uEye) - uHaze.x, 0.) * uHaze.y * (1. - uVacuum)), lost = hidden(p);
  // Thin haze is bluer than the horizon.
  vec3 ray = normalize(p - uEye);
  vec4 air = vec4((mix(uHorizon, uZenith, .55) + forwardGlow(ray) * .45) * (1. - clear), clear);
  if (uMist.x > 0.) {
    vec4 mist = mistTo(p, lost);
    air = vec4(air.rgb * mix(mist.a, 1., uMist.w) + mist.rgb * mix(1., clear, uMist.w), air.a * mist.a);
  }
  if (lost > 0.) air = mix(air, vec4(skyBehindMist(sky(tilted(ray)), ray), 0.), lost);
  return air;
}

vec3 haze(vec3 color, vec3 p) {
  vec4 air = airTo(p);
  return color * air.a + air.rgb;
}

// A filmic curve (Narkowicz's fit of ACES), less the saturation that it adds, then display gamma.
vec3 toneMap(vec3 color) {
  color = mix(color, vec3(dot(color, vec3(.25, .6, .15))), .13) * .72;
  color = color * (2.51 * color + .085) / (color * (2.43 * color + .59) + .14);
  vec3 root = sqrt(clamp(color, 0., 1.));
  return mix(root, sqrt(root), .16);
}
`;

export const water = /* glsl */ `
// Amplitude, repeats of the noise across the map, and time.
uniform vec3 uWaves;

// The colour of a body of water seen down to a depth, as a height, over a bed.
vec3 throughWater(vec3 bed, vec3 deep, float depth) {
  vec3 passed = exp(-depth * vec3(150., 46., 34.));
  vec3 body = mix(deep * .55, deep * .5 + vec3(.0, .11, .1), exp(-depth * 22.));
  return mix(body, bed, passed);
}
`;
