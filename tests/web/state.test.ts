import { afterEach, describe, expect, test, vi } from "vitest";
import { EskerError } from "../../wasm/src/errors.ts";
import { Editor } from "../../web/src/playground/state/editor.ts";
import { History } from "../../web/src/playground/state/history.ts";
import { Notices } from "../../web/src/playground/state/notices.ts";
import { QuietQueue } from "../../web/src/playground/state/quiet-queue.ts";

describe("history", () => {
  test("a drag is one step, however long it pauses", () => {
    const history = new History();
    for (const [index, state] of ["a", "b", "c"].entries()) history.recordInGesture(state, "max", index * 10_000);
    expect([history.undo("d"), history.undo("a"), history.redo("a")]).toEqual(["a", undefined, "d"]);
  });

  test("key presses in quick succession are one step, and a later one is another", () => {
    const history = new History();
    for (const [state, time] of [
      ["a", 0],
      ["b", 100],
      ["c", 2000],
    ]) {
      history.recordInGesture(state, "max", time);
      history.endGesture(time);
    }
    expect([history.undo("d"), history.undo("c")]).toEqual(["c", "a"]);
  });

  test("another slider, or a seal, starts a new step", () => {
    const history = new History();
    history.recordInGesture("a", "max", 0);
    history.recordInGesture("b", "base", 0);
    history.seal();
    history.recordInGesture("c", "base", 0);
    expect([history.undo("d"), history.undo("c"), history.undo("b")]).toEqual(["c", "b", "a"]);
  });

  test("an edit after an undo, and a retracted step, cannot be redone", () => {
    const history = new History();
    history.record("a");
    history.undo("b");
    history.record("a");
    expect([history.retract(), history.canRedo]).toEqual(["a", false]);
  });
});

test.each([
  ["stands when the engine keeps crashing", "", 2],
  ["is taken back when the core refuses it", "/seed", 1],
])("an edit %s", async (_, path, seed) => {
  vi.useFakeTimers();
  const describe = vi.fn(async ({ seed }) => (seed === 2 ? Promise.reject(new EskerError("No.", path)) : {}));
  const doc = { seed: 1, maps: {}, biomes: [], scatter: [] };
  const editor = new Editor({ describe }, new Notices(), { doc, description: {}, origin: {} });
  editor.setValue("/seed", 2);
  await vi.runAllTimersAsync();
  vi.useRealTimers();
  expect(describe).toHaveBeenCalled();
  expect(editor.doc.seed).toBe(seed);
});

test("warnings and offers go with their terrain, also on an undo, and other notices stay", () => {
  const checked = { doc: { seed: 1, maps: {}, biomes: [], scatter: [] }, description: {} };
  const editor = new Editor({}, new Notices(), { ...checked, origin: {} });
  const action = { label: "Do it", run() {} };
  for (const leave of [() => editor.open(checked, {}), () => editor.undo()]) {
    editor.notices.show({ text: "Not saved", action, lasting: true });
    editor.notices.show({ text: "Uphill", isWarning: true });
    editor.notices.show({ text: "Add rain", action });
    leave();
    expect(editor.notices.list.map(({ text }) => text)).toEqual(["Not saved"]);
  }
});

describe("the quiet queue", () => {
  afterEach(() => vi.useRealTimers());

  test("an edit interrupts a job, which runs again once edits and views have stopped", async () => {
    vi.useFakeTimers();
    const queue = new QuietQueue();
    const signals = [];
    queue.request({}, (signal) => {
      signals.push(signal);
      return new Promise((_, reject) => signal.addEventListener("abort", reject));
    });
    queue.disturb();
    queue.hold(true);
    await vi.runAllTimersAsync();
    expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
    queue.hold(false);
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
  });

  test("an awaited job waits for quick views, and not for slow ones", async () => {
    vi.useFakeTimers();
    const [queue, ran] = [new QuietQueue(), []];
    queue.hold(true);
    queue.request({}, async () => ran.push("thumbnail"));
    queue.requestAwaited({}, async () => ran.push("sketch"));
    await vi.advanceTimersByTimeAsync(1000);
    queue.disturb();
    await vi.advanceTimersByTimeAsync(1000);
    expect(ran).toEqual([]);
    await vi.runAllTimersAsync();
    expect(ran).toEqual(["sketch"]);
  });

  test("only an owner's newest job runs, and a failure stops no other", async () => {
    const queue = new QuietQueue();
    const [owner, ran] = [{}, []];
    queue.hold(true);
    queue.request({}, () => Promise.reject(new Error("no")));
    queue.request(owner, async () => ran.push("old"));
    queue.request(owner, async () => ran.push("new"));
    queue.requestFirst({}, async () => ran.push("urgent"));
    queue.hold(false);
    await vi.waitFor(() => expect(ran).toEqual(["urgent", "new"]));
  });
});
