// Setup already keeps whatever is installed up to date, so the two names share one command.
export { command } from "./setup.ts";
