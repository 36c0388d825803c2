import { afterEach } from "vitest";
import { stopMonitors } from "./reuse.js";

afterEach(stopMonitors);
