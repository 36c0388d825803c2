/** `krechy farm report` and `farm certificate`: what a proof or a count that a farm has run leaves behind. */
import {
  huntDetailSchema,
  isCountReport,
  KrechyError,
  UsageError,
  writeBFile,
  writeCountReport,
  writeProofReport,
} from "@krechy/shared";
import { FarmClient, type FarmFlags } from "../farm/client.ts";
import { saveFile, writeOutput } from "../system/game-file.ts";
import { saveCertificate } from "./certificate-file.ts";

export async function saveFarmReport(id: number, flags: FarmFlags & { out?: string; bFile?: string }): Promise<void> {
  const { strategy, report } = await new FarmClient(flags).get(`hunts/${id}`, huntDetailSchema);
  if (strategy !== "prove" && strategy !== "count") {
    throw new KrechyError(`hunt ${id} is no proof or count; start one with krechy farm start --strategy prove`);
  }
  if (!report) {
    const lack = strategy === "prove" ? "proven no optimum" : "finished no depth";
    throw new KrechyError(`hunt ${id} has ${lack} yet; krechy farm status ${id} shows its progress`);
  }
  if (flags.bFile !== undefined) {
    if (!isCountReport(report)) throw new UsageError(`--b-file is for a count, and hunt ${id} is a proof`);
    await saveFile(flags.bFile, writeBFile(report));
  }
  await writeOutput(flags.out, isCountReport(report) ? writeCountReport(report) : writeProofReport(report));
}

export async function saveFarmCertificate(id: number, flags: FarmFlags & { readonly out: string }): Promise<void> {
  const client = new FarmClient(flags);
  await saveCertificate(flags.out, () => client.stream(`hunts/${id}/certificate`));
}
