/**
 * V8's flags for the tests' processes, whose code mostly runs too briefly to repay being optimised. Other versions
 * name them otherwise, and have a cheaper compiler for such code.
 */
export const BRIEF_RUN_FLAGS: string[] = process.versions.node.startsWith("20.")
  ? ["--interrupt-budget=1500000", "--initial-old-space-size=300", "--no-flush-bytecode"]
  : [];
