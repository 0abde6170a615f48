import type { z } from "zod";
import type { Transcriber } from "@/lib/jobs/transcriber";
import type { Editor, ProjectContext } from "@/lib/opencut/editor";
import type { TranscriptionSettings } from "@/lib/storage/transcription-settings";
import type { ToolResult } from "./result";

/** What a running call's card shows. Each update replaces the last. */
export interface ToolProgress {
  /** Such as "Transcribing Interview.mp4". */
  stage: string;
  /** From 0 to 1. Absent while the length is unknown. */
  fraction?: number;
  secondsLeft?: number;
  /** A short remark, such as "120 of 290 MB". */
  detail?: string;
  /** The latest text, as it arrives. */
  text?: string;
}

/** Shown in the running call's card, beside Cancel. */
export interface Question<Value extends string = string> {
  text: string;
  /** The first is the one recommended, and the one that the headless command takes. */
  options: { value: Value; label: string; detail?: string }[];
}

/** The user's language model, for tools that write text. */
export interface Writer {
  /** Rejects with a message that says what to do, also when the reply was cut off. */
  write(request: { instructions: string; input: string }): Promise<string>;
  /** How much input fits in one request, with room left for a reply as long. */
  maxInputCharacters: number;
}

export interface ToolContext {
  /** Tied to the project in which the request was made. It refuses every change while the caller is the model. */
  editor: Editor;
  /** The project as it was when the call began. */
  project: ProjectContext;
  transcriber: Transcriber;
  settings: TranscriptionSettings;
  /** Buttons, slash commands and the built-in interpreter are all "user". */
  caller: "user" | "model";
  /** Aborted by Cancel and Stop, but not by closing the panel. */
  signal: AbortSignal;
  progress(update: ToolProgress): void;
  /** Waits for the user's click. It rejects on Cancel. */
  ask<Value extends string>(question: Question<Value>): Promise<Value>;
  /** Absent until the user sets up a language model. */
  writer?: Writer;
}

/** A request in plain language that the built-in interpreter takes to mean this tool. */
export interface Phrase<Input> {
  /** Tried on the request without "please", "can you" and closing punctuation. Anchor it, and give it the i flag. */
  pattern: RegExp;
  /** Turns the pattern's named groups into arguments. Without it, the groups are the arguments. */
  parse?(groups: Record<string, string | undefined>, project: ProjectContext): Input;
  /** For a catch-all such as "cut <anything>": tried only when no other phrase of any tool matches. */
  broad?: true;
}

export interface Tool<Parameters extends z.ZodObject = z.ZodObject, Data = unknown> {
  /** In snake case, as the language model calls it. */
  name: string;
  /** The heading of its card, such as "Remove fillers". */
  title: string;
  /** One to three sentences, for the language model and the help. */
  description: string;
  /** Give each argument a `.describe()`. */
  parameters: Parameters;
  command: {
    /** Without the slash. */
    name: string;
    /** What may follow, such as "[file] [in language]". */
    hint?: string;
    /** Reads what follows the command. Arguments written as `name=value` are taken out first, for every tool. */
    parse?(rest: string, project: ProjectContext): z.input<Parameters>;
  };
  phrases: Phrase<z.input<Parameters>>[];
  /** A request that one of `phrases` matches, shown in the help. */
  example: string;
  /** Safe to run again, so a reopened panel takes up a call that it was closed in. Never for a tool that writes. */
  resumable?: true;
  /**
   * For a tool that changes something at once (the project, corrections, a file, the clipboard): what it would do, in
   * a sentence. A call by the language model then shows that with a button, and runs only on the user's click.
   */
  confirm?(args: z.output<Parameters>): string;
  /** What it throws becomes a failure with the error's message. */
  run(args: z.output<Parameters>, context: ToolContext): Promise<ToolResult<Data>>;
  /** Carries out a result made with `propose`, as the user left it in the card. Only a click reaches this. */
  apply?(proposal: Data, context: ToolContext): Promise<ToolResult>;
}

export function defineTool<Parameters extends z.ZodObject, Data>(tool: Tool<Parameters, Data>): Tool<Parameters, Data> {
  return tool;
}
