import { TestRunner } from "vitest";
import { type Command, MissingProgram, obtainProgram, type Program } from "./programs.ts";

const announced = new Set<string>();

/** Skips the running test, aloud, if its program cannot be had. With `KRECHY_TEST_MISSING=fail` it fails instead. */
export async function skipIfMissing<Value>(obtaining: Promise<Value>): Promise<Value> {
  const test = TestRunner.getCurrentTest();
  try {
    return await obtaining;
  } catch (error) {
    if (!test || !(error instanceof MissingProgram) || process.env.KRECHY_TEST_MISSING === "fail") throw error;
    // Reporters may hide both a skip's note and the console of a test that did not fail.
    if (!announced.has(error.message)) process.stderr.write(`Skipping in ${test.file.name}: ${error.message}\n`);
    announced.add(error.message);
    return test.context.skip(error.message);
  }
}

/** For use in a test, which it skips if the program cannot be had. */
export function needProgram(command: Command): Promise<Program> {
  return skipIfMissing(obtainProgram(command));
}
