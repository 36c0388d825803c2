// What the module that anneals free starts exports. `docs/search.md` explains the method.
export * from "../common";
export { annealingIsOver, beginAnnealing, runAnnealing } from "./cycle";
