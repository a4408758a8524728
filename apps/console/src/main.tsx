import "./no-eval.ts";
import { render } from "preact";
import { App } from "./app.tsx";
import { applyTheme } from "./shell/theme.ts";

applyTheme();
render(<App />, document.body);
