/** Finds and starts a Chromium. Its headless shell is preferred, which has no windows to pay for. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { findOnPath, MissingProgram, obtainProgram, type Program } from "../../support/programs.ts";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const USUAL_PLACES = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  join(process.env.PROGRAMFILES ?? "", "Google", "Chrome", "Application", "chrome.exe"),
];

async function findChromium(): Promise<Program> {
  const { env } = process;
  if (env.KRECHY_CHROMIUM) return { path: env.KRECHY_CHROMIUM, env };
  return obtainProgram("chromium-headless-shell").catch((error) => {
    const places = [...COMMANDS.flatMap((name) => findOnPath(name) ?? []), ...USUAL_PLACES, chromium.executablePath()];
    const path = places.find(existsSync);
    if (path) return { path, env };
    throw new MissingProgram(`${error.message}\nAny Chromium or Chrome will do: set KRECHY_CHROMIUM to its path.`);
  });
}

/** Each window would start two renderers for its address bar and one to spare, which doubles the cost of a test. */
const COSTLY_FEATURES = [
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "SpareRendererForSitePerProcess",
  "RenderDocument",
];

/** Chromium heeds only the last list of features, so this repeats what Playwright turns off for quiet, steady runs. */
const PLAYWRIGHT_FEATURES = [
  "AimEnabled",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "ThirdPartyStoragePartitioning",
];

/** `brief` is for pages that live too briefly to repay having their scripts optimised. */
export async function launchChromium({ webgpu = false, brief = false } = {}): Promise<Browser> {
  const features = `--disable-features=${[...COSTLY_FEATURES, ...PLAYWRIGHT_FEATURES]}`;
  const graphics = webgpu ? ["--enable-unsafe-webgpu"] : ["--disable-gpu", "--disable-software-rasterizer"];
  const engine = brief ? ["--js-flags=--no-opt --no-maglev --no-flush-bytecode"] : [];
  const args = [...graphics, ...engine, "--disable-quic", "--kiosk", features];
  const { path, env } = await findChromium();
  return chromium.launch({ executablePath: path, env, args });
}
