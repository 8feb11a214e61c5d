/** The programs of gathered light. Most are made from those of ordinary frames, so that both draw the same things. */
import { CustomBlending, DoubleSide } from "three";
import { type Draw, type Source, sources } from "../gl/gl-context.ts";
import { prelude } from "../shaders/common.ts";
import { screenVertex } from "../shaders/sky.ts";

/** From a light's space to its map. See light-view.ts. */
const warp = /* glsl */ `
vec2 warped(vec2 p, vec4 fit) {
  float radius = max(length(p), 1e-2);
  return (p * log(1. + radius) / radius - fit.xy) * fit.zw;
}
`;

const lookup = /* glsl */ `${warp}
uniform highp sampler2DShadow uSunDepths, uSkyDepths;
uniform mat4 uToSun, uToSky;
uniform vec4 uSunFit, uSkyFit;
// The side of each map's finest texel, and a number that differs for each frame.
uniform vec3 uTexels;

float reaches(highp sampler2DShadow depths, mat4 toLight, vec4 fit, float texel, vec3 p, vec3 face, vec2 stray) {
  float radius = length((toLight * vec4(p, 1.)).xy);
  // Looked up a little off the surface, or that would shade itself.
  vec3 q = (toLight * vec4(p + face * texel * (1. + radius) * (1.1 + length(stray)), 1.)).xyz;
  q.xy = warped(q.xy, fit) + stray * 2. / vec2(textureSize(depths, 0));
  return q == clamp(q, -1., 1.) ? textureLod(depths, q * .5 + .5, 0.) : 1.;
}

vec2 gatheredLight(vec3 p) {
  vec3 across = dFdx(p), along = dFdy(p), face = normalize(cross(across * 1e4, along * 1e4) + vec3(0., 1e-12, 0.));
  p += face * min(length(across), length(along)) * .6;
  // Blurs the edge that each frame's patch of sky casts.
  float turn = 6.2832 * fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(.06711056, .00583715))) + uTexels.z);
  float sun = reaches(uSunDepths, uToSun, uSunFit, uTexels.x, p, face, vec2(0.));
  float sky = reaches(uSkyDepths, uToSky, uSkyFit, uTexels.y, p, face, vec2(cos(turn), sin(turn)) * .6);
  // What hides the sky also throws some light back.
  return vec2(.03 + .97 * sun, .4 + .72 * sky);
}
`;

const casterMain = /* glsl */ `${warp}
uniform vec4 uFit;
void main() {
  placeVertex();
  gl_Position.xy = warped(gl_Position.xy, uFit);
}`;

/** Frames are averaged as squares, which is near enough to how light adds. */
const addFragment = /* glsl */ `${prelude}
uniform sampler2D uFrame;
uniform float uWeight;
out vec4 pixel;
void main() {
  vec3 color = texelFetch(uFrame, ivec2(gl_FragCoord.xy), 0).rgb;
  pixel = vec4(color * color, uWeight);
}`;

const showFragment = /* glsl */ `${prelude}
uniform sampler2D uFrame;
out vec4 pixel;
void main() {
  pixel = vec4(sqrt(texelFetch(uFrame, ivec2(gl_FragCoord.xy), 0).rgb), 1.);
}`;

export const adding: Source = { vertexShader: screenVertex, fragmentShader: addFragment, blending: CustomBlending };
export const showing: Source = { vertexShader: screenVertex, fragmentShader: showFragment };

const variants = new WeakMap<Source, Record<"lit" | "depth", Source>>();

/** The same draw with gathered light, or for a light's depths. Only the ground and objects cast and take shadows. */
export function variantOf(draw: Draw, kind: "lit" | "depth"): Draw {
  if (draw.program !== "ground" && draw.program !== "object") return draw;
  const source: Source = draw.source ?? sources[draw.program];
  const { vertexShader, fragmentShader } = source;
  const known = variants.get(source) ?? {
    lit: { ...source, fragmentShader: fragmentShader + lookup, defines: { ...source.defines, GATHERED: 1 } },
    depth: {
      ...source,
      vertexShader: vertexShader.replace("void main()", "void placeVertex()") + casterMain,
      // What has holes in it lets light through them.
      fragmentShader: fragmentShader.includes("discard") ? fragmentShader : "void main() {}",
      side: DoubleSide,
      colorWrite: false,
    },
  };
  variants.set(source, known);
  return { ...draw, source: known[kind] };
}
