// Pointers are positions, and the core hands back a new document after each edit. What must stay with an item as it
// moves, such as a folded row, needs to know which item of the new document is which of the old.
import { type CanonicalDocument, isRecord, walkDocument } from "../../../../wasm/src/entries/document.ts";
import { above, isWithin, lastKey } from "./items.ts";

interface Member {
  pointer: string;
  /** The key of the list that holds it. */
  list: string;
  value: Record<string, unknown>;
  text: string;
  id?: number;
}

/** Ways to tell a member again, the surest first. */
const marks: ((member: Member) => unknown)[] = [
  ({ pointer, text }) => pointer + text,
  ({ value }) => value.name,
  ({ text }) => text,
  ({ value }) => value.children && JSON.stringify({ ...value, children: null, filters: null }),
  ({ pointer }) => pointer,
];

let lastId = 0;

/** The maps, and the objects in all lists, by pointer. Each has a number that it keeps from one document to the next. */
export type Identities = ReadonlyMap<string, Member>;

export function identify(doc: CanonicalDocument, before?: Identities): Identities {
  const members: Member[] = [];
  walkDocument(doc, ({ pointer, field, value }) => {
    if (field.key !== "" || !isRecord(value) || isWithin(pointer, "/images")) return;
    members.push({ pointer, list: lastKey(above(pointer)), value, text: JSON.stringify(value) });
  });
  const unclaimed = new Set(before?.values());
  for (const mark of marks) {
    const keyOf = (member: Member): string => `${member.list} ${mark(member)}`;
    const candidates = new Map<string, Member[]>();
    for (const old of unclaimed)
      if (mark(old)) candidates.set(keyOf(old), [...(candidates.get(keyOf(old)) ?? []), old]);
    for (const member of members) {
      const old = member.id === undefined ? candidates.get(keyOf(member))?.shift() : undefined;
      if (old && unclaimed.delete(old)) member.id = old.id;
    }
  }
  return new Map(members.map((member) => [member.pointer, { ...member, id: member.id ?? ++lastId }]));
}
