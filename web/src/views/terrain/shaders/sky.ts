import { lighting, prelude } from "./common.ts";

export const screenVertex = /* glsl */ `${prelude}
in vec3 position;
out vec2 vScreen;
void main() {
  vScreen = position.xy;
  gl_Position = vec4(position.xy, 1., 1.);
}`;

const skyFragment = /* glsl */ `${prelude}${lighting}
uniform mat4 uScreenToRay;
in vec2 vScreen;
out vec4 pixel;

float outsideBlock(vec2 p) {
  return length(max(abs(p - uBlock.xy) - uBlock.z, 0.)) / uBlock.z;
}

void main() {
  vec3 ray = normalize((uScreenToRay * vec4(vScreen, 1., 1.)).xyz);
  vec3 up = tilted(ray);
  vec3 color = sky(up);

  if (up.y > 0.) {
    vec2 overhead = up.xz / (up.y + .12);
    float vapour = textureLod(uNoise, overhead * .09, 0.).r + textureLod(uNoise, overhead * .43, 0.).r * .3;
    float cloud = smoothstep(.68, .98, vapour) * smoothstep(.02, .2, up.y);
    color = mix(color, uHorizon * .8 + uSunLight * .26 + forwardGlow(up) * .6, cloud * .8 * (1. - uVacuum));
    // The air spreads a halo around the sun, without which it would pass for the moon.
    float offSun = 1. - dot(up, uSun), halo = 1. / (1. + offSun * 2600.) + .16 * exp(-offSun * 70.);
    halo *= (1. - uVacuum) * smoothstep(0., .05, up.y);
    color += uSunLight * (smoothstep(1.5e-4, 6e-5, offSun) * 3. + halo * 1.3) * step(uBlock.z, 0.);
  }
  color = skyBehindMist(color, ray);
  if (uBlock.z > 0.) {
    color *= mix(vec3(1.), vec3(.085, .1, .13), 1. - pow(1. - smoothstep(.24, -.3, up.y), 2.5));
    vec2 floorPlace = uEye.xz + ray.xz * (uBase - uEye.y) / min(ray.y, -1e-4);
    vec2 reach = uSun.xz / max(uSun.y, .3) * uBlock.w;
    float contact = 1. / (1. + outsideBlock(floorPlace) * 9.), shadow = .58 * contact * contact;
    shadow += .25 * smoothstep(.16, 0., outsideBlock(floorPlace + reach * .6));
    color *= 1. - shadow * vec3(1., .97, .92);
  }
  // Dither, or the gradient would show bands.
  float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(.06711056, .00583715)))) - .5;
  pixel = vec4(toneMap(color) + dither / 255., 1.);
}`;

export const sky = { vertexShader: screenVertex, fragmentShader: skyFragment };
