import { prepareSite } from "../site/register.ts";
import { restoreColorScheme } from "./color-scheme.ts";

restoreColorScheme();
// The element starts the engine as soon as it is defined, and by then the page must have any isolation it can get.
await prepareSite();
await import("./playground.ts");
// A bare visit opens in 3D, whose code can come while the engine starts. The view reports a failed download.
if (!location.hash) import("../views/terrain/terrain-painter.ts").catch(() => undefined);
