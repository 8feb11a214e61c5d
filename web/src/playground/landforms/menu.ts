/** What the Add menu says of the landforms. The rest of this folder is fetched when it is needed. */
export const landformHelp = {
  Mountain: "A peak with spurs and ridges.",
  Volcano: "A steep cone with a crater at its top.",
  Mesa: "A flat top with cliffs, on slopes of scree.",
  Canyon: "A winding gorge with stepped walls.",
  Crater: "A round bowl with a raised rim.",
  "Dune field": "A patch of desert with crests of sand.",
  Island: "Hills with a ragged shore. On land, it sinks a sea around itself.",
};

export type LandformName = keyof typeof landformHelp;
export const landformNames = Object.keys(landformHelp) as LandformName[];
