import { expect, test } from "vitest";
import { sunOf } from "../../web/src/views/terrain/orbit.ts";
import { clockOf, hourOf, sunAt } from "../../web/src/views/terrain/time-of-day.ts";

test("the sun rises in the east, stands 45° high in the south, and sets in the west", () => {
  expect([6.1, 12, 17.9].map(sunAt)).toEqual([
    { azimuth: 91.1, elevation: 1.1 },
    { azimuth: 180, elevation: 45 },
    { azimuth: 268.9, elevation: 1.1 },
  ]);
});

test("every time is read back from its sun, and a sun off the arc gets the nearest", () => {
  const hours = Array.from({ length: 119 }, (_, step) => (61 + step) / 10);
  expect(hours.map((hour) => hourOf(sunAt(hour)))).toEqual(hours);
  expect(clockOf(hourOf(sunOf()))).toBe("15:18");
  expect(hourOf({ azimuth: 20, elevation: 5 })).toBe(6.1);
});
