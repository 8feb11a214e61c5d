// Keeps each knob on its parameters through an edit. It compares the documents, so no edit has to know of knobs.
import {
  type CanonicalDocument,
  getAt,
  isRecord,
  type KnobTarget,
  memberOf,
  setAt,
  splitPointer,
} from "../../../../wasm/src/entries/document.ts";
import { type Parameter, parameterAt, positionOfValue } from "../../controls/knobs.ts";
import { sameJson } from "../../views/common/documents.ts";
import { identify } from "./identities.ts";
import { above, below, itemAround } from "./items.ts";
import { endsAround, knobsOf, knobsPointer } from "./knob-edits.ts";
import { leadsTo, pathTo } from "./parameter-paths.ts";

/** Ends a path whose item was deleted. Left as it was, it could come to mean whatever took that item's place. */
const deletedMark = " (deleted)";

export function withKnobsFollowing(before: CanonicalDocument, after: CanonicalDocument): CanonicalDocument {
  const knobs = knobsOf(after);
  if (knobs.length === 0 || !sameJson(knobs, knobsOf(before))) return after;
  const pointerNow = pointerMap(before, after);
  const follow = (target: KnobTarget): KnobTarget => {
    const was = parameterAt(before, target.path);
    if (!was) return target;
    const pointer = pointerNow(was.pointer);
    if (pointer === undefined) return { ...target, path: target.path + deletedMark };
    const path = leadsTo(after, target.path, pointer) ? target.path : pathTo(after, pointer)?.path;
    if (path === undefined) {
      return parameterAt(after, target.path) ? { ...target, path: target.path + deletedMark } : target;
    }
    const is = parameterAt(after, path);
    if (!is || !hasNewMeaning(before, was, after, is)) return { ...target, path };
    const { from, to } = target;
    const position = positionOfValue({ ...target, field: was.field }, was.value);
    const ends = endsAround(is, from > to ? 1 - position : position);
    return from > to ? { path, from: ends.to, to: ends.from } : { path, ...ends };
  };
  const followed = knobs.map((knob) => ({ ...knob, targets: knob.targets.map(follow) }));
  return sameJson(followed, knobs) ? after : setAt(after, knobsPointer, followed);
}

/** Another type or revision of its operator did not take the value over, so the old ends say nothing of it. */
function hasNewMeaning(before: CanonicalDocument, was: Parameter, after: CanonicalDocument, is: Parameter): boolean {
  const operatorAt = (doc: CanonicalDocument, { pointer }: Parameter): unknown[] =>
    ["type", "revision"].map((key) => getAt(doc, below(above(pointer), key)));
  const isReplaced = !sameJson(operatorAt(before, was), operatorAt(after, is));
  return isReplaced && (was.value !== is.value || was.field.unit !== is.field.unit);
}

/** Says where a value went. Undefined if the item or the list's entry that held it is no more. */
function pointerMap(before: CanonicalDocument, after: CanonicalDocument): (pointer: string) => string | undefined {
  const old = identify(before);
  const places = new Map([...identify(after, old)].map(([pointer, { id }]) => [id, pointer]));
  return (pointer) => {
    let was = itemAround(pointer) ?? "";
    let is = old.has(was) ? places.get(old.get(was)?.id) : was;
    for (const key of splitPointer(pointer.slice(was.length))) {
      if (is === undefined) return undefined;
      const [list, newList] = [getAt(before, was), getAt(after, is)];
      const isEntry = Array.isArray(list) && Array.isArray(newList) && isRecord(list[Number(key)]);
      const newKey = isEntry ? indexNow(list, newList, Number(key)) : key;
      was = below(was, key);
      is = newKey === undefined ? undefined : below(is, newKey);
    }
    return is;
  };
}

/** For the lists inside an item, such as a biome's conditions and a curve's keys. */
function indexNow(list: unknown[], newList: unknown[], index: number): number | undefined {
  const entry = list[index];
  if (sameJson(newList[index], entry)) return index;
  const name = memberOf(entry, "name");
  const found = newList.findIndex((other) => (name ? memberOf(other, "name") === name : sameJson(other, entry)));
  if (found >= 0) return found;
  return list.length === newList.length ? index : undefined;
}
