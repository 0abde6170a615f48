/** Memory that only this thread uses. Each thread has an instance of the module, and so its own variables. */
export let scratch: usize = 0;

export function setScratch(address: usize): void {
  scratch = address;
}
