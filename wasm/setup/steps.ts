/**
 * Runs commands as named steps, which show their progress, and their output only if they fail.
 * It all goes to standard error, since `npm pack --json` and the like own standard output.
 */
import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { join } from "node:path";
import { launchOf, type Machine, SetupError, thisMachine } from "./requirements/machine.mjs";
import { root } from "./shell.ts";

export interface StepOptions {
  machine?: Machine;
  /** It gets only the processor time that nothing else wants, and says nothing until it ends. */
  inBackground?: boolean;
  /** It says nothing unless it fails. */
  isQuiet?: boolean;
  /** Picks what to say of a successful step's output. */
  summary?: (output: string) => string | undefined;
}

/** A terminal's last line is redrawn. A log gets a new line, but seldom. */
const updateMilliseconds = process.stderr.isTTY ? 250 : 20_000;
const clearLine = process.stderr.isTTY ? "\r\x1b[K" : "";

const underWay = new Set<() => string>();
let timer: NodeJS.Timeout | undefined;
let held: string[] | undefined;

export function say(text: string): void {
  if (held) held.push(text);
  else process.stderr.write(`${clearLine}${text}\n`);
}

function showProgress(): void {
  const line = `  ${[...underWay].map((describe) => describe()).join("; ")}`;
  if (process.stderr.isTTY) process.stderr.write(clearLine + line.slice(0, (process.stderr.columns || 80) - 1));
  else say(line);
}

/** How far a build is, by Ninja's counts and by the libraries that Emscripten compiles on its first link. */
export function progressIn(output: string): string | undefined {
  const marks = /^\[(\d+)\/(\d+)\] (?:Building|Linking)|system library: \S*?([^/\\\s]+)\.a\b|^cache:INFO: +- ok/gm;
  const [mark, done, total, library] = [...output.matchAll(marks)].at(-1) ?? [];
  if (library) return `compiling Emscripten's ${library}, once`;
  if (!mark) return undefined;
  return done && !mark.endsWith("Linking") ? `${done} of ${total}` : "linking";
}

function collect(
  command: string,
  args: string[],
  { machine = thisMachine, inBackground }: StepOptions,
  onText: (text: string) => void,
): Promise<string | undefined> {
  const { file, words, options } = launchOf(command, args, machine);
  const child = spawn(file, words, { ...options, cwd: root, stdio: ["ignore", "pipe", "pipe"] });
  if (inBackground && child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", onText);
  return new Promise((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("close", (status, signal) => resolve(status === 0 ? undefined : (signal ?? `exit status ${status}`)));
  });
}

/** Keeps the output of a step that warned, and says where. */
function noteOfWarnings(title: string, output: string): string | undefined {
  // A loop that stays scalar gives the same results.
  const count = output.match(/\bwarning:(?!.*loop not vectorized)/g)?.length;
  if (!count) return undefined;
  const log = join("build", "logs", `${title.toLowerCase().replace(/\W+/g, "-").replace(/-$/, "")}.log`);
  mkdirSync(join(root, "build", "logs"), { recursive: true });
  writeFileSync(join(root, log), output);
  return `${count} warning(s) in ${log}`;
}

export async function step(title: string, command: string, args: string[], options: StepOptions = {}): Promise<void> {
  const started = performance.now();
  const seconds = (): string => `${Math.round((performance.now() - started) / 1000)} s`;
  let output = "";
  const describe = (): string => `${title} (${[progressIn(output), seconds()].filter(Boolean).join(", ")})`;
  if (!options.inBackground && !options.isQuiet) {
    if (!process.stderr.isTTY) say(`» ${title}`);
    underWay.add(describe);
    timer ??= setInterval(showProgress, updateMilliseconds);
  }
  const failure = await collect(command, args, options, (text) => {
    output += text;
  });
  if (underWay.delete(describe) && underWay.size === 0) {
    clearInterval(timer);
    timer = undefined;
  }
  if (failure) {
    say(`✗ ${title}\n$ ${[command, ...args].join(" ")}\n${output.trimEnd()}`);
    throw new SetupError(`Failed: ${title} (${failure}).`);
  }
  const notes = [options.summary?.(output), seconds(), noteOfWarnings(title, output)];
  if (!options.isQuiet) say(`✓ ${title} (${notes.filter(Boolean).join(", ")})`);
}

/** Gives the terminal to a command. What other steps have to say meanwhile comes after it. */
export async function stepOnTerminal(title: string, command: string, args: string[], machine: Machine): Promise<void> {
  say(`» ${title}`);
  const waiting: string[] = [];
  held = waiting;
  const { file, words, options } = launchOf(command, args, machine);
  const child = spawn(file, words, { ...options, cwd: root, stdio: ["ignore", 1, 2] });
  const status = await new Promise((resolve) => child.on("error", resolve).on("close", resolve));
  held = undefined;
  waiting.forEach(say);
  if (status !== 0) throw new SetupError(`Failed: ${title}.`);
}

export type Job = () => Promise<unknown>;

/** Runs all the jobs, so many at a time. None is left running or unrun by a failure, and every failure is named. */
export async function runAll(jobs: Job[], atOnce = jobs.length): Promise<void> {
  const waiting = [...jobs];
  const errors: unknown[] = [];
  const work = async (): Promise<void> => {
    for (let job = waiting.shift(); job; job = waiting.shift()) await job().catch((error) => errors.push(error));
  };
  await Promise.all(Array.from({ length: atOnce }, work));
  const unexplained = errors.find((error) => !(error instanceof SetupError));
  if (unexplained) throw unexplained;
  const messages = new Set(errors.map((error) => (error as SetupError).message));
  if (messages.size > 0) throw new SetupError([...messages].join("\n"));
}
