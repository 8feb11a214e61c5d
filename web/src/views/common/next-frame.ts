/** The page's next frame. A hidden page has none, so a timer stands in. */
export function nextFrame(mostMilliseconds: number): Promise<unknown> {
  return new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, mostMilliseconds);
  });
}
