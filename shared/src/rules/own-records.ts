/** The games in `records/`, by family id alone. `test/records.test.ts` prints this list when it is out of date. */

export type OwnRecord = readonly [categoryLabel: string, score: number, family: string];

/** In the order of the files' names. */
export const OWN_RECORDS: readonly OwnRecord[] = [
  ["4D", 35, "1b3e5ab130b2"],
  ["4T", 62, "fe758b9f121d"],
  ["5D", 82, "b3b94eb2d423"],
  ["5D#", 102, "4db58717025a"],
  ["5D pipe", 70, "18136b21c22b"],
  ["5D symmetric", 68, "51e4ca3b5afe"],
  ["5T", 178, "596f40a5ac6d"],
  ["5T", 178, "320e9d0bebd2"],
  ["5T", 178, "320aa6b4112e"],
  ["5T", 178, "e59f86e8bef2"],
  ["5T", 178, "2281959dea9d"],
  ["5T", 178, "1063ffc8a4b1"],
  ["5T", 178, "2f295ef3ea1a"],
  ["5T", 178, "fe7f5bcbc531"],
  ["5T#", 209, "d2184bbc842c"],
  ["5T pipe", 171, "aa85d4bc4f69"],
  ["5T+", 216, "4f7a77896c78"],
  ["5T symmetric", 136, "c6a3ce511288"],
];
