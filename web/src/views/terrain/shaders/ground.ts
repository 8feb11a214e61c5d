import { lighting, prelude, water } from "./common.ts";
import { materials } from "./materials.ts";
import { waterSurface } from "./water.ts";

/** Lifts a flat grid to a chunk's heights. Vertices on its rim hang down, as skirts or as the block's walls. */
const placement = /* glsl */ `${prelude}${water}
// x, y: across the chunk; z: 1 at the bottom of the rim.
in vec3 position;
in vec2 outward;
// r: the ground; g: the ground or the water over it.
uniform sampler2D uHeights;
// x and z of the corner, the side, and the depth of the skirts.
uniform vec4 uChunk;
// Which of the west, north, east and south sides lie on the block's edge.
uniform vec4 uBorder;
out vec3 vPlace;

vec2 sampleAt() {
  return 1. + position.xy * float(textureSize(uHeights, 0).x - 3);
}

float onBorder() {
  return dot(uBorder, max(vec4(-outward, outward), 0.));
}

// Sets vPlace to the surface, and gives the height of the ground.
float place() {
  vec2 heights = texelFetch(uHeights, ivec2(sampleAt() + .5), 0).rg * uHeightScale;
  vec2 xz = uChunk.xy + position.xy * uChunk.z;
  float swell = textureLod(uNoise, xz * uWaves.y + uWaves.z * vec2(.013, .007), 3.).r * 4. - 2.;
  float room = heights.y > uSea + 1e-6 ? 0. : min(uWaves.x, (heights.y - heights.x) * .5);
  vPlace = vec3(xz.x, heights.y + swell * room, xz.y);
  return heights.x;
}
`;

const groundVertex = /* glsl */ `${placement}
out vec2 vSample;
void main() {
  place();
  float hangs = position.z * (1. - onBorder());
  vPlace.y = max(vPlace.y - hangs * uChunk.w, uBase);
  // Tucked under, or a skirt's end would show as a line on the wall.
  vPlace.xz += hangs * (.5 - position.xy) * uChunk.z * .04;
  vSample = (sampleAt() + .5) / float(textureSize(uHeights, 0).x);
  gl_Position = uViewProjection * vec4(vPlace, 1.);
}`;

/** `detail` is what the close-up adds, which then also defines CLOSE. */
const groundFragment = (detail: string): string => /* glsl */ `${prelude}${lighting}${water}
// r, g: slope east and south; b: depth of water, negative on land; a: 1 in rivers and lakes.
uniform sampler2D uRelief;
// 0 under a draped layer, whose colours must stay readable.
uniform float uNatural;
in vec3 vPlace;
in vec2 vSample;
out vec4 pixel;
${materials(detail)}${waterSurface}
void main() {
  vec4 relief = textureLod(uRelief, vSample, 0.);
  vec3 across = dFdx(vPlace), along = dFdy(vPlace);
  level = log2(max(dot(across, across) + dot(along, along), 1e-20)) * .5 + 6.4;
  // Water clears toward its edge, over a depth in metres that grows with the pixel.
  float metre = 1. / (uMetres * uHeightScale), clears = clamp(exp2(level - 6.9) * uMetres * .2, .2, 1.2) * metre;
  float wet = smoothstep(0., clamp(fwidth(relief.b), clears, relief.a > 0. ? 1.5 * metre : 9.), relief.b);
#ifdef CLOSE
  approach(length(cross(across, along)));
#endif
  vec2 open = terrainLight(vPlace) * gatheredLight(vPlace) * texture(uShade, (vPlace.xz - uShadeArea.xy) * uShadeArea.z).rg;

  vec3 normal = normalize(vec3(-relief.r, 1., -relief.g)), painted = textureLod(uColors, vSample, 0.).rgb;
  vec4 a = textureLod(uMaterialsA, vSample, 0.);
  vec3 mapped = linear(painted), albedo = mapped;
  if (wet < 1. && uNatural > 0.) albedo = weather(painted, a, normal, open);

  float damp = smoothstep(-.006, 0., relief.b);
  vec3 color = albedo * (1. - .25 * damp) * illuminate(normal, open);
  wet = max(wet, a.x * step(-1e5, uSea) * .85);
  if (wet > 0.) color = mix(color, shadeWater(mapped, a.x, relief, open), wet);
  color = toneMap(haze(color, vPlace));
  vec3 diagram = sqrt(mapped * (.22 + .75 * max(dot(normal, uSun), 0.) * open.x + .4 * open.y));
  pixel = vec4(mix(mix(color, diagram, .85), color, max(uNatural, hidden(vPlace))), 1.);
}`;

const wallVertex = /* glsl */ `${placement}
out vec2 vOutward, vTop;
void main() {
  float ground = place();
  vTop = vec2(ground, vPlace.y);
  vOutward = outward;
  vPlace.y = mix(vPlace.y, uBase, position.z * onBorder());
  gl_Position = uViewProjection * vec4(vPlace, 1.);
}`;

/** The block's cut sides: water, then soil, then folded beds of rock, on a dark plinth. */
const wallFragment = /* glsl */ `${prelude}${lighting}${water}
in vec3 vPlace;
in vec2 vOutward, vTop;
out vec4 pixel;
void main() {
  vec3 normal = vec3(vOutward.x, 0., vOutward.y);
  float along = vPlace.x + vPlace.z, under = vTop.x - vPlace.y, above = vPlace.y - uBase;
  float fold = textureLod(uNoise, vec2(along * .2, vPlace.y * .3), 3.).r - .5;
  vec4 grain = texture(uCrags, vec2(along, vPlace.y * 1.6) * 5.) - .5;
  float age = vPlace.y + fold * .07 + grain.r * .004;
  vec4 beds = texture(uCrags, vec2(along * .004, age * 2.2)) - .5;
  vec3 color = mix(vec3(.042, .04, .038), vec3(.135, .112, .085), smoothstep(-.25, .3, beds.a + beds.r * .4));
  color = mix(vec3(.05, .036, .024), color, smoothstep(.002, .005, under + grain.r * .005)) * (1. + grain.a * .45);
  float rocky = smoothstep(.0075, .0083, above);
  color = mix(vec3(.022, .024, .028), color, rocky);
  vec3 light = illuminate(normal, vec2(.75, 1.)) + uHorizon * .16;
  vec3 chipped = normalize(normal - vec3(normal.z * normal.z * grain.g, grain.b, normal.x * normal.x * grain.g) * rocky);
  color *= (illuminate(chipped, vec2(.75, 1.)) + uHorizon * .16) * (.7 + .3 * smoothstep(0., .05, above));

  float depth = (vTop.y - vPlace.y) / uHeightScale;
  vec3 sea = throughWater(vec3(.1, .36, .4), vec3(.015, .09, .19), depth * .5) * (light * .45 + uHorizon * .6);
  color = mix(color, sea, smoothstep(0., 4e-4, -under));
  pixel = vec4(toneMap(haze(color, vPlace)), 1.);
}`;

export const ground = { vertexShader: groundVertex, fragmentShader: groundFragment("") };
export const groundWith = (detail: string): typeof ground => ({ ...ground, fragmentShader: groundFragment(detail) });
export const wall = { vertexShader: wallVertex, fragmentShader: wallFragment };
