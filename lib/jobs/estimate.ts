/** The speed expected beforehand counts as much as this many seconds of work that was really timed. */
const PRIOR_SECONDS = 4;

/** The share of the audio under way that progress may cross at full pace. Past it, progress only creeps. */
const FULL_PACE = 0.8;

/** Progress between results, which come several windows at a time. Times are in seconds. */
export class Estimate {
  /** Audio that the recogniser has taken, and audio that it has answered, since `startedAt`. */
  private taken = 0;
  private answered = 0;
  private answeredAt: number;
  private shown = 0;

  constructor(
    private readonly total: number,
    private readonly doneBefore: number,
    private readonly expectedSpeed: number,
    private readonly startedAt: number,
  ) {
    this.answeredAt = startedAt;
  }

  /** Seconds of audio a second. */
  get speed(): number {
    return (this.expectedSpeed * PRIOR_SECONDS + this.answered) / (PRIOR_SECONDS + this.answeredAt - this.startedAt);
  }

  take(seconds: number): void {
    this.taken += seconds;
  }

  answer(seconds: number, now: number): void {
    this.answered += seconds;
    this.answeredAt = now;
  }

  /** The fraction never falls, and stays below 1. */
  at(now: number): { fraction: number; secondsLeft: number } {
    const underWay = this.taken - this.answered;
    const expected = (now - this.answeredAt) * this.speed;
    const brisk = Math.min(expected, underWay * FULL_PACE);
    const rest = underWay * (1 - FULL_PACE);
    const creep = rest > 0 ? rest * (1 - Math.exp((brisk - expected) / rest)) : 0;
    this.shown = Math.max(this.shown, this.doneBefore + this.answered + brisk + creep);
    return {
      fraction: Math.min(0.99, this.shown / this.total || 0),
      secondsLeft: Math.max(0, this.total - this.shown) / this.speed,
    };
  }
}
