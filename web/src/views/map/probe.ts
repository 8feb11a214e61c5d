import { contentsOf } from "../common/contents.ts";
import { formatValue } from "../common/legend.ts";
import { radiansPerDegree } from "../common/numbers.ts";
import type { ViewInput } from "../common/view-element.ts";

interface Question {
  input: ViewInput;
  layer: string;
  u: number;
  v: number;
  /** The resolution of the picture, so that pointing at it erodes nothing finer. */
  detail: number;
}

const cellsPerMap = 2 ** 24;

/** Asks the core what lies at a point, one sample at a time, so that pictures need not carry the extra layers. */
export class Probe {
  private latest?: Question;
  private running = false;

  constructor(private readonly show: (text: string | undefined) => void) {}

  ask(question: Question | undefined): void {
    this.latest = question;
    if (!question) this.show(undefined);
    else if (!this.running) void this.run();
  }

  private async run(): Promise<void> {
    this.running = true;
    for (let asked: Question | undefined; this.latest && this.latest !== asked; ) {
      asked = this.latest;
      // A document that cannot be read is reported by the picture.
      const text = await read(asked).catch(() => undefined);
      if (this.latest) this.show(text);
    }
    this.running = false;
  }
}

async function read({ input: { engine, doc }, layer, u, v, detail }: Question): Promise<string> {
  const standard = ["height", "slope", "biome"];
  const [{ layers }, { biomes }] = await Promise.all([
    engine.renderMany(doc, {
      resolution: cellsPerMap + 1,
      window: { x: Math.round(u * cellsPerMap), y: Math.round(v * cellsPerMap), width: 1, height: 1 },
      layers: layer === "map" || standard.includes(layer) ? standard : [...standard, layer],
      draft: true,
      detail,
      mirrorMargin: true,
    }),
    contentsOf(engine, doc),
  ]);
  const [height = 0, slope = 0, biome = 0, value] = layers.map((samples) => samples[0]);
  return [
    `Height ${(height * doc.world.height).toFixed(1)} m`,
    `Slope ${Math.round(Math.atan(slope) / radiansPerDegree)}°`,
    biomes[biome]?.name,
    value === undefined ? "" : `Value ${formatValue(value)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
