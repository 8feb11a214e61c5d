import type { GeoTIFFImage } from "geotiff";
import type { CoordinateSystem, Labels, Lattice } from "../types.ts";
import { angleUnits, cylinderOf, lengthUnits, projectedUnitOf, verticalUnitOf } from "./epsg.ts";
import { foot, metresOfUnit } from "./units.ts";
import { labelsOfWkt } from "./wkt.ts";

type GeoKeys = NonNullable<ReturnType<GeoTIFFImage["getGeoKeys"]>>;

const geographicModel = 2;
const userDefined = 32767;
/** By GeoTIFF's code for the projection's method. */
const cylindricalMethods: Record<number, CoordinateSystem["kind"]> = {
  7: "mercator",
  17: "equidistant",
  28: "equalArea",
};

const finite = (value: unknown): number | undefined =>
  value !== undefined && value !== null && Number.isFinite(Number(value)) ? Number(value) : undefined;

/** All that GeoTIFF's tags and GDAL's own say about a band. */
export async function labelsOfTiff(image: GeoTIFFImage, band: number): Promise<Labels> {
  const keys = image.getGeoKeys() ?? {};
  const names = [keys.PCSCitationGeoKey, keys.GTCitationGeoKey, keys.GeogCitationGeoKey].map((name) => `${name ?? ""}`);
  // ArcGIS puts a system that has no code into one of the names.
  const written = labelsOfWkt(names.find((name) => name.includes("ESRI PE String")) ?? "");
  const [horizontalName = "", verticalName] = (names[1] || names[0] || "").split(" + ");
  const verticalUnit = verticalOf(keys, keys.VerticalCitationGeoKey ?? verticalName) ?? written.verticalUnit;

  const items = { ...(await image.getGDALMetadata()), ...(await image.getGDALMetadata(band)) };
  const unitName = ["UNITTYPE", "units", "UNITS", "unit", "UNIT"].map((key) => items[key]).find(Boolean);
  const scaling =
    items.SCALE || items.OFFSET ? { scale: finite(items.SCALE), offset: finite(items.OFFSET) } : undefined;
  return {
    lattice: latticeOf(image),
    system: written.system ?? systemOf(keys, horizontalName),
    verticalUnit,
    unitName: unitName ? `${unitName}` : undefined,
    noData: image.getGDALNoData() ?? undefined,
    ...(scaling ?? (verticalUnit && verticalScalingOf(image))),
  };
}

function latticeOf(image: GeoTIFFImage): Lattice | undefined {
  const tags = image.getFileDirectory();
  const [stepX, stepY = 0] = tags.getValue("ModelPixelScale") ?? [];
  if (stepX) {
    const [column = 0, row = 0, , x = 0, y = 0] = tags.getValue("ModelTiepoint") ?? [];
    return { origin: [x - column * stepX, y + row * stepY], column: [stepX, 0], row: [0, -stepY] };
  }
  const matrix = tags.getValue("ModelTransformation");
  if (!matrix) return undefined;
  const [a = 0, b = 0, , x = 0, c = 0, d = 0, , y = 0] = matrix;
  return { origin: [x, y], column: [a, c], row: [b, d] };
}

/** With a vertical coordinate system, the scale and offset of the values are the third axis of the placement. */
function verticalScalingOf(image: GeoTIFFImage): Labels {
  const tags = image.getFileDirectory();
  const [, , scale] = tags.getValue("ModelPixelScale") ?? [];
  const [, , value = 0, , , height = 0] = tags.getValue("ModelTiepoint") ?? [];
  return scale ? { scale: finite(scale), offset: finite(height - value * scale) } : {};
}

function systemOf(keys: GeoKeys, name: string): CoordinateSystem | undefined {
  const radius = finite(keys.GeogSemiMajorAxisGeoKey);
  const code = keys.ProjectedCSTypeGeoKey;
  const statedUnit = lengthUnits[keys.ProjLinearUnitsGeoKey] ?? finite(keys.ProjLinearUnitSizeGeoKey);
  const isProjected = code !== undefined || statedUnit !== undefined || keys.ProjCoordTransGeoKey !== undefined;
  if (keys.GTModelTypeGeoKey === geographicModel || (!isProjected && keys.GeographicTypeGeoKey)) {
    return { kind: "geographic", unit: angleUnits[keys.GeogAngularUnitsGeoKey] ?? 1, radius };
  }
  if (!isProjected) return undefined;
  // Systems newer than our table have feet in their names.
  const unit = statedUnit ?? projectedUnitOf(code) ?? (/\(ft(US)?\)/.test(name) ? foot : 1);
  const cylinder = cylinderOf(code);
  if (cylinder) return { ...cylinder, unit };
  const parallel = finite(keys.ProjStdParallel1GeoKey) ?? 0;
  const isWebMercator = /(web|pseudo|google.*)[ _-]mercator/i.test(name.slice(0, 200));
  return {
    kind: isWebMercator ? "mercator" : (cylindricalMethods[keys.ProjCoordTransGeoKey] ?? "plane"),
    unit,
    radius,
    scale: (finite(keys.ProjScaleAtNatOriginGeoKey) ?? 1) * Math.cos((parallel * Math.PI) / 180),
    falseNorthing: finite(keys.ProjFalseNorthingGeoKey),
  };
}

function verticalOf(keys: GeoKeys, name: unknown): number | undefined {
  const code = keys.VerticalCSTypeGeoKey;
  const coded = verticalUnitOf(code);
  const stated = lengthUnits[keys.VerticalUnitsGeoKey];
  if (stated) return stated * Math.sign(coded ?? 1);
  return coded ?? metresOfUnit(`${name ?? ""}`) ?? (code && code !== userDefined ? 1 : undefined);
}
