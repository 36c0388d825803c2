import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { krechy, scratchFolder } from "./support/krechy.ts";
import { alterSqlite } from "./support/sqlite.ts";

/** A copy of a store that 0.1.0 wrote, with these changes to its first game. */
function releasedStore(changes = "id = id") {
  const data = scratchFolder();
  copyFileSync(new URL("fixtures/stores/version-2.db", import.meta.url), join(data, "krechy.db"));
  alterSqlite(join(data, "krechy.db"), `UPDATE games SET ${changes} WHERE id = 1`);
  return data;
}

test("reproduces a game of a released store whose search is unchanged", async () => {
  const { code, stdout, stderr } = await krechy(["reproduce", 14, "--data", releasedStore(), "--json"]);
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ id: 14, reproduced: true, score: 31, kernelVersion: 2 });
});

test.each([
  [1, "no release of Krechy has that version"],
  [2, "use Krechy 0.1.0 (commit 9e94991)"],
  [99, "use a newer release of Krechy"],
])("refuses a find of version %i, and names its search", async (version, advice) => {
  const { code, stderr } = await krechy(["reproduce", 1, "--data", releasedStore(`kernel_version = ${version}`)]);
  expect([code, stderr]).toEqual([
    1,
    `error: game 1 needs version ${version} of the archive search in 5T, and this is 3; ${advice}\n`,
  ]);
});
