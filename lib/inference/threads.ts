/** Past this many threads the small matrices of the decoder gain nothing. */
const MOST_THREADS = 12;

/** Every core of a small machine. A larger one keeps a quarter free, for the editor's playback. */
export function threadCount(cores = navigator.hardwareConcurrency): number {
  return Math.min(MOST_THREADS, cores <= 2 ? cores : Math.floor(cores * 0.75));
}
