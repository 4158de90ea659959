export { registrationsFor } from "./claude-code/registration.js";
export { setup as hostSetup } from "./claude-code/setup.js";
export type * from "./host-setup.js";
