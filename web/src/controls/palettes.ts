/**
 * Colours of the ground as it looks from high above. Each runs from low, damp or sheltered places to high, dry or
 * exposed ones, and wavers on the way as real ground does.
 */
export const palettes: Record<string, string[]> = {
  Meadow: ["#33502a", "#476831", "#5b7a38", "#587539", "#728945", "#8b9553", "#a09e68", "#b3aa80"],
  Forest: ["#15281d", "#1e3823", "#2b4829", "#26422b", "#395430", "#4a6236", "#5f6e40", "#7b7d52"],
  Alpine: ["#263f28", "#3b5730", "#5f7340", "#80815a", "#7c7465", "#918b82", "#b9b8b5", "#f1f3f5"],
  Moor: ["#2f3526", "#464a2c", "#5f5c37", "#59473a", "#745c43", "#8b784c", "#857d62", "#a39d8a"],
  Savanna: ["#3c4a28", "#5d6635", "#858145", "#a29253", "#97794a", "#b59a63", "#c6b07d", "#d6c69d"],
  Desert: ["#8a6844", "#a98255", "#c29c68", "#bb9566", "#d2b07c", "#dcbf8d", "#e4cda2", "#eedfbe"],
  Canyon: ["#4f2e23", "#7a3f29", "#a05634", "#8e4c35", "#b86f43", "#c98e5f", "#b87d58", "#dfbd93"],
  Granite: ["#38372f", "#504e45", "#6a655a", "#615d57", "#7f796e", "#948d81", "#a7a196", "#c3bfb6"],
  Basalt: ["#161618", "#252426", "#353131", "#43352f", "#3f3c3b", "#554a44", "#69615b", "#8a837c"],
  Moon: ["#3a3b3f", "#515256", "#68686a", "#626265", "#828181", "#999896", "#b2b1ae", "#d6d5d1"],
  Ice: ["#9db3c4", "#bccdd9", "#d5e0e8", "#cfdae3", "#e5ebf0", "#eff3f6", "#f6f8fa", "#ffffff"],
  Lagoon: ["#0c2440", "#11375a", "#175074", "#1d6d8a", "#2c8f9c", "#55b2ab", "#94d0bc", "#d5e3c4"],
};
