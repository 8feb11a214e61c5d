// Links are read by wasm/src/links and by the native library. Every case here goes to both.
import { deflateRawSync } from "node:zlib";
import CRC32 from "crc-32";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeLink, EskerError, encodeLink, presets } from "../../wasm/src/index.ts";
import { packFragment } from "../../wasm/src/links/fragment.ts";
import { groups, storedTerrains } from "../frozen/fixtures.ts";
import { nativeLinkOutcomes, nativePresets } from "./native.ts";
import { failureOf, tutorial, withHeight } from "./support.ts";

const fragment = await encodeLink(presets[tutorial]);
const body = fragment.slice(0, -8);
const damaged = /cut short or has been altered/;
const limit = 2 * 2 ** 20;
const flat = JSON.stringify(withHeight({}));

const signed = (text) => text + (CRC32.bstr(text) >>> 0).toString(16).padStart(8, "0");
const linkOf = (deflated) => signed(`1-${deflated.toString("base64url")}`);

/** For each link, the `{ doc }` or `{ path, message }` on which both readers agree. */
async function outcomesOf(links) {
  const native = nativeLinkOutcomes(links);
  expect(native).toHaveLength(links.length);
  for (const [index, link] of links.entries()) {
    const outcome = await decodeLink(link).then(
      (doc) => ({ doc }),
      (error) => (error instanceof EskerError ? { path: error.path, message: error.message } : Promise.reject(error)),
    );
    expect(native[index], link.slice(0, 2000)).toEqual(outcome);
  }
  return native;
}

async function expectRefused(links, words) {
  for (const { message } of await outcomesOf(links)) expect(message).toMatch(words);
}

async function expectOpened(links, expected) {
  for (const { doc } of await outcomesOf(links)) expect(doc).toMatchObject(expected);
}

test.each(Object.keys(presets))(
  "the link of %s is short, safe in Markdown, and gives the preset back",
  async (name) => {
    const link = await encodeLink(presets[name]);
    expect(link).toMatch(/^[\w-]*[A-Za-z0-9]$/);
    expect(link.length).toBeLessThan(1700);
    const [{ doc }] = await outcomesOf([link]);
    expect(JSON.stringify(doc)).toBe(JSON.stringify(presets[name]));
  },
);

test("the native library has the same presets", () => {
  expect(nativePresets()).toEqual(presets);
});

test("every stored link gives its document", async () => {
  const stored = groups.flatMap(storedTerrains).filter(({ link }) => link);
  expect(stored.length).toBeGreaterThan(100);
  expect(await outcomesOf(stored.map(({ link }) => link))).toMatchObject(stored.map(({ document: doc }) => ({ doc })));
});

test("every prefix of a link is an error", async () => {
  const prefixes = Array.from(fragment, (_, length) => fragment.slice(0, length));
  await expectRefused(prefixes.slice(1), damaged);
});

test("every altered or dropped character is an error", async () => {
  const altered = [...fragment].flatMap((letter, at) =>
    [letter === "a" ? "A" : "a", ""].map((other) => fragment.slice(0, at) + other + fragment.slice(at + 1)),
  );
  await expectRefused(altered, damaged);
});

test("an address without its fragment says so", async () => {
  const links = ["", " ", "#", "https://example.org/", "https://example.org/#).", `https://example.org/${fragment}`];
  await expectRefused(links, /the part after "#" is missing/);
});

test("punctuation that a chat added is ignored", async () => {
  const tails = [".", ").", ">", " \r\n", "%20", "%2e%2E", "_", "-", "%", "…", "😀", '"!'];
  const links = tails.map((tail) => `https://example.org/a/b?c#${fragment}${tail}`);
  await expectOpened([...links, `[a map](https://example.org/#old#${fragment})`], presets[tutorial]);
});

test("any space before a link is ignored, and nothing else", async () => {
  const characters = Array.from({ length: 2 ** 16 }, (_, code) => String.fromCharCode(code));
  const spaces = characters.filter((character) => character.trim() === "");
  await expectOpened([...spaces.map((space) => space + fragment), `# \n${fragment}`], presets[tutorial]);
  const others = ["\u0085", "\u180e", "\u200b", "(", "%20", "x"].map((head) => head + fragment);
  await expectRefused([...others, `${fragment}%2`, `${fragment} a`, `${fragment}#a`], damaged);
});

test("a right checksum does not excuse a wrong form", async () => {
  const data = body.slice(2);
  const oddLength = `1-${data.padEnd(4 * data.length + 1, "A")}`;
  const heads = ["", "-", "1_", "+1-", "a-", "00001-"].map((head) => head + data);
  await expectRefused([...heads, "1-", `${body}=`, `${body}+A`, oddLength].map(signed), damaged);
  await expectOpened([signed(`0001-${data}`)], presets[tutorial]);
});

test("any packer's deflate is read, as far as its end", async () => {
  const packed = [0, 1, 9].map((level) => deflateRawSync(flat, { level }));
  await expectOpened([...packed, Buffer.concat([packed[2], Buffer.alloc(999, 7)])].map(linkOf), { version: 1 });
  const cut = packed.flatMap((bytes) => Array.from(bytes, (_, length) => bytes.subarray(0, length)));
  await expectRefused([...cut, Buffer.from([7, 0, 0])].map(linkOf), damaged);
});

test("both readers treat random edits alike", async () => {
  const insertion = fc.constantFrom("", "#", "%", "%2E", "%2", "://", " ", "\u00a0", "é", "😀", "-", "_", "0", "A");
  const place = fc.oneof(fc.integer({ min: -12, max: 4 }), fc.constant(Infinity), fc.nat(fragment.length));
  const edits = fc.array(fc.tuple(place, insertion), { minLength: 1, maxLength: 3 });
  const insert = (text, [at, inserted]) =>
    [...text]
      .slice(0, at)
      .concat(inserted, [...text].slice(at))
      .join("");
  const links = fc.sample(edits, { seed: 1, numRuns: 500 }).map((some) => some.reduce(insert, fragment));
  const opened = (await outcomesOf(links)).filter(({ doc }) => doc);
  expect(opened.length).toBeGreaterThan(20);
  for (const { doc } of opened) expect(doc).toEqual(presets[tutorial]);
});

test("numbers and names survive exactly", async () => {
  for (const max of [0.1 + 0.2, 5e-324, 1 / 3, -1048575.9999999999, 2.2250738585072014e-308]) {
    const doc = withHeight({ max }, { name: "Île 山 😀" });
    await expectOpened([await encodeLink(doc)], doc);
  }
});

test("a link unpacks to 2 MB and no more", async () => {
  await expectOpened([packFragment(flat.padEnd(limit))], { version: 1 });
  const bomb = linkOf(deflateRawSync(Buffer.alloc(64 * 2 ** 20, " ")));
  expect(bomb.length).toBeLessThan(200_000);
  await expectRefused([packFragment(flat.padEnd(limit + 1)), bomb], /link unpacks to more than the limit of 2 MB/);
});

test("an address is at most twice that long, in any script", async () => {
  const longest = `😀#${fragment}`.padStart(2 * limit, "é");
  await expectOpened([longest], presets[tutorial]);
  await expectRefused([`a${longest}`], /2 MB/);
});

test("a newer link or document says so", async () => {
  await expectRefused([signed(`2${body.slice(1)}`), packFragment('{"version":2}')], /newer/);
});

test("a bad document in a link is refused at its place", async () => {
  const link = packFragment(JSON.stringify(withHeight({ source: { type: "perlim" } })));
  expect(await outcomesOf([link])).toMatchObject([{ path: "/maps/height/source/type" }]);
});

test("an image cannot travel in a link", async () => {
  const images = { map: { width: 1, height: 1, data: "AAAAAA==" } };
  expect(await failureOf(encodeLink(withHeight({}, { images })))).toMatchObject({
    path: "/images",
    message: expect.stringMatching(/file/),
  });
});
