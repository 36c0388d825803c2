// What the debug build exports besides: the tables in which tests plant faults.
export { MOVABLE, RESERVES } from "./archive/sketch";
export { BASE_DOTS, DOTS, OPEN } from "./board";
