/** The files of `kernel/wgsl`, put together for an adapter. */

/** The text of each file, by its name. */
export type Sources = Readonly<Record<string, string>>;

const KERNEL = ["board", "race", "sketch", "blockage", "mutation", "island"];

/** Uniformity within a subgroup is more than the compiler can prove. That of the barriers it does prove. */
const SUBGROUPS = "enable subgroups;\ndiagnostic(off, subgroup_uniformity);";

/** The ways for an island's lanes to talk, the quickest first. All play the same games. */
const PROGRAMS = {
  "one subgroup an island": { head: SUBGROUPS, files: ["lanes-together"], leastSubgroup: 32 },
  "several subgroups an island": { head: SUBGROUPS, files: ["lanes-apart"], leastSubgroup: 1 },
  "no subgroups": { head: "", files: ["lanes-apart", "no-subgroups"], leastSubgroup: 0 },
} as const;

export type Program = keyof typeof PROGRAMS;

/** Those that may work on a device. Its self-test shows which do. */
export function programsFor({ features, adapterInfo }: GPUDevice): Program[] {
  const largest = features.has("subgroups") ? adapterInfo.subgroupMaxSize : 0;
  return (Object.keys(PROGRAMS) as Program[]).filter((program) => PROGRAMS[program].leastSubgroup <= largest);
}

export function codeOf(program: Program, sources: Sources): string {
  const { head, files } = PROGRAMS[program];
  return [head, ...[...files, ...KERNEL].map((file) => sources[`${file}.wgsl`])].join("\n");
}
