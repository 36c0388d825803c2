/** `krechy farm report` and `farm certificate`: what a proof that a farm has run leaves behind. */
import { huntDetailSchema, KrechyError, writeProofReport } from "@krechy/shared";
import { FarmClient, type FarmFlags } from "../farm/client.ts";
import { saveFile } from "../system/game-file.ts";
import { saveCertificate } from "./certificate-file.ts";

export async function saveFarmReport(id: number, flags: FarmFlags & { readonly out?: string }): Promise<void> {
  const { strategy, report } = await new FarmClient(flags).get(`hunts/${id}`, huntDetailSchema);
  if (strategy !== "prove")
    throw new KrechyError(`hunt ${id} is no proof; start one with krechy farm start --strategy prove`);
  if (!report)
    throw new KrechyError(`hunt ${id} has proven no optimum yet; krechy farm status ${id} shows its progress`);
  if (flags.out === undefined) process.stdout.write(writeProofReport(report));
  else await saveFile(flags.out, writeProofReport(report));
}

export async function saveFarmCertificate(id: number, flags: FarmFlags & { readonly out: string }): Promise<void> {
  const client = new FarmClient(flags);
  await saveCertificate(flags.out, () => client.stream(`hunts/${id}/certificate`));
}
