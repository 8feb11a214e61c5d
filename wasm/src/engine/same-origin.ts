/** Whether this is a sandboxed frame, which shares its origin with nothing, not even its own blobs. */
export function hasOpaqueOrigin(): boolean {
  return globalThis.origin === "null";
}

/** A worker's script must share its page's origin. One from elsewhere is started through a one-line module that does. */
export function startableScript(address: string): string {
  if (typeof location === "undefined") return address;
  if (!hasOpaqueOrigin() && new URL(address).origin === globalThis.origin) return address;
  const line = `import ${JSON.stringify(address)};`;
  if (hasOpaqueOrigin()) return `data:text/javascript,${encodeURIComponent(line)}`;
  return URL.createObjectURL(new Blob([line], { type: "text/javascript" }));
}
