/** Lets work in, in the order asked, while the sum of its sizes fits a limit. Work that is too large goes alone. */
export class Allowance {
  private used = 0;
  private readonly waiting: { size: number; admit: () => void }[] = [];

  constructor(private readonly limit: number) {}

  async use<Result>(size: number, work: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((admit) => {
      this.waiting.push({ size, admit });
      this.admitWhatFits();
    });
    try {
      return await work();
    } finally {
      this.used -= size;
      this.admitWhatFits();
    }
  }

  private admitWhatFits(): void {
    for (let [next] = this.waiting; next; [next] = this.waiting) {
      if (this.used > 0 && this.used + next.size > this.limit) return;
      this.used += next.size;
      this.waiting.shift();
      next.admit();
    }
  }
}
