// What the debug build exports besides: the tables in which tests plant faults.
export { SHAPE } from "../plus/shape/packing";
export { TAG_SUMS } from "./peel";
