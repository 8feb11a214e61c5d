import { type Engine, EskerError, messageOf } from "../../../wasm/src/entries/engine.ts";
import { noCodeMessage } from "./retries.ts";

/** A failure that is not the author's, and that may be gone at the next try. */
export class DownloadError extends EskerError {}

/** For an `import()`, which rejects with a TypeError when the network fails. */
export function downloadedCode<Module>(importing: Promise<Module>): Promise<Module> {
  return importing.catch((cause: unknown) => {
    throw cause instanceof TypeError ? Object.assign(new DownloadError(noCodeMessage), { cause }) : cause;
  });
}

/** The engine downloads in its worker, from which only the browser's words come back. */
export function downloadedEngine(starting: Promise<Engine>): Promise<Engine> {
  return starting.catch((cause: unknown) => {
    const isNetwork = /could not start.*(fetch|load|import|network)/is.test(messageOf(cause));
    throw isNetwork ? Object.assign(new DownloadError(noCodeMessage), { cause }) : cause;
  });
}

export async function downloadFile(address: string, signal: AbortSignal): Promise<Uint8Array> {
  // In full, since in a frame a relative address does not lead where its author thinks.
  const { href, origin } = Object.assign(document.createElement("a"), { href: address });
  const failed = `"${href}" could not be fetched`;
  const interrupted = (advice: string) => (): never => {
    throw new DownloadError(`${failed}. Check the connection.${advice}`);
  };
  const mayLackCors = navigator.onLine && origin !== globalThis.origin;
  const response = await fetch(address, { signal }).catch(
    interrupted(mayLackCors ? " A file on another origin also needs a CORS header." : ""),
  );
  if (!response.ok) {
    const mayPass = response.status >= 500 || [408, 429].includes(response.status);
    throw new (mayPass ? DownloadError : EskerError)(`${failed}: the server answered ${response.status}.`);
  }
  return new Uint8Array(await response.arrayBuffer().catch(interrupted("")));
}
