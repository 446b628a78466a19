import { forgeOperations } from "../forge/operations.ts";
import type { OperationTable } from "../hub/operation.ts";
import { hubOperations } from "../hub/operations.ts";

/** Everything that the server offers. */
export const allOperations: OperationTable = { ...hubOperations, ...forgeOperations };
