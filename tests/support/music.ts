import { join } from "node:path";
import { ffmpeg } from "./ffmpeg";

async function synthesize(folder: string, name: string, expression: string, seconds: number): Promise<string> {
  await ffmpeg(folder, `-f lavfi -i aevalsrc='${expression}':d=${seconds}:s=16000 ${name}`);
  return join(folder, name);
}

/** A plucked note of three partials, `semitones` over `hertz`, that starts anew `rate` times a second. */
function pluck(hertz: number, semitones: string, rate: number): string {
  const phase = `2*PI*${hertz}*pow(2,(${semitones})/12)*t`;
  return `exp(-2*mod(t*${rate},1))*(sin(${phase})+0.5*sin(2*${phase})+0.25*sin(3*${phase}))`;
}

/** Broken chords over a bass and a hi-hat, at 120 beats a minute. */
export function makeSong(folder: string, name: string, seconds: number): Promise<string> {
  const root = "mod(5*mod(floor(t/2),3),12)";
  const chords = pluck(262, `${root}+floor(3.5*mod(floor(4*t),3)+0.5)`, 4);
  const hat = "exp(-60*mod(t,0.5))*(random(0)-0.5)";
  return synthesize(folder, name, `0.12*${chords}+0.12*${pluck(65.5, root, 1)}+0.15*${hat}`, seconds);
}

/** A bang of one second. */
export function makeBang(folder: string, name: string): Promise<string> {
  return synthesize(folder, name, "exp(-6*t)*(random(0)-0.5+0.4*sin(2*PI*70*t))", 1);
}
