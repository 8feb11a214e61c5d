import { resolve } from "node:path";
import { build, minifySync, type Plugin, type Rolldown } from "vite";
import { repository } from "./files.ts";

/** Holds every file whose name has a hash. The widget knows by this name that it has not been bundled again. */
export const assetsFolder = "esker-assets";

export interface BrowserBuild {
  /** The folder that the addresses in HTML entries start from. */
  root: string;
  /** HTML pages, and scripts that keep their key as their name. */
  entries: Record<string, string>;
  outDir: string;
}

/** What a widget fetches in one step lies in one file, with all that it imports: fewer round trips, and better gzip. */
const widgetSteps = [
  { name: "element", test: /widget[\\/]element\.ts$|preload-helper/ },
  { name: "figure", test: /widget[\\/]figure\.ts$|views[\\/]common[\\/]/ },
  { name: "parameters", test: /widget[\\/]parameters\.ts$/ },
];

/** Emscripten's scripts are copied as assets, with their long names still in them. */
const minifyGlue: Plugin = {
  name: "esker-minify-glue",
  generateBundle(_, files) {
    for (const file of Object.values(files)) {
      if (file.type !== "asset" || !/\/core-.*\.js$/.test(file.fileName)) continue;
      const { code, errors } = minifySync(file.fileName, Buffer.from(file.source).toString(), { module: true });
      if (errors[0]) this.error(`${file.fileName}: ${errors[0].message}`);
      file.source = code;
    }
  },
};

/** Bundles for browsers, with relative addresses only. Gives the paths of the modules that went in. */
export async function bundleForBrowsers({ root, entries, outDir }: BrowserBuild): Promise<string[]> {
  const result = await build({
    configFile: false,
    envDir: false,
    publicDir: resolve(repository, "web/public"),
    logLevel: "warn",
    mode: "production",
    root,
    base: "./",
    plugins: [minifyGlue],
    resolve: {
      // Under a test runner NODE_ENV is "test", which would pick the libraries' development builds.
      conditions: ["module", "browser", "production"],
      // See web/src/controls/catalog-help.ts.
      alias: [{ find: /\/generated\/catalog\.json$/, replacement: "/generated/catalog-bare.json" }],
    },
    build: {
      outDir: resolve(outDir),
      emptyOutDir: false,
      target: "es2022",
      assetsInlineLimit: 0,
      assetsDir: assetsFolder,
      // A script's list of files to preload would put links in the host's page, and go stale in the host's bundler.
      modulePreload: {
        polyfill: false,
        resolveDependencies: (_, files, { hostType }) => (hostType === "html" ? files : []),
      },
      reportCompressedSize: false,
      chunkSizeWarningLimit: 1000,
      rolldownOptions: {
        input: entries,
        external: [/^node:/],
        preserveEntrySignatures: "allow-extension",
        checks: { pluginTimings: false },
        // Or else whoever imports an entry of `wasm` would get all that it lists.
        treeshake: { moduleSideEffects: [{ test: /wasm[\\/]src[\\/](document|entries)[\\/]/, sideEffects: false }] },
        output: {
          codeSplitting: { groups: widgetSteps },
          entryFileNames: (chunk) =>
            chunk.facadeModuleId?.endsWith(".html") ? `${assetsFolder}/[name]-[hash].js` : "[name].js",
        },
      },
    },
  });
  return modulesOf(result as Rolldown.RolldownOutput);
}

export function modulesOf({ output }: Rolldown.RolldownOutput): string[] {
  return output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
}
