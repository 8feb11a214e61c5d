import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const isSidecar = (name) => /\.(prj|hdr|xml|msk|wld)$/.test(name);

/** Small valid files of every kind that the importer reads, by name, written by ImageMagick, OpenEXR and GDAL. */
export function imageSamples() {
  const cwd = mkdtempSync(join(tmpdir(), "esker-"));
  const run = (command) => {
    const [program, ...args] = command.split(" ");
    execFileSync(program, args, { cwd, env: { ...process.env, GDAL_PAM_ENABLED: "NO" } });
  };
  const convert = (args) => run(`convert -size 20x20 radial-gradient: -swirl 70 -roll +3+5 -strip ${args}`);
  try {
    convert("-depth 16 grey.png");
    convert("-depth 2 -interlace PNG interlaced.png");
    convert("-depth 8 -transparent black PNG8:palette.png");
    convert("-alpha opaque PNG64:colour.png");
    convert("-depth 16 -endian LSB gray:little.r16");
    convert("-depth 32 -define quantum:format=floating-point -endian LSB gray:float.f32");
    for (const compression of ["None", "RLE", "Zip", "Piz", "Pxr24", "B44"])
      convert(`-compress ${compression} ${compression}.exr`);
    run("exrmaketiled -m -t 8 8 -z zip None.exr tiled.exr");
    convert("-depth 8 -type Palette -compress RLE palette.tif");
    const translate = (args) => run(`gdal_translate -q -a_ullr 0 600 600 0 -a_nodata 0 grey.png ${args}`);
    translate("-ot Float32 -co COMPRESS=LZW -co PREDICTOR=3 lzw.tif");
    translate("-ot Int16 -a_scale 2 -a_srs EPSG:4326 -co COMPRESS=DEFLATE -co BLOCKYSIZE=8 deflate.tif");
    translate("-co COMPRESS=ZSTD zstd.tif");
    translate("-ot Float32 -co COMPRESS=LERC lerc.tif");
    translate("-co COMPRESS=LERC_DEFLATE lerc-deflate.tif");
    translate("-co BIGTIFF=YES -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 big.tif");
    translate("-ot Float64 -a_srs EPSG:2227+6360 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG feet.tif");
    translate("-a_srs EPSG:3857 -mask 1 --config GDAL_TIFF_INTERNAL_MASK YES masked.tif");
    translate("-mask 1 --config GDAL_TIFF_INTERNAL_MASK NO -co PROFILE=BASELINE plain.tif");
    translate("-a_srs EPSG:3994 -co WORLDFILE=YES --config GDAL_PAM_ENABLED YES placed.png");
    translate("-a_srs EPSG:2227+6360 grid.asc");
    translate("-of XYZ points.xyz");
    translate("-ot Int16 -of EHdr esri.bil");
    translate("-ot Float32 -a_srs EPSG:4326 -of ENVI envi.raw");
    convert("-depth 16 -endian MSB gray:N46E007.hgt");
    convert("-depth 8 gray:bytes.raw");
    convert("grey.jpg");
    convert("+level-colors navy,gold -interlace JPEG -sampling-factor 2x2 progressive.jpg");
    return new Map(
      readdirSync(cwd)
        .sort()
        .map((name) => [name, readFileSync(join(cwd, name))]),
    );
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
