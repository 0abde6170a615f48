/** Keeps a value for each key until one of the inputs that it was made from is no longer the same. */
export class Memo<Value> {
  private readonly kept = new Map<string, { inputs: unknown[]; value: Value }>();

  get(key: string, inputs: unknown[], make: () => Value): Value {
    const last = this.kept.get(key);
    if (last?.inputs.length === inputs.length && last.inputs.every((input, at) => input === inputs[at])) {
      return last.value;
    }
    const value = make();
    this.kept.set(key, { inputs, value });
    return value;
  }
}
