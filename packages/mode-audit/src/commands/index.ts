export { genesis } from "./genesis.js";
export { importLedgers } from "./import.js";
export { list, show } from "./list.js";
export { exportRuns, report } from "./share.js";
