/** A client's JSON, or an object inside it. Clients change, so no field is taken on trust. */
export type Payload = Readonly<Record<string, unknown>>;

export function isPayload(value: unknown): value is Payload {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function getObject(payload: Payload, key: string): Payload {
  const value = payload[key];
  return isPayload(value) ? value : {};
}

export function getString(payload: Payload, key: string): string | undefined {
  const value = payload[key];
  return typeof value === "string" ? value : undefined;
}

/** The first of these fields that holds a string with something in it. */
export function getFilled(payload: Payload, ...keys: string[]): string | undefined {
  return keys.map((key) => getString(payload, key)).find(Boolean);
}

export function getList(payload: Payload, key: string): unknown[] {
  const value = payload[key];
  return Array.isArray(value) ? value : [];
}
