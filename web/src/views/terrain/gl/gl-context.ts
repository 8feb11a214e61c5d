import {
  type BufferGeometry,
  Camera,
  CustomBlending,
  GLSL3,
  InstancedBufferGeometry,
  LinearSRGBColorSpace,
  Mesh,
  MinEquation,
  RawShaderMaterial,
  Scene,
  type ShaderMaterialParameters,
  WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { bake } from "../shaders/bake.ts";
import { ground, wall } from "../shaders/ground.ts";
import { caster, object } from "../shaders/objects.ts";
import { sky } from "../shaders/sky.ts";
import { makeGrain } from "./grain.ts";
import { disposeShapes, screenShape } from "./shapes.ts";
import { textureOf } from "./textures.ts";

export const sources = { ground, wall, sky, bake, object, caster };
type Program = keyof typeof sources;
export type Uniforms = Record<string, unknown>;

export interface Source extends ShaderMaterialParameters {
  vertexShader: string;
  fragmentShader: string;
}

export interface Draw {
  program: Program;
  /** Shaders that were loaded later, to use in place of the program's own. */
  source?: Source;
  shape: BufferGeometry;
  uniforms?: Uniforms;
  instances?: number;
  /** Too fine for a map of shadows. */
  shadowless?: boolean;
}

export class NoWebGlError extends Error {}

/** A WebGL context and its programs. It holds nothing of any view between draws. */
export class GlContext {
  readonly canvas = document.createElement("canvas");
  /** Whether the processor does the drawing. */
  readonly software: boolean;
  readonly filtersFloats: boolean;
  readonly drawsFloats: boolean;
  /** Of a texture. */
  readonly largestSide: number;
  /** Stands in for a light map where nothing is in the way. */
  readonly white = textureOf(Uint8Array.of(255, 255, 255, 255), 1, 1);

  private readonly gl: WebGL2RenderingContext;
  private readonly renderer: WebGLRenderer;
  private readonly camera = new Camera();
  private readonly grain = makeGrain();
  private readonly uniforms: Record<string, { value: unknown }> = {};
  private readonly materials = new Map<Source, RawShaderMaterial>();

  constructor() {
    const { canvas } = this;
    canvas.width = canvas.height = 2;
    const context = canvas.getContext("webgl2", { alpha: false, antialias: true, preserveDrawingBuffer: true });
    if (!context) throw new NoWebGlError("WebGL 2 is not available.");
    this.gl = context;
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.sortObjects = false;
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.renderer.setClearColor(0xffffff);
    this.software = /swiftshader|llvmpipe|softpipe|software|basic render/i.test(rendererName(context));
    this.filtersFloats = this.renderer.extensions.has("OES_texture_float_linear");
    this.drawsFloats = ["float", "half_float"].some((kind) => this.renderer.extensions.has(`EXT_color_buffer_${kind}`));
    this.largestSide = this.renderer.capabilities.maxTextureSize;
  }

  get lost(): boolean {
    return this.gl.isContextLost();
  }

  /** Compiles programs without holding up the page. One for a render target is another to three.js. */
  async prepare(shaders: Source[] = Object.values(sources), target: WebGLRenderTarget | null = null): Promise<void> {
    const scene = this.sceneOf(shaders.map((source) => ({ program: "sky", source, shape: screenShape() })));
    this.renderer.setRenderTarget(target);
    this.renderer.compile(scene, this.camera);
    await this.finished();
    if (!this.lost && this.renderer.extensions.has("KHR_parallel_shader_compile")) {
      const lost = new Promise((resolve) => this.canvas.addEventListener("webglcontextlost", resolve));
      await Promise.race([this.renderer.compileAsync(scene, this.camera), lost]);
    }
  }

  /** Draws into the bottom left corner of the canvas. */
  drawFrame(draws: Draw[], uniforms: Uniforms, width: number, height: number): void {
    const { canvas, renderer } = this;
    // A GPU is slow to reallocate, and software is slow to copy pixels that it does not need.
    const [fitWidth, fitHeight] = this.software
      ? [width, height]
      : [Math.max(width, canvas.width), Math.max(height, canvas.height)];
    if (canvas.width !== fitWidth || canvas.height !== fitHeight) renderer.setSize(fitWidth, fitHeight, false);
    renderer.setViewport(0, 0, width, height);
    this.drawInto(null, draws, uniforms);
  }

  /** Clears the target first, unless it `keeps` what it holds. */
  drawInto(target: WebGLRenderTarget | null, draws: Draw[], uniforms: Uniforms, keeps = false): void {
    this.renderer.autoClear = !keeps;
    const scene = this.sceneOf(draws);
    this.set({ ...uniforms, ...this.grain });
    this.renderer.setRenderTarget(target);
    this.renderer.render(scene, this.camera);
    for (const uniform of Object.values(this.uniforms)) uniform.value = null;
  }

  /** Waits for all that was drawn. Reading the canvas any sooner would block the page until then. */
  async finished(): Promise<void> {
    const { gl } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!fence) return;
    gl.flush();
    while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED)
      await new Promise((resolve) => setTimeout(resolve, 4));
    gl.deleteSync(fence);
  }

  dispose(): void {
    disposeShapes();
    for (const thing of [...Object.values(this.grain), this.white, ...this.materials.values()]) thing.dispose();
    this.renderer.dispose();
    if (!this.lost) this.renderer.forceContextLoss();
  }

  private set(values: Uniforms): void {
    for (const [name, value] of Object.entries(values)) Object.assign(this.uniforms[name] ?? {}, { value });
  }

  private materialOf(source: Source): RawShaderMaterial {
    let material = this.materials.get(source);
    if (material) return material;
    // three.js binds a material's uniforms once, so every name has to be there from the start.
    for (const name of (source.vertexShader + source.fragmentShader).match(/\bu[A-Z]\w*/g) ?? []) {
      this.uniforms[name] ??= { value: null };
    }
    const blend = source === caster ? { blending: CustomBlending, blendEquation: MinEquation } : {};
    material = new RawShaderMaterial({ ...source, ...blend, glslVersion: GLSL3, uniforms: this.uniforms });
    this.materials.set(source, material);
    return material;
  }

  private sceneOf(draws: Draw[]): Scene {
    const scene = new Scene();
    scene.matrixWorldAutoUpdate = false;
    for (const { program, source, shape, uniforms = {}, instances = 1 } of draws) {
      const material = this.materialOf(source ?? sources[program]);
      const mesh = new Mesh(shape, material);
      mesh.frustumCulled = false;
      mesh.onBeforeRender = () => {
        this.set(uniforms);
        material.uniformsNeedUpdate = true;
        if (shape instanceof InstancedBufferGeometry) shape.instanceCount = instances;
      };
      scene.add(mesh);
    }
    return scene;
  }
}

function rendererName(gl: WebGL2RenderingContext): string {
  const name = String(gl.getParameter(gl.RENDERER));
  // Only browsers that mask the name need the extension, and Firefox warns when asked for it.
  const unmasked = name.startsWith("WebKit") && gl.getExtension("WEBGL_debug_renderer_info");
  return unmasked ? String(gl.getParameter(unmasked.UNMASKED_RENDERER_WEBGL)) : name;
}
