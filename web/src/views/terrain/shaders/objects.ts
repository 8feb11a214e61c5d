import { lighting, prelude } from "./common.ts";

/**
 * Each GL instance is a bundle of copies of the model, because software renderers pay a whole draw call an instance.
 * A copy reads its own two texels: position and size, then tint and rotation.
 */
export const instancing = /* glsl */ `
in vec3 position;
in float copy;
uniform sampler2D uInstances;
// x and z of the batch's corner, how many objects to draw, and the copies in a bundle.
uniform vec4 uBatch;
// A ball whose objects are drawn apart, with finer models.
uniform vec4 uHole;
// Objects shrink away toward this distance.
uniform float uObjectReach;

void readInstance(out vec4 place, out vec4 look) {
  int index = gl_InstanceID * int(uBatch.w) + int(copy), last = int(uBatch.z) - 1;
  int texel = min(index, last) * 2, width = textureSize(uInstances, 0).x;
  place = texelFetch(uInstances, ivec2(texel % width, texel / width), 0);
  look = texelFetch(uInstances, ivec2(texel % width + 1, texel / width), 0);
  place.xz += uBatch.xy;
  if (index > last) place.w = 0.;
}

float shownSize(vec4 place) {
  return place.w * step(uHole.w, distance(place.xyz, uHole.xyz)) * smoothstep(1., .8, distance(place.xz, uEye.xz) / uObjectReach);
}
`;

const objectVertex = /* glsl */ `${prelude}${lighting}${instancing}
in vec3 normal, color;
out vec3 vPlace, vLit, vUnlit;
out vec2 vGrain;
void main() {
  vec4 place, look;
  readInstance(place, look);
  mat2 turn = mat2(cos(look.w), -sin(look.w), sin(look.w), cos(look.w));
  vec3 p = position, n = normal;
  p.xz = turn * p.xz;
  n.xz = turn * n.xz;
  vPlace = place.xyz + p * shownSize(place);
  vPlace.y = max(vPlace.y, uBase);
  vGrain = (position.xz + position.y * vec2(.8, -.6)) * .3 + look.w;
  vec2 open = terrainLight(place.xyz);
  vec4 air = airTo(vPlace);
  vec3 albedo = linear(color) * look.rgb * air.a;
  vUnlit = albedo * illuminate(n, vec2(0., open.y)) + air.rgb;
  // Foliage lets some sun through to its far side.
  vLit = vUnlit + albedo * uSunLight * open.x * (max(dot(n, uSun), 0.) + .07);
  gl_Position = uViewProjection * vec4(vPlace, 1.);
}`;

const objectFragment = /* glsl */ `${prelude}${lighting}
// 1 for what lies flat, and so takes the shadows of other objects.
uniform float uShaded;
in vec3 vPlace, vLit, vUnlit;
in vec2 vGrain;
out vec4 pixel;
void main() {
  // The sun on leaves and stone is dappled.
  vec2 open = uShaded > 0. ? texture(uShade, (vPlace.xz - uShadeArea.xy) * uShadeArea.z).rg
    : vec2(.05, .6) + texture(uNoise, vGrain).a * vec2(1.7, .8);
  vec2 reached = gatheredLight(vPlace);
  vec3 color = vUnlit * mix(open.y, 1., open.x) * reached.y + (vLit - vUnlit) * open.x * reached.x;
  pixel = vec4(toneMap(color), 1.);
}`;

/** Lays each object's shadow on a map of the ground, as a soft streak away from the sun. */
const casterVertex = /* glsl */ `${prelude}${instancing}
uniform vec3 uShadeArea;
// The model's radius for a height of 1, and how much it narrows toward its top.
uniform vec2 uOutline;
out vec3 vShadow;
void main() {
  vec4 place, look;
  readInstance(place, look);
  float flatness = max(length(uSun.xz), 1e-4);
  vec2 away = -uSun.xz / flatness;
  float reach = min(flatness / uSun.y, 3.) / uOutline.x * .85;
  vShadow = vec3(position.x * 1.6, mix(-1.6, reach + 1.6, position.y * .5 + .5), reach);
  vec2 p = place.xz + (vec2(away.y, -away.x) * vShadow.x + away * vShadow.y) * place.w * uOutline.x;
  gl_Position = vec4((p - uShadeArea.xy) * uShadeArea.z * 2. - 1., 0., 1.);
}`;

const casterFragment = /* glsl */ `${prelude}
uniform vec2 uOutline;
in vec3 vShadow;
out vec4 pixel;
void main() {
  float along = clamp(vShadow.y, 0., vShadow.z);
  float radius = 1. - uOutline.y * along / max(vShadow.z, 1e-3);
  float sunlight = smoothstep(radius * .6, radius * 1.2, length(vec2(vShadow.x, vShadow.y - along)));
  pixel = vec4(.12 + .88 * sunlight, .6 + .4 * smoothstep(.4, 1.6, length(vShadow.xy)), 1., 1.);
}`;

export const object = { vertexShader: objectVertex, fragmentShader: objectFragment };
export const caster = { vertexShader: casterVertex, fragmentShader: casterFragment };
