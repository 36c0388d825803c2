import { durationSchema, UsageError, wholeNumber, workerNameSchema } from "@krechy/shared";
import { type Command, Option } from "commander";
import { gpuOption, redisOption, threadsOption } from "../flags/machine.ts";
import { addOptions, numberOption, textOption } from "../flags/options.ts";

export function addWorkerCommand(program: Command): void {
  const join = "work as a guest, through a link from krechy farm invite, in place of --redis";
  const name = "name in the farm's lists (default: the host name)";
  const metrics = "serve /metrics and health checks; 0 picks a free port";
  const options = [
    redisOption(),
    new Option("--join <link>", join).env("KRECHY_JOIN"),
    threadsOption(0),
    gpuOption(),
    textOption("--name <name>", name, workerNameSchema).env("KRECHY_NAME"),
    textOption("--time <duration>", "hand the jobs back and exit 0 after this time, such as 55m", durationSchema),
    textOption("--exit-when-idle <duration>", "exit 0 after this long without a job", durationSchema),
    textOption(
      "--give-up-after <duration>",
      "exit 1 when the farm has been out of reach for this long",
      durationSchema,
    ),
    numberOption("--metrics-port <n>", metrics, wholeNumber(0, 65_535)).env("KRECHY_METRICS_PORT"),
    new Option("--metrics-host <host>", "address to serve them on").default("127.0.0.1").env("KRECHY_METRICS_HOST"),
  ];
  addOptions(program.command("worker"), options)
    .summary("search for a farm")
    .description(
      "Take jobs from a farm's Redis, or through a guest's link, and search. One Ctrl-C finishes the jobs in hand; " +
        "a second, or SIGTERM, hands them back with what they have found.",
    )
    .action(async (flags, command) => {
      const isGiven = (name: string): boolean => command.getOptionValueSource(name) === "cli";
      if (isGiven("join") && isGiven("redis")) throw new UsageError("give either --join or --redis, not both");
      // A flag goes before a variable, and an empty variable counts as none.
      if (!isGiven("join") && (isGiven("redis") || !flags.join)) flags.join = undefined;
      const { runWorker } = await import("../services/worker.ts");
      await runWorker(flags);
    });
}
