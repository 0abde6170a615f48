import { serveAsHelper } from "./pool";

addEventListener("message", ({ data }) => serveAsHelper(data));
