import { readFile, realpath, stat } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";
import { EskerError } from "../errors.ts";

export interface ServeOptions {
  /** The folder to give out. Nothing outside it is. */
  root: string;
  /** 0 picks a free one. */
  port: number;
  /** Send the headers that allow threads. Default true. */
  isolated?: boolean;
  /** Holds back the answer for a file that is still being made. */
  waitFor?: (address: string) => Promise<void> | undefined;
}

export interface RunningSite {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

export const defaultPort = 5173;

const host = "127.0.0.1";

const mediaTypes: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".ico": "image/x-icon",
  ".jpg": "image/jpeg",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webp": "image/webp",
  ".xml": "application/xml",
};

/** The widget is meant to be loaded by pages of other origins. */
const sharingHeaders = {
  "Access-Control-Allow-Origin": "*",
  "Cross-Origin-Resource-Policy": "cross-origin",
  "Cache-Control": "no-cache",
  "X-Content-Type-Options": "nosniff",
};

const isolationHeaders = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** Serves a folder's files on the loopback address. */
export async function serveSite({ root, port, isolated = true, waitFor }: ServeOptions): Promise<RunningSite> {
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    throw new EskerError(`The port must be a whole number from 0 to 65535, not ${port}.`);
  }
  const folder = await realpath(root).catch(() => {
    throw new EskerError(`There is no site at ${root}. Build it with "npm run build".`);
  });
  const server = createServer(async (request, response) => {
    // If the making fails, the file is simply not found.
    await waitFor?.(request.url ?? "/")?.catch(() => undefined);
    const headers = { ...sharingHeaders, ...(isolated ? isolationHeaders : {}) };
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    answerWithFile(folder, request, response);
  });
  return listen(server, port);
}

/** Answers with the file of `folder`, a real path, that the request names. */
export function answerWithFile(folder: string, request: IncomingMessage, response: ServerResponse): void {
  if (request.method !== "GET" && request.method !== "HEAD") {
    response.writeHead(405, { Allow: "GET, HEAD" }).end();
    return;
  }
  sendFile(folder, request.url ?? "/", response).catch(() => {
    response.writeHead(404, { "Content-Type": "text/plain; charset=utf-8" }).end("Not found\n");
  });
}

async function sendFile(folder: string, address: string, response: ServerResponse): Promise<void> {
  const { pathname, search } = new URL(`http://${host}${address}`);
  const wanted = join(folder, decodeURIComponent(pathname), pathname.endsWith("/") ? "index.html" : "");
  const file = await realpath(wanted);
  if (!file.startsWith(folder + sep)) throw new Error("Outside the site");
  if ((await stat(file)).isDirectory()) {
    // A page's relative links only work from behind the slash.
    response.writeHead(301, { Location: `./${pathname.split("/").at(-1)}/${search}` }).end();
    return;
  }
  const body = await readFile(file);
  if (file.endsWith(`${sep}embed.html`) && response.hasHeader("Cross-Origin-Opener-Policy")) {
    response.setHeader("Document-Isolation-Policy", "isolate-and-credentialless");
  }
  const type = mediaTypes[extname(file)] ?? "application/octet-stream";
  response.writeHead(200, { "Content-Type": type, "Content-Length": body.length }).end(body);
}

export function listen(server: Server, port: number): Promise<RunningSite> {
  const close = (): Promise<void> =>
    new Promise((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  return new Promise((resolve, reject) => {
    server.once("error", (error: NodeJS.ErrnoException) => {
      const reason = error.code === "EADDRINUSE" ? "is already in use" : `cannot be opened (${error.code})`;
      reject(new EskerError(`Port ${port} ${reason}. Choose another with --port.`));
    });
    server.listen(port, host, () => {
      resolve({ url: `http://${host}:${(server.address() as AddressInfo).port}/`, close });
    });
  });
}
