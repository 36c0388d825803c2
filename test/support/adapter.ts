/** Chromium's software adapter, on which Node can run the GPU kernel with no GPU. */
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { skipIfMissing } from "./missing.ts";
import { MissingProgram, obtainProgram } from "./programs.ts";

async function findAdapter() {
  try {
    createRequire(import.meta.url).resolve("webgpu");
  } catch {
    throw new MissingProgram("The tests of the GPU kernel need the optional npm package webgpu.");
  }
  const { path, env } = await obtainProgram("chromium-headless-shell");
  const driver = [dirname(realpathSync(path)), "/usr/lib/chromium"]
    .map((folder) => join(folder, "vk_swiftshader_icd.json"))
    .find(existsSync);
  if (!driver) throw new MissingProgram("This Chromium has no vk_swiftshader_icd.json beside it.");
  return {
    VK_ICD_FILENAMES: driver,
    LD_LIBRARY_PATH: [dirname(driver), env.LD_LIBRARY_PATH ?? []].flat().join(delimiter),
  };
}

/** The variables that make it a process's only adapter. Skips the test if it cannot be had. */
export const needAdapter = () => skipIfMissing(findAdapter());
