// What the debug build exports besides: the tables in which tests plant faults, and a short cut through a cycle.
export { BASE_DOTS } from "../board";
export { cutStageShort } from "./shape/cycle";
export { SHAPE } from "./shape/packing";
