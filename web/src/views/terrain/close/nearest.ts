import type { Vector3 } from "three";
import { Batch, type Instance } from "../gl/batch.ts";
import { fineForms } from "./close-models.ts";

/** The few objects nearest to a point, which get the finest models. Their batches leave a hole for them. */
export class Nearest {
  /** Of the hole. */
  radius = 0;
  readonly batches: { batch: Batch; form: number }[] = [];

  /** Takes at most `count` within `reach`, and stands them on the ground as it is drawn. */
  constructor(
    readonly centre: Vector3,
    reach: number,
    count: number,
    from: Batch[],
    groundAt: (u: number, v: number) => number | undefined,
  ) {
    const found = from.flatMap((batch) => batch.within(centre, reach)).sort((a, b) => a.distance - b.distance);
    const taken = found.slice(0, count);
    // Midway between two objects, so that the shader's rounding cannot count one on both sides.
    this.radius = ((taken.at(-1)?.distance ?? 0) + (found[count]?.distance ?? reach)) / 2;
    const groups = new Map<string, Instance[]>();
    const formOf = ({ radians }: Instance): number => 1 + (Math.floor(Math.abs(radians) * 997) % fineForms);
    for (const { instance } of taken) {
      const key = `${instance.solid} ${formOf(instance)}`;
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)?.push({ ...instance, y: groundAt(instance.u, instance.v) ?? instance.y });
    }
    for (const instances of groups.values()) {
      const first = instances[0] as Instance;
      this.batches.push({
        batch: new Batch(first.solid, { u: centre.x, v: centre.z }, instances),
        form: formOf(first),
      });
    }
  }

  dispose(): void {
    for (const { batch } of this.batches) batch.dispose();
  }
}
