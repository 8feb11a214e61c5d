/**
 * What each of the core's materials does to the colour map and to the normal. Part of the ground's fragment shader.
 * `detail` is the close-up's GLSL, or nothing.
 */
export const materials = (detail: string): string => /* glsl */ `
// From the core: the colour map; water, sand, grass, forest; rock, cliff, snow, dirt.
uniform sampler2D uColors, uMaterialsA, uMaterialsB;
// Each material's typical colour, a column each, whose alpha says whether any biome has it.
uniform mat4 uSwatchesA, uSwatchesB;
// The map's side.
uniform float uMetres;

// The mip level of grain that repeats once a map. Named outright, so that lookups may sit in branches.
float level;

vec4 grainAt(sampler2D grain, vec2 p, float repeats) {
  return textureLod(grain, p * repeats, level + log2(repeats)) - .5;
}

vec4 noise(vec2 p, float repeats) {
  return grainAt(uNoise, p, repeats);
}

// Grain projected along all three axes, so that it keeps its size on a cliff. Gives its two patterns, adds to bump.
vec2 triplanar(sampler2D grain, float repeats, vec3 share, inout vec3 bump) {
  vec4 x = vec4(0.), y = grainAt(grain, vPlace.xz, repeats), z = x;
  if (share.x > 0.) x = grainAt(grain, vPlace.zy, repeats);
  if (share.z > 0.) z = grainAt(grain, vPlace.xy + .37, repeats);
  share *= inversesqrt(dot(share, share));
  bump += share.x * vec3(0., x.b, x.g) + share.y * vec3(y.g, 0., y.b) + share.z * vec3(z.g, z.b, 0.);
  return share.x * x.ra + share.y * y.ra + share.z * z.ra;
}

${detail}
// Where materials mix, each wins where its own grain stands highest, so that borders are ragged rather than blurred.
void interlock(inout vec3 mapped, inout vec4 a, inout vec4 b, vec4 standsA, vec4 standsB) {
  float plain = max(1. - dot(a + b, vec4(1.)), 0.);
  vec4 wonA = a * a * exp(standsA) * vec4(0., 1., 1., 1.), wonB = b * b * exp(standsB);
  float scale = max(1. - a.x - plain, 0.) / max(dot(wonA + wonB, vec4(1.)), 1e-9);
  wonA = vec4(a.x, wonA.yzw * scale);
  wonB *= scale;
  mapped = clamp(mapped + (uSwatchesA * (wonA - a) + uSwatchesB * (wonB - b)).rgb, mapped * .4, vec3(1.));
  a = wonA;
  b = wonB;
}

// Gives the ground's linear colour, roughens its normal, and takes some sky from its crevices.
vec3 weather(vec3 mapped, vec4 a, inout vec3 normal, inout vec2 open) {
  vec4 b = textureLod(uMaterialsB, vSample, 0.);
  vec3 share = max(normal * normal - .16, 0.);
  share *= share;
  share /= share.x + share.y + share.z;
  vec3 bump = vec3(0.), chips = vec3(0.);
  vec2 coarse = triplanar(uNoise, 9., share, bump), fine = triplanar(uNoise, 53., share, bump), crag = vec2(0.);
  float patches = noise(vPlace.zx, 1.625).r, strata = 0.;
  if (b.x + b.y + b.z + b.w > 0.) {
    crag = triplanar(uCrags, 7., share, chips);
    crag += triplanar(uCrags, 31., share, chips) * .7;
    strata = noise(vec2(patches * .008, vPlace.y + patches * .014 + crag.x * .002), 5.).b * (1. - share.y);
  }
  float grain = coarse.x + fine.x * .8;
  vec4 standsA = vec4(0., -grain * 3., fine.y * 2., coarse.y * 4. + grain * 6.);
  vec4 standsB = vec4(crag.xx * 8. + fine.x * 4., crag.y * 3. - grain * 3., crag.y * 6. + grain * 3.);
#ifdef CLOSE
  fray(share, a, b, standsA, standsB);
  // Magnified, this grain is a smudge, and finer grain takes over from it.
  fine.y *= 1. - .9 * nearness;
  crag.y *= 1. - .6 * nearness;
  chips *= 1. - .65 * nearness;
  bump *= 1. - .5 * nearness;
#endif
  interlock(mapped, a, b, standsA, standsB);

  float plain = max(1. - dot(a + b, vec4(1.)), 0.);
  bump *= dot(a, vec4(0., .15, .3, .6)) + dot(b, vec4(.45, .45, .2, .45)) + plain * .2;
  bump += chips * dot(b, vec4(1.4, 1.3, .25, .3));
  open.y *= 1. + (b.x + b.y) * min(crag.x, .1);

  vec3 tone = vec3(1.);
  tone += a.y * (grain * .22 + patches * .2);
  tone += a.z * (grain * .55 + fine.y * .3 + (patches + coarse.x * .7) * vec3(1.15, .5, .45) - vec3(.1, .17, .1));
  tone += a.w * (coarse.y * .5 + fine.y * .6 + grain * .5 + (patches + fine.x * .5) * vec3(1.1, .4, .2));
  tone += b.x * (grain * .5 + crag.x * .8 + crag.y * .7 + strata * .7 + patches * vec3(.6, .45, .25));
  tone += b.y * (grain * .35 + crag.x * .4 + crag.y * .35 + strata * vec3(1.4, 1.35, 1.2) + patches * .3);
  tone += b.z * (grain * .06 - .06);
  tone += (b.w + plain * .6) * (grain * .55 + patches * .45 + strata * .6 + crag.y * .2);
  vec3 albedo = linear(mapped) * max(tone, .25);
#ifdef CLOSE
  decorate(a, b + vec4(0., 0., 0., plain), normal, share, albedo, bump, open);
#endif
  normal = normalize(normal - bump + normal * dot(bump, normal));
  return albedo;
}
`;
