/** `krechy check`: the checker, with this command's ways of naming files and faults. */
import { createReadStream } from "node:fs";
import { KrechyError } from "@krechy/shared";
import { checkCertificate, describeClaim, Rejection } from "../checker/checker.mjs";
import { describeFileFault, nameOfFile, STANDARD_INPUT, toJsonLine } from "../system/game-file.ts";

export async function check(file: string, { json }: { readonly json?: boolean }): Promise<void> {
  try {
    const claim = await checkCertificate(file === STANDARD_INPUT ? process.stdin : createReadStream(file));
    console.log(json ? toJsonLine({ valid: true, ...claim }) : describeClaim(claim));
  } catch (error) {
    const isRejected = error instanceof Rejection;
    const reason = isRejected ? error.message : describeFileFault(error);
    if (json) console.log(toJsonLine({ valid: false, error: reason }));
    const name = nameOfFile(file);
    throw new KrechyError(isRejected ? `${name} establishes nothing: ${reason}` : `cannot read ${name}: ${reason}`);
  }
}
