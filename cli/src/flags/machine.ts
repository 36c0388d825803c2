/** Flags that say where and on what a command runs. Each also reads a `KRECHY_*` variable. */
import { MAX_THREADS, UsageError, wholeNumber } from "@krechy/shared";
import { Option } from "commander";
import * as z from "zod";
import { choiceOption, numberOption, textOption } from "./options.ts";

export function dataOption(): Option {
  return textOption("--data <dir>", "folder of the store and the best games", z.string().min(1, "name a folder"))
    .default("krechy-data")
    .env("KRECHY_DATA");
}

/** Beside a GPU the least is 0. */
export function threadsOption(least: 0 | 1 = 1): Option {
  const help = `search threads${least === 0 ? ", or 0 to leave all to the GPU" : ""} (default: one for each core)`;
  return numberOption("--threads <n>", help, wholeNumber(least, MAX_THREADS)).env("KRECHY_THREADS");
}

const GPU_MODES = ["auto", "on", "off"] as const;

export type GpuMode = (typeof GPU_MODES)[number];

export function gpuOption(): Option {
  const help = "use the graphics card: auto if it is right and beats a thread; on takes any adapter, or fails";
  return choiceOption("--gpu <mode>", help, GPU_MODES).default("auto").env("KRECHY_GPU");
}

/** Its value is checked by `checkRedisUrl`, because the parser's own refusal would repeat the password. */
export function redisOption(): Option {
  return new Option("--redis <url>", "redis://[user:password@]host[:port][/database], or rediss:// for TLS")
    .default("redis://127.0.0.1:6379")
    .env("KRECHY_REDIS");
}

const redisUrlSchema = z
  .url({ protocol: /^rediss?$/, hostname: /./ })
  .refine((url) => URL.canParse(url) && /^\/?\d*$/.test(new URL(url).pathname) && !/%(?![\da-f]{2})|#/i.test(url));

export function checkRedisUrl(url: string): void {
  if (redisUrlSchema.safeParse(url).success) return;
  throw new UsageError(
    "--redis must look like redis://user:password@host:6379; in a password, write / ? # % as %2F %3F %23 %25",
  );
}
