export { launchChromium, openPage, type WatchedPage, waitForState } from "./chromium.ts";
export { type Host, startHost } from "./host.ts";
export { siteFolder, startHarness, startSite, temporaryFolder } from "./site.ts";
