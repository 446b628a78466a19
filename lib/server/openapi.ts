import { VERSION } from "../base/version.ts";
import { inputSchema, type OperationTable } from "../hub/operation.ts";
import { callerSchema, type Route, routesOf } from "./rest.ts";

const json = (schema: object) => ({ "application/json": { schema } });
const FAILURE = { description: "The call did not do its job", content: json({ $ref: "#/components/schemas/Failure" }) };
const JSON_LINES = { "application/jsonl": { schema: { type: "string" } } };

function describe({ name, operation, method, path, paged }: Route): object {
  const { properties = {}, required = [] } = inputSchema(operation);
  const inPath = (field: string) => path.includes(`{${field}}`);
  const parameters = Object.entries(properties).filter(([field]) => method === "GET" || inPath(field))
    .map(([field, schema]) => ({
      name: field,
      in: inPath(field) ? "path" : "query",
      required: inPath(field) || required.includes(field),
      schema,
    }));
  const inBody = Object.fromEntries(Object.entries(properties).filter(([field]) => !inPath(field)));
  const body = {
    type: "object",
    properties: { ...inBody, caller: { $ref: "#/components/schemas/Caller" } },
    required: required.filter((field) => !inPath(field)),
  };
  const result = paged
    ? {
      description: "One page; see the Link and X-Total-Count headers",
      content: json({ type: "array", items: { type: "object" } }),
    }
    : { description: "The result", content: json({ type: "object", properties: { hub: { const: "adhd-hub" } } }) };
  return {
    operationId: path === `/api/${name}` ? name : `${name}_by_route`,
    summary: operation.description,
    tags: [operation.access],
    parameters,
    requestBody: method === "POST" ? { content: json(body) } : undefined,
    responses: { 200: result, default: FAILURE },
  };
}

/** The OpenAPI 3.1 description of the REST API. Each operation is tagged with the least role that may call it. */
export function openApiDocument(table: OperationTable): object {
  const answers = (description: string, content: object = json({ type: "object" })) => ({
    200: { description, content },
    default: FAILURE,
  });
  const paths: Record<string, Record<string, object>> = {
    "/api/health": {
      get: {
        operationId: "health",
        summary: "Whether the store works.",
        security: [],
        responses: answers("Status and version"),
      },
    },
    "/api/export": {
      get: {
        operationId: "export",
        summary: "All data, without secrets.",
        tags: ["owner"],
        responses: answers("JSON Lines", JSON_LINES),
      },
    },
    "/api/import": {
      post: {
        operationId: "import",
        summary: "Add the data of an export.",
        tags: ["owner"],
        requestBody: { content: JSON_LINES },
        responses: answers("What was added"),
      },
    },
  };
  for (const route of routesOf(table)) (paths[route.path] ??= {})[route.method.toLowerCase()] = describe(route);
  const text = { type: "string" };
  return {
    openapi: "3.1.0",
    info: { title: "adhd-hub", version: VERSION },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: {
        Caller: inputSchema({ input: callerSchema }),
        Failure: {
          type: "object",
          properties: { hub: text, error: text, message: text },
          required: ["hub", "error", "message"],
        },
      },
    },
  };
}
