/** Gives each owner a value of its own, made on first use and kept for as long as the owner is. */
export function oncePer<Owner extends object, Value>(make: (owner: Owner) => Value): (owner: Owner) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner) => {
    if (!values.has(owner)) values.set(owner, make(owner));
    return values.get(owner)!;
  };
}

/** Makes a value on first use, and keeps it. */
export function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}

/** Keeps what was made for an owner from the same inputs, which are compared by identity. For a few sets of inputs each. */
export function keptByInputs<Value>(): (owner: object, inputs: readonly unknown[], make: () => Value) => Value {
  const keptFor = oncePer((_: object): { inputs: readonly unknown[]; value: Value }[] => []);
  return (owner, inputs, make) => {
    const kept = keptFor(owner);
    const known = kept.find(
      (each) => each.inputs.length === inputs.length && each.inputs.every((input, at) => input === inputs[at]),
    );
    return (known ?? kept[kept.push({ inputs, value: make() }) - 1]!).value;
  };
}
