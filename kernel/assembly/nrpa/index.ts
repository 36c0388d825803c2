// What the module for NRPA exports. `docs/search.md` explains the method.
export * from "../common";
export { beginNrpa, nrpaIsOver, runNrpa } from "./levels";
