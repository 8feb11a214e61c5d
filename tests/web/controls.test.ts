import { describe, expect, test } from "vitest";
import { nudge, parseNumber, sliderScale } from "../../web/src/controls/numbers.ts";
import { domainAround, dragKey, dragPoint, histogramOf, pushPoint, withSide } from "../../web/src/controls/shapes.ts";

describe("typed numbers", () => {
  const field = { kind: "number", min: -1e5, max: 1e5 };

  test.each([
    ["0.5", 0.5],
    ["0,5", 0.5],
    ["0,125", 0.125],
    [" -,25 ", -0.25],
    ["\u22123", -3],
    ["1e3", 1000],
    ["12,3456", 12.3456],
  ])("%j is %d", (text, value) => {
    expect(parseNumber(text, field)).toEqual({ value });
  });

  test.each([
    ["10,000", /ambiguous/],
    ["", /a number/],
    ["0x10", /a number/],
    ["1.000,5", /a number/],
    ["1e999", /a number/],
    ["100001", /most allowed is 100000/],
    ["-100001", /least allowed is -100000/],
  ])("%j is refused", (text, problem) => {
    expect(parseNumber(text, field).problem).toMatch(problem);
  });

  test("an integer takes no fraction", () => {
    expect(parseNumber("2,5", { kind: "integer" }).problem).toMatch(/whole/);
  });
});

describe("sliders", () => {
  test("a logarithmic one has the geometric mean in its middle and its limits at its ends", () => {
    const scale = sliderScale({ kind: "number", slider: { min: 1, max: 100, logarithmic: true } });
    expect([scale.min, (scale.min + scale.max) / 2, scale.max].map(scale.valueAt)).toEqual([1, 10, 100]);
  });

  test("an arrow key always moves a whole number, even where many positions stand for one", () => {
    const scale = sliderScale({ kind: "integer", slider: { min: 1, max: 1000, logarithmic: true } });
    expect([nudge(scale, 1, 1, true), nudge(scale, 2, -1, false), nudge(scale, 1, -1, false)]).toEqual([2, 1, 1]);
  });

  test("from a value typed beyond its ends, an arrow key takes one step, and stops at the valid limit", () => {
    const linear = sliderScale({ kind: "number", max: 5.005, slider: { min: 0, max: 1, logarithmic: false } });
    expect([nudge(linear, 5, -1, false), nudge(linear, 5, 1, false), nudge(linear, -2, 1, false)]).toEqual([
      4.99, 5.005, -1.99,
    ]);
    const steep = sliderScale({ kind: "number", slider: { min: 1, max: 100, logarithmic: true } });
    expect([nudge(steep, 1000, -1, false), nudge(steep, 0.1, 1, false), nudge(steep, 100, 1, false)]).toEqual([
      955, 0.105, 100,
    ]);
  });

  test("arrow keys leave no binary noise", () => {
    const scale = sliderScale({ kind: "number", slider: { min: 0, max: 1, logarithmic: false } });
    expect([nudge(scale, 0.06, 1, false), nudge(scale, 0.212, -1, true)]).toEqual([0.07, 0.211]);
  });
});

describe("shapes", () => {
  test("a dragged point stops at its neighbours, and a typed one pushes them", () => {
    expect(dragPoint([0.2, 0.4, 0.6, 0.8], 1, 0.9)).toEqual([0.2, 0.6, 0.6, 0.8]);
    expect(dragPoint([null, null, 0.6, 0.8], 2, -5)).toEqual([null, null, -5, 0.8]);
    expect(pushPoint([0.2, 0.4, null, null], 0, 0.5)).toEqual([0.5, 0.5, null, null]);
  });

  test("closing a side keeps the points ascending", () => {
    expect(withSide([2, 3, null, null], "high", false, [0, 1])).toEqual([2, 3, 3, 3]);
    expect(withSide([2, 3, 4, 5], "low", true, [0, 1])).toEqual([null, null, 4, 5]);
  });

  test("a curve's keys stay strictly ascending, and keep their slopes", () => {
    const curve = {
      keys: [
        [0, 0],
        [0.5, 0.2, 1, 2],
        [1, 1],
      ],
    };
    expect(dragKey(curve, 1, 7, 0.3).keys[1]).toEqual([0.999, 0.3, 1, 2]);
  });

  test("a graph's axis holds 0, 1 and the values", () => {
    expect(domainAround([0.3, null])).toEqual([0, 1]);
    expect(domainAround([-0.13, 2.01])).toEqual([-0.2, 2.1]);
  });

  test("a histogram counts every sample, also of a flat layer", () => {
    expect(histogramOf(Float32Array.of(0, 0.25, 1, 1), 2)).toEqual({ low: 0, high: 1, counts: [2, 2] });
    expect(histogramOf(Float32Array.of(3, 3)).counts).toEqual([2]);
  });
});
