/** Next gives pages and routes each their own copy of a module; what holds connections must exist once per process. */
export function singleton<Value>(name: string, create: () => Value): () => Value {
  const key = Symbol.for(`proofline.${name}`);
  const shared = globalThis as Record<symbol, Value | undefined>;
  return () => (shared[key] ??= create());
}
