/** The programs of the close-up: ground, objects, and the cover that is scattered over the ground. */
import { DoubleSide } from "three";
import type { Source } from "../gl/gl-context.ts";
import { lighting, prelude } from "../shaders/common.ts";
import { groundWith } from "../shaders/ground.ts";
import { materials } from "../shaders/materials.ts";
import { instancing } from "../shaders/objects.ts";
import { sprigAt } from "./foliage.ts";
import { groundDetail, waterDetail } from "./ground-detail.ts";
import { finishes } from "./mesh.ts";

const defines = Object.entries(finishes)
  .map(([name, number]) => `#define ${name.toUpperCase()} ${number}.\n`)
  .join("");

/** `vLocal` is in metres from the thing's foot, and `vFinish` holds two coordinates, the finish and the size. */
const varyings = (way: "in" | "out"): string => /* glsl */ `${defines}
${way} vec3 vPlace, vLocal, vNormal, vColor;
${way} vec4 vFinish, vAir;
${way} vec2 vOpen;
flat ${way} vec3 vPetal;
`;

const objectVertex = /* glsl */ `${prelude}${lighting}${instancing}${varyings("out")}
in vec3 normal, color, surface;
// How far copies differ in shape.
uniform float uMetres, uVariety;
void main() {
  vec4 place, look;
  readInstance(place, look);
  vec4 dice = (fract(look.w * vec4(37.1, 91.7, 53.3, 71.9)) - .5) * uVariety;
  mat2 turn = mat2(cos(look.w), -sin(look.w), sin(look.w), cos(look.w));
  vec3 p = position, n = normal;
  p.xz *= 1. + dice.x * .4 + dice.y * vec2(.2, -.2) + sin(p.y * 9. + dice.z * 20. + p.zx * 8.) * .12 * uVariety;
  p.x += p.y * dice.w * .12;
  p.xz = turn * p.xz;
  n.xz = turn * n.xz;
  vPlace = place.xyz + p * shownSize(place);
  vPlace.y = max(vPlace.y, uBase);
  vLocal = p * place.w * uMetres + dice.xyz * 40.;
  vNormal = n;
  vColor = linear(color) * look.rgb;
  vPetal = vec3(0.);
  vFinish = vec4(surface, place.w * uMetres);
  // What stands on the ground gets less sky toward its foot.
  vOpen = terrainLight(mix(place.xyz, vPlace, uVariety)) * vec2(1., mix(1., clamp(.65 + position.y * 1.2, .5, 1.), uVariety));
  vAir = airTo(vPlace);
  gl_Position = uViewProjection * vec4(vPlace, 1.);
}`;

/** Stands a tuft or a stone in each cell of a tile of a chunk, where the ground's material calls for one. */
const coverVertex = /* glsl */ `${prelude}${lighting}${varyings("out")}
in vec3 position, normal, color, surface;
in float copy;
uniform sampler2D uHeights, uRelief;
uniform vec4 uChunk;
// The tile's first column and row, its cells across, and the chunk's.
uniform vec4 uTile;
// The chunk's first column and row in the world, a size in metres, and the distance at which the cover has shrunk away.
uniform vec4 uCover;
uniform vec3 uWaves;
vec2 vSample;
#define COVER
${materials(groundDetail)}
vec4 diceAt(vec2 cell) {
  uvec2 at = uvec2(cell);
  uint bits = at.x * 0x2c1b3c6du ^ (at.y + uint(uCover.z * 999.)) * 0x297a2d39u;
  bits = (bits ^ bits >> 15) * 0x85ebca6bu;
  bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
  return vec4(uvec4(bits ^ bits >> 16) >> uvec4(0, 8, 16, 24) & 255u) / 256.;
}

float heightAt(vec2 at) {
  ivec2 i = ivec2(at);
  vec2 west = vec2(texelFetch(uHeights, i, 0).r, texelFetch(uHeights, i + ivec2(0, 1), 0).r);
  vec2 east = vec2(texelFetch(uHeights, i + ivec2(1, 0), 0).r, texelFetch(uHeights, i + 1, 0).r);
  vec2 rows = mix(west, east, fract(at.x));
  return mix(rows.x, rows.y, fract(at.y)) * uHeightScale;
}

void main() {
  gl_Position = vec4(0., 0., 2., 1.);
  int index = int(copy), across = int(uTile.z);
  if (index >= across * across) return;
  vec2 cell = uTile.xy + vec2(index % across, index / across);
  vec4 dice = diceAt(cell + uCover.xy), more = fract(dice.wzxy * 17.3 + dice * 5.7);
  vec2 within = (cell + dice.xy) / uTile.w;
  float samples = float(textureSize(uHeights, 0).x);
  vec2 at = 1. + within * (samples - 3.);
  vSample = (at + .5) / samples;
  vPlace = vec3(uChunk.x + within.x * uChunk.z, heightAt(at), uChunk.y + within.y * uChunk.z);
  float size = uCover.z * clamp((1. - distance(vPlace, uEye) / uCover.w) * 3. - more.x * .6, 0., 1.);
  vec4 relief = textureLod(uRelief, vSample, 0.);
  vec4 a = textureLod(uMaterialsA, vSample, 0.), b = textureLod(uMaterialsB, vSample, 0.);
  // Most cells stay empty, and are told so before the costly part.
  float atMost = surface.z == LEAF ? (a.z + a.w) * 4. : (b.x + b.y) * 3. + b.w * .5 + (a.z + a.w) * .03;
  if (size <= 0. || relief.b > 0. || dice.z >= atMost) return;

  vec3 ground = normalize(vec3(-relief.r, 1., -relief.g)), rough = ground;
  vec2 open = vec2(1.);
  footprint = .3;
  nearness = 1.;
  level = log2(footprint / uMetres) + 7.;
  vec3 albedo = weather(textureLod(uColors, vSample, 0.).rgb, a, rough, open);
  float clumps = lying(uNoise, 11.).r, green = shownA.z + shownA.w, chance;
  vec3 p = position, n = normal;
  mat2 turn = mat2(cos(dice.w * 6.28), -sin(dice.w * 6.28), sin(dice.w * 6.28), cos(dice.w * 6.28));
  p.xz = turn * p.xz;
  n.xz = turn * n.xz;
  vFinish = vec4(surface, 1.);
  vPetal = more.w < .5 ? vec3(.8, .8, .72) : more.w < .85 ? vec3(.8, .58, .04) : vec3(.3, .2, .6);
  if (surface.z == LEAF) {
    chance = (shownA.z * 1.3 + shownA.w * (.3 + clumps * 2.)) * smoothstep(.5, .7, ground.y) - (paved + shownA.y + shownB.z + shownB.w) * 3. - .1;
    // The sparser layers are wider, but hardly taller.
    p.y *= clamp(.62 + clumps * 1.3 + more.y * .35, .3, 1.1) * sqrt(.4 / uCover.z);
    p.xz += p.y * p.y * vec2(.16, .07) * sin(uWaves.z * 1.7 + clumps * 14.);
    p.y -= dot(p.xz, ground.xz) / ground.y;
    n = normalize(mix(ground, rough, .5) + (dice.zxy - .5) * .3);
    if (more.z < shownA.z * (lying(uNoise, 29.).r * .7 - .02)) vFinish.x += ${sprigAt("flowers", 0, 0)[0] - sprigAt("grass", 0, 0)[0]};
    // Some of it has dried at the tip.
    vColor = albedo * color * color * mix(vec3(1.), vec3(1.5, 1.15, 1.1), more.y * more.y * position.y);
  } else {
    chance = (shownB.x * .75 + shownB.y * .1 + shownB.w * .16 + green * .012) * (1. + clumps * 4.);
    chance *= smoothstep(.6, .75, ground.y) * step(paved, .01);
    p *= vec3(.8 + more.z * .5, .55 + more.w * .5, 1.) * (.3 + .7 * more.y * more.y * more.y);
    p.y -= dot(p.xz, ground.xz) / ground.y * .7;
    vColor = mix(albedo, vec3(.2, .19, .17), green) * (.62 + more.x * .5);
  }
  if (dice.z >= chance) return;
  vLocal = p * size + dice.xyz * 9.;
  vNormal = n;
  vOpen = terrainLight(vPlace) * textureLod(uShade, (vPlace.xz - uShadeArea.xy) * uShadeArea.z, 0.).rg;
  vOpen.y *= min(.6 + position.y, 1.);
  vPlace += p * size / uMetres;
  vAir = airTo(vPlace);
  gl_Position = uViewProjection * vec4(vPlace, 1.);
}`;

const finishFragment = /* glsl */ `${prelude}${lighting}${varyings("in")}
uniform sampler2D uFoliage, uBlocks;
out vec4 pixel;

// The side of a pixel, in metres.
float footprint;

vec4 tiled(sampler2D grain, vec2 p, float side) {
  return textureLod(grain, p / side, log2(footprint * 200. / side)) - .5;
}

// The shade of stones or tiles of a size, laid in courses.
float courses(vec2 p, vec2 size) {
  p /= size;
  p.x += fract(floor(p.y) * .38);
  vec2 edge = (.5 - abs(fract(p) - .5)) * size;
  float joint = smoothstep(.035 + footprint, .005, min(edge.x, edge.y)) * .035 / (.035 + footprint);
  float own = fract(dot(floor(p), floor(p.yx) * .1371 + vec2(.37, .713))) - .5;
  return 1. + own * .45 * smoothstep(size.x, size.y * .3, footprint) - joint * .6;
}

void main() {
  vec2 open = vOpen * gatheredLight(vPlace), spread = fwidth(vFinish.xy) * vec2(textureSize(uFoliage, 0));
  footprint = max(length(fwidth(vLocal)) * .5, 1e-4);
  float finish = floor(vFinish.z + .5), through = 0.;
  vec3 albedo = vColor, normal = normalize(vNormal);
  if (finish == LEAF) {
    float level = clamp(log2(spread.x * spread.y) * .5 - .7, 0., 4.5);
    vec3 leaf = textureLod(uFoliage, vFinish.xy, level).rgb;
    // Averaging thins the cover, which would strip far trees bare.
    if (leaf.b < .5 - level * .055) discard;
    albedo = mix(albedo * (.3 + 1.3 * leaf.r / leaf.b), vPetal, leaf.g / leaf.b);
    // Leaves glow with the sun behind them.
    through = .05 + .3 * pow(max(dot(normalize(vPlace - uEye), uSun), 0.), 3.);
  } else if (finish == STONE) {
    vec3 facing = abs(normal);
    vec3 across = facing.x > max(facing.y, facing.z) ? vec3(0., 0., 1.) : vec3(1., 0., 0.);
    vec3 along = facing.y > max(facing.x, facing.z) ? vec3(0., 0., 1.) : vec3(0., 1., 0.);
    vec2 p = vec2(dot(vLocal, across), dot(vLocal, along));
    vec4 grain = tiled(uBlocks, p, 9.) * .7 + tiled(uCrags, p, 1.7) * .6;
    normal = normalize(normal - (across * grain.g + along * grain.b) * .9);
    float lichen = tiled(uNoise, p, 3.1).r;
    albedo *= 1. + grain.a * 1.1 + lichen * vec3(.5, .5, .3);
  } else if (finish == BARK) {
    vec4 grain = tiled(uCrags, vec2(vFinish.x * 2., vFinish.y * vFinish.w * .22), 1.);
    albedo *= 1. + grain.a * 1.2 - grain.r * 1.2;
  } else if (finish == RIBS) {
    albedo *= 1. + .35 * sin(vFinish.x * 87.96) * smoothstep(.15, .03, footprint);
  } else {
    vec2 p = vFinish.xy * vFinish.w;
    albedo *= 1. + tiled(uNoise, p * vec2(1., .4), 7.).r * (finish == PLAIN ? .25 : .7);
    if (finish == MASONRY) albedo *= courses(p, vec2(.62, .3)) + tiled(uCrags, p, 1.9).a * .4;
    if (finish == TILES) albedo *= courses(p, vec2(.26, .34));
  }
  vec3 color = albedo * (illuminate(normal, open) + uSunLight * vec3(1., 1., .5) * open.x * through);
  pixel = vec4(toneMap(color * vAir.a + vAir.rgb), 1.);
}`;

export const closeGround: Source = groundWith(groundDetail + waterDetail);
export const closeObject: Source = { vertexShader: objectVertex, fragmentShader: finishFragment, side: DoubleSide };
export const cover: Source = { ...closeObject, vertexShader: coverVertex };
