// Finds omp's settings by the shape of their declarations, so that it knows no file and no name.

import { children, type Node } from "./syntax";

/** `"id": {type, default}` in a table of settings, or `{id, type, default}` given to a function. */
export type Declaration = { id: string; node: Node; fields: Map<string, Node> };

const TYPES = new Set(["boolean", "number", "string", "enum", "array", "record"]);

export const keyOf = (member: Node): string | undefined =>
  member.computed ? undefined : (member.key?.name ?? member.key?.value ?? (member.key?.id && `#${member.key.id.name}`));

/** An expression without the type assertions around it. */
export const bare = (node: Node): Node => (node?.type.startsWith("TS") && node.expression ? bare(node.expression) : node);

function fieldsOf(node: Node | undefined): Map<string, Node> | undefined {
  const object = node && bare(node);
  if (object?.type !== "ObjectExpression") return;
  const fields = new Map<string, Node>(object.properties.map((one: Node) => [keyOf(one), bare(one.value)]));
  return TYPES.has(fields.get("type")?.value) && fields.has("default") ? fields : undefined;
}

export function declarations(statement: Node): Declaration[] {
  const values = ((statement.declaration ?? statement).declarations ?? []).map((one: Node) => bare(one.init));
  return values.flatMap((value: Node | undefined): Declaration[] => {
    if (value?.type === "CallExpression") {
      const fields = fieldsOf(value.arguments[0]);
      const id = fields?.get("id")?.value;
      return typeof id === "string" ? [{ id, node: value.arguments[0], fields: fields! }] : [];
    }
    const table = value?.type === "ObjectExpression" ? [...children(value)].map(([, one]) => one) : [];
    const found = table.flatMap(node => {
      const [id, fields] = [keyOf(node), fieldsOf(node.value)];
      return id && fields ? [{ id, node, fields }] : [];
    });
    // The parameters of a tool have this shape too, but no dotted names.
    return found.some(({ id }) => id.includes(".")) ? found : [];
  });
}
