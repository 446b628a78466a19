import * as z from "zod";
import { Failure } from "../base/failure.ts";
import { clip } from "../base/text.ts";
import type { Call, Role } from "./context.ts";

/** Something that a Hub can do. MCP tools, REST routes, the CLI and the dashboard are views of these. */
export interface Operation<Input extends z.ZodType = z.ZodType, Result extends object = object> {
  description: string;
  input: Input;
  /** Other names that are taken for an argument, without being listed. */
  aliases?: Readonly<Record<string, string>>;
  /** The least role that may call it. */
  access: Role;
  /**
   * A `read` runs on one snapshot and a `write` in one transaction, so both must be synchronous.
   * A `task` may wait on the network, and opens its own transactions.
   */
  effect: "read" | "write" | "task";
  /** Whether agents see it as an MCP tool: always, or with `--tools all`. */
  tool?: "default" | "all";
  /** A REST route besides `POST /api/NAME`, such as `GET /api/threads/{id}`. */
  route?: `${"GET" | "POST"} /api/${string}`;
  run(call: Call, input: z.output<Input>): Result | Promise<Result>;
}

/** Operations by name. */
export type OperationTable = Record<string, Operation>;

/** What a caller passes to an operation. */
export type InputOf<O> = O extends Operation<infer Input, object> ? z.input<Input> : never;

/** What an operation answers. */
type ResultOf<O> = O extends Operation<z.ZodType, infer Result> ? Result : never;

/** Calls the operations of a table by name, wherever they run. */
export type Invoke<Table> = <Name extends keyof Table & string>(
  name: Name,
  input: InputOf<Table[Name]>,
) => Promise<ResultOf<Table[Name]>>;

function withoutNulls(input: unknown): unknown {
  if (typeof input !== "object" || input === null || Array.isArray(input)) return input ?? {};
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}

/** Names each bad field, and what is wrong with it. */
export function describeIssues({ issues }: z.ZodError): string {
  return issues.slice(0, 5).map(({ path, message }) => {
    const problem = message.replace(/^Invalid input: /, "").replace(/^expected .*, received undefined$/, "required");
    return path.length ? `${path.join(".")}: ${problem}` : problem;
  }).join("; ");
}

/** Checks input against a schema. A null argument counts as omitted. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown, action: string): z.output<Schema> {
  const parsed = schema.safeParse(withoutNulls(input));
  if (parsed.success) return parsed.data;
  throw new Failure("invalid", `Cannot ${action}: ${describeIssues(parsed.error)}`);
}

function operationNamed(table: OperationTable, name: string): Operation {
  const operation = Object.hasOwn(table, name) ? table[name] : undefined;
  if (!operation) throw new Failure("not_found", `Cannot run "${name}": this Hub has no such operation.`);
  return operation;
}

function withAliasesResolved({ aliases = {} }: Operation, input: unknown): Record<string, unknown> {
  const given = withoutNulls(input) as Record<string, unknown>;
  for (const [alias, name] of Object.entries(aliases)) {
    if (given[alias] === undefined || given[name] !== undefined) continue;
    given[name] = given[alias];
    delete given[alias];
  }
  return given;
}

/** An operation's input, checked, and the names of any arguments that it does not know. */
export function checkedInput(
  table: OperationTable,
  name: string,
  input: unknown,
): { parsed: unknown; ignored: string[] } {
  const operation = operationNamed(table, name);
  const given = withAliasesResolved(operation, input);
  const parsed = parseInput(operation.input, given, `run ${name}`) as object;
  return { parsed, ignored: Object.keys(given).filter((key) => given[key] !== undefined && !(key in parsed)) };
}

/** Checks access and input, then runs an operation. A write has been committed once this resolves. */
export async function runOperation(table: OperationTable, name: string, call: Call, input: unknown): Promise<object> {
  const operation = operationNamed(table, name);
  if (operation.access === "owner" && call.role !== "owner") {
    throw new Failure("forbidden", `Cannot run ${name} with an agent token: it needs the owner's token.`);
  }
  const { parsed, ignored } = checkedInput(table, name, input);
  const run = () => operation.run(call, parsed);
  if (operation.effect === "task") return await run();
  if (operation.effect === "read") return call.store.snapshot(run);
  const result = await call.store.transaction(run);
  // "Saved" must not seem to cover text that went nowhere.
  return ignored.length ? { ...result, ignored_arguments: ignored.slice(0, 10).map((key) => clip(key, 40)) } : result;
}

/** A typed way to run a table's operations in this process. */
export function invoker<Table extends OperationTable>(table: Table, call: Call): Invoke<Table> {
  return ((name: string, input: unknown) => runOperation(table, name, call, input)) as Invoke<Table>;
}

/** The JSON Schema of an operation's input. */
export function inputSchema({ input }: Pick<Operation, "input">): z.core.JSONSchema.ObjectSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: "input" });
  return schema as z.core.JSONSchema.ObjectSchema;
}
