/**
 * The surface of all water. Nothing in its colour asks whether it is a stream, a lake or the sea: only how deep it is,
 * and how far above the sea, so one runs into the next. Part of the ground's fragment shader.
 */
export const waterSurface = /* glsl */ `
// \`painted\` is the weight of the water material, whose colour is then the water's and not the bed's.
vec3 shadeWater(vec3 mapped, float painted, vec4 relief, vec2 open) {
  float depth = max(relief.b, 0.), metres = depth * uHeightScale * uMetres;
  float upland = smoothstep(.001, .03, (vPlace.y - uSea) / uHeightScale), steep = length(relief.rg);
  vec2 drift = uWaves.z / uWaves.y * vec2(.013, .007);
  // The chop runs askew to the swell, and gusts vary both, which hides that the noise repeats.
  vec4 swell = noise(vPlace.xz + drift, uWaves.y), chop = noise(mat2(2., 1., -1., 2.) * vPlace.xz - drift, uWaves.y);
  float gust = noise(vPlace.zx + drift * .5, .625).r;
  float rough = min(.12 + uWaves.x * uWaves.y * 190., 1.4) * (1. - .6 * upland) * (1. + gust * 2.);
  vec2 tilt = (swell.gb + chop.gb * .8) * rough;

  vec4 swatch = uSwatchesA[0];
  vec3 deep = mix(vec3(.02, .11, .22), mix(linear(swatch.rgb), mapped, smoothstep(.6, 1., painted)), swatch.a * .75);
  vec3 bed = mix(mapped * .6, mix(vec3(.42, .39, .27), vec3(.15, .15, .11), upland), max(swatch.a, upland * .6));
  // The first metre tints more than its share, or a river would be all but clear.
  vec3 color = throughWater(bed, deep, depth + (1. - exp(-metres * 2.)) * (.007 + .005 * upland));
  color = mix(color, mapped * .8, painted * step(relief.b, 0.));

  // Surf runs along lines of equal distance from the shore.
  float shore = depth * uHeightScale / max(steep, .06) * 520.;
  float breaker = abs(fract(shore * .7 + uWaves.z * .2 + swell.r * 1.8) * 2. - 1.);
  float surf = smoothstep(.9, .1, shore + chop.r * 1.6) * .6;
  surf += smoothstep(.6, 1., breaker + chop.r) * smoothstep(3.2, .6, shore + swell.r * 3.) * .22;
  surf *= (1. - relief.a) * (1. - upland) * smoothstep(.005, .05, steep);
  // Rivers run white where they are steep.
  float rapids = smoothstep(.05, .3, steep) * relief.a * relief.a;
  float foam = surf + rapids * (.28 + chop.r * .4);
#ifdef CLOSE
  ripple(metres, rapids, (1. - relief.a) * (1. - upland), tilt, foam, color);
#endif
  vec3 normal = normalize(vec3(-tilt.x, 1., -tilt.y));
  color = mix(color * (1. + gust * .5), vec3(.85), foam * step(1e-6, relief.b));
  color *= illuminate(normalize(normal + vec3(0., .2, 0.)), vec2(.2 + .8 * open.x, .35 + .65 * open.y));

  vec3 ray = normalize(vPlace - uEye), mirrored = reflect(ray, normal);
  float grazing = 1. - max(-dot(ray, normal), 0.);
  // A river is too narrow to read by its colour alone, so it mirrors more of the sky.
  float fresnel = .03 + gust * .03 + .09 * upland + .7 * grazing * grazing * grazing * grazing * grazing;
  float glint = 1. / (1. + (1. - dot(mirrored, uSun)) * 260.);
  vec3 shine = uSunLight * open.x * glint * (.2 + glint);
  return mix(color, sky(mirrored) * (.2 + .8 * open.y), fresnel * (1. - foam)) + shine * (1. - foam);
}
`;
